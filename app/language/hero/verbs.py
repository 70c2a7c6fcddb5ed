"""HERO's verbs."""

from typing import get_args

from phasekeeper.domain.hero.attack.apply import SettleDamage
from phasekeeper.domain.hero.attack.costs import Reload
from phasekeeper.domain.hero.levels.assigning import AssignLevels
from phasekeeper.domain.hero.maneuvers.aim import TakeAim
from phasekeeper.domain.hero.maneuvers.block import BLOCK
from phasekeeper.domain.hero.maneuvers.defending import DODGE
from phasekeeper.domain.hero.maneuvers.dive import DIVE
from phasekeeper.domain.hero.maneuvers.follow_ups import Commitment, Land, LetGo
from phasekeeper.domain.hero.maneuvers.grab import HURL, SQUEEZE
from phasekeeper.domain.hero.maneuvers.suppress import SUPPRESS
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.state import Ongoing
from phasekeeper.domain.hero.powers.frameworks import Shift
from phasekeeper.domain.hero.powers.kept_up import Release
from phasekeeper.domain.hero.powers.luck import RollLuck
from phasekeeper.domain.hero.powers.presence import CIRCUMSTANCES, PresenceAttack
from phasekeeper.domain.hero.powers.switches import Switch, is_on
from phasekeeper.domain.hero.powers.weakness import FindWeakness
from phasekeeper.domain.hero.skills import MakeDefenseManeuver, RollSkill, skill_names
from phasekeeper.domain.hero.time.actions import Act, Hold, Move, Stand
from phasekeeper.domain.hero.time.recovery import Recover
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.hero import advice, attack, defence, powers, rulings
from phasekeeper.language.hero.words import (
    HeroReader,
    ability_name,
    all_damage_dice,
    attack_name,
    damage_dice,
    modifier,
    required_rolls,
    split,
    switchable_name,
    targets,
)
from phasekeeper.language.verb import Verb
from phasekeeper.language.words import Unfinished

_COMMITMENTS: tuple[Commitment, ...] = get_args(Commitment)


def _hold(line: HeroReader) -> Hold:
    words = line.words
    return Hold(line.actor, words.rest("what he waits for") if words and words.peek().keyword != "allow" else "")


def _damage(line: HeroReader) -> SettleDamage:
    all_damage_dice(line, of=[hit.form for hit in line.state.pending])
    return SettleDamage()


def _land(line: HeroReader) -> Land:
    while True:
        match line.words.accept("roll", "hits", "block"):
            case "hits":
                line.give("attack", result=line.words.number("the DCV hit", -99, 99))
            case str(keyword):
                line.give_roll("attack" if keyword == "roll" else keyword, 6, 3, 18)
            case None if not damage_dice(line):
                return Land(line.actor, wait=bool(line.words.accept("wait")) or line.at_table)


def _aim(line: HeroReader) -> TakeAim:
    return TakeAim(line.actor, line.combatant(), attack_name(line) if line.words.accept("with") else None)


def _move(line: HeroReader) -> Move:
    words, ways = line.words, line.state[line.actor].sheet.movement
    full, by = words.accept("full", "half") == "full", ""
    distance = words.number("the distance") if words.at_number() else 0
    if words.accept("by"):
        if not ways:
            raise BadInput(f"{line.actor}'s sheet gives no movement. Leave `by` out.")
        names = {each.mode: each.mode for each in ways} | {each.name.casefold(): each.name for each in ways}
        by = words.name(f"one of {line.actor}'s ways of moving", names.values())
    required_rolls(line)
    return Move(line.actor, full, distance, by)


def _act(line: HeroReader) -> Act:
    full = line.words.expect("half or full", ("half", "full")) == "full"
    return Act(line.actor, line.words.text("what is done, in quotes"), full)


def _skill_name(line: HeroReader) -> str:
    """Any word will do if a number follows it."""
    if line.words.at_number(1):
        return line.words.text("the skill's name")
    sheet = line.state[line.actor].sheet
    try:
        return line.words.name(f"one of {line.actor}'s skills", skill_names(sheet))
    except Unfinished:
        raise
    except BadInput as error:
        raise BadInput(f"{error} For any other, give its roll, as in `skill NAME 11`.") from None


def _skill(line: HeroReader) -> RollSkill:
    words = line.words
    skill, overall = _skill_name(line), 0
    number = words.number("the skill roll", -99, 99) if words.at_number() else None
    modifiers: list[Modifier] = []
    while keyword := words.accept("overall", "mod", "roll"):
        if keyword == "roll":
            line.give_roll("skill", 6, 3, 18)
        elif keyword == "mod":
            modifiers.append(modifier(line))
        else:
            overall = words.number("Overall Levels", high=999)
    return RollSkill(line.actor, skill, number, overall, tuple(modifiers)).against_sheet(line.state[line.actor])


def _presence(line: HeroReader) -> PresenceAttack:
    aimed_at = targets(line)
    bystanders = targets(line) if line.words.accept("near") else ()
    circumstances: list[str] = []
    modifiers: list[Modifier] = []
    while keyword := line.words.accept(*CIRCUMSTANCES, "mod"):
        if keyword == "mod":
            modifiers.append(modifier(line))
        else:
            circumstances.append(keyword)
    damage_dice(line, ("dice", "total"))
    return PresenceAttack(line.actor, aimed_at, bystanders, tuple(circumstances), tuple(modifiers))


def _luck(line: HeroReader, *, unlucky: bool = False) -> RollLuck:
    modifiers = (modifier(line),) if line.words.accept("mod") else ()
    if line.words.accept("dice"):
        line.give("luck", *line.words.numbers("a d6", 1, 6))
    return RollLuck(line.actor, unlucky, modifiers)


def _release(line: HeroReader) -> Release | LetGo:
    line.words.offer([each.kind for each in Ongoing.every(line.state, by=line.actor) if each.kind in _COMMITMENTS])
    for each in _COMMITMENTS:
        if line.words.peek().keyword == each and line.words.accept(each):
            return LetGo(line.actor, each)
    return Release(line.actor, ability_name(line))


def _shift(line: HeroReader) -> Shift:
    powers = [ability_name(line)]
    while line.words.accept(",", "and"):
        powers.append(ability_name(line))
    required_rolls(line)
    return Shift(line.actor, tuple(powers))


def _weakness(line: HeroReader) -> FindWeakness:
    target, resistant, distance = line.combatant(), False, 0
    modifiers: list[Modifier] = []
    while keyword := line.words.accept("normal", "resistant", "range", "mod", "roll"):
        if keyword == "roll":
            line.give_roll("skill", 6, 3, 18)
        elif keyword == "mod":
            modifiers.append(modifier(line))
        elif keyword == "range":
            distance = line.words.number("the range", high=999_999)
        else:
            resistant = keyword == "resistant"
    return FindWeakness(line.actor, target, resistant, distance, tuple(modifiers))


def _switch(line: HeroReader) -> Switch:
    name = switchable_name(line)
    word = line.words.accept("on", "off")
    points = line.words.number("the Active Points", 1) if word != "off" and line.words.accept("points") else 0
    required_rolls(line)
    on = word == "on" if word else bool(points) or not is_on(line.state, line.actor, name)
    return Switch(line.actor, name, on, points)


_AIM = (
    "TARGET[, TARGET] [with ATTACK [points N] [and ATTACK]…] [as MANEUVER]… [range N] [height N] [velocity N] "
    "[at LOCATION] "
    "[shots N] [hexes N] [distances N…] [spread N] [bounce N] [using TALENT] [phases N] "
    "[push N] [boost N] [behind] [offhand] [attackers N] [cover N] [level N] [harming stun|body] [on TRAIT] [sfx WORD] "
    '[mod [dcv|dc|block|level] ±N "LABEL"]'
)
_DAMAGE = "[dice FACES | stun N body N | total N] [stundie FACE] [location N] [knockback N]"

VERBS = (
    Verb(
        "attack",
        f"{_AIM} [block N] [roll N | hits DCV | rolls N…] [DAMAGE | wait] [shield DAMAGE]",
        "Attack. Dice that are left out are rolled; without `with`, it is the first attack on the sheet.",
        attack.attack_or_aim,
        short="a",
    ),
    Verb("damage", _DAMAGE, "Settle a hit that is waiting for its damage.", _damage, short="d"),
    Verb("odds", _AIM, "The sums and the exact chance of an attack. Records nothing.", attack.odds, short="o"),
    Verb(
        "levels",
        "[PURCHASE] USE N… [, PURCHASE USE N…] | none",
        "Assign Combat Skill Levels to ocv, dcv, oecv, decv or damage.",
        lambda line: AssignLevels(line.actor, split(line)),
        short="l",
    ),
    Verb(
        "move",
        "[full] [DISTANCE] [by MODE]",
        "A Half or Full Move. It costs END if a distance is given.",
        _move,
        short="m",
    ),
    Verb("stand", "", "Get up, in a Half Phase.", lambda line: Stand(line.actor)),
    Verb("dodge", "[as MANEUVER]", "Dodge, which ends the Phase.", defence.defending(DODGE.name)),
    Verb(
        "block",
        "[with ATTACK] [as MANEUVER] [for NAME]",
        "Stand ready to Block, which ends the Phase.",
        defence.defending(BLOCK.name),
    ),
    Verb("dive", "[DISTANCE] [mod ±N] [roll N]", "Dive For Cover.", defence.defending(DIVE.name)),
    Verb(
        "abort",
        "[dodge|block|dive N] [with ATTACK] [as MANEUVER] [for NAME] [switch POWER] [levels …] [roll N]",
        "Defend now, at the cost of the next Phase.",
        defence.abort,
    ),
    Verb("hold", '["WHAT FOR"]', "Hold what is left of the Phase; use it with `NAME: COMMAND`.", _hold),
    Verb("recover", "", "Take a Recovery, in a Full Phase.", lambda line: Recover(line.actor)),
    Verb("act", 'half|full "TEXT"', "Any other action.", _act),
    Verb(
        "skill",
        "NAME [NUMBER] [overall N] [mod ±N] [roll N]",
        "A skill, characteristic or PER roll, which takes no time.",
        _skill,
    ),
    Verb("aim", "TARGET [with ATTACK]", "Set: spend the Phase aiming, for +1 OCV.", _aim),
    Verb(
        "land",
        "[roll N | hits DCV] [DAMAGE]",
        "Give the dice of an attack that is on its way, or deal the blow of a Cover.",
        _land,
    ),
    Verb("squeeze", "[NAME] [roll N] [DAMAGE]", "Crush someone who is grabbed.", attack.on_victim(SQUEEZE)),
    Verb("throw", "[NAME] [roll N] [DAMAGE]", "Throw someone who is grabbed.", attack.on_victim(HURL)),
    Verb(
        "escape",
        "[casual] [with ATTACK] [as MANEUVER] [mod ±N] [activation N] [strength BODY] [resistance BODY]",
        "Break out of a Grab or an Entangle.",
        defence.escape,
    ),
    Verb(
        "suppress",
        "[with ATTACK] [hexes N] [shots N]",
        "Begin Suppression Fire on an area that is still empty.",
        lambda line: attack.declared(line, (), SUPPRESS.name),
    ),
    Verb(
        "presence",
        f"TARGET[, TARGET] [near NAME] [{'|'.join(CIRCUMSTANCES)}]… [mod ±N] [dice FACES | total N]",
        "A Presence Attack, which takes no time.",
        _presence,
    ),
    Verb("luck", "[mod ±N] [dice FACES]", "Roll his Luck, which takes no time.", _luck),
    Verb("unluck", "[mod ±N] [dice FACES]", "Roll his Unluck.", lambda line: _luck(line, unlucky=True)),
    Verb("guard", "", "Make a Defense Maneuver, in a Half Phase.", lambda line: MakeDefenseManeuver(line.actor)),
    Verb(
        "switch",
        "POWER [on|off] [points N] [activation N] [skill N]",
        "Switch a defence or a Constant power on or off.",
        _switch,
    ),
    Verb("shift", "POWER[, POWER] [skill N]", "Change what a Variable Power Pool holds.", _shift),
    Verb("weakness", "TARGET [resistant] [range N] [mod ±N] [roll N]", "Find Weakness, in a Half Phase.", _weakness),
    Verb(
        "reload",
        "ATTACK|POWER",
        "Change a clip, or put right a power that is jammed or worn, in a Full Phase.",
        lambda line: Reload(line.actor, ability_name(line)),
    ),
    Verb("release", "ATTACK|grab|aim|cover|haymaker", "End a Constant power, or let go.", _release),
    *powers.VERBS,
    *rulings.VERBS,
    *advice.VERBS,
)
