"""HERO's verbs."""

from collections.abc import Callable
from typing import cast

from phasekeeper.domain.hero.actions import Act, Hold, Move, Stand
from phasekeeper.domain.hero.attack import MakeAttack
from phasekeeper.domain.hero.blow import SettleDamage
from phasekeeper.domain.hero.defence import Abort, Defend
from phasekeeper.domain.hero.levels import AssignLevels, Split
from phasekeeper.domain.hero.maneuvers import MANEUVERS, STRIKE
from phasekeeper.domain.hero.negative import Release
from phasekeeper.domain.hero.recovery import Recover
from phasekeeper.domain.hero.skill import RollSkill
from phasekeeper.domain.hero.state import USES, HeroState, Use
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.answers import sum_json
from phasekeeper.language.verb import Answer, Line, Question, Verb
from phasekeeper.language.words import quote

HeroLine = Line[HeroState]


def _split(line: HeroLine) -> Split:
    words, owned = line.words, [purchase.name for purchase in line.state[line.actor].sheet.levels]
    if not owned:
        raise BadInput(f"{line.actor} has no Combat Skill Levels.")
    if words.accept("none"):
        return {name: {} for name in owned}
    split: Split = {}
    while not split or words.accept(","):
        if len(owned) > 1 or words.peek().keyword not in USES:
            words.offer(USES if len(owned) == 1 else ())
            if words.peek().keyword in USES and words.at_number(1):
                raise BadInput(f"Say which levels: {', '.join(map(quote, owned))}.")
            name = words.name(f"one of {line.actor}'s levels", owned)
        else:
            name = owned[0]
        uses = split.setdefault(name, {})
        use = None if words.accept("none") else words.expect("a use of levels", USES)
        while use:
            if use in uses:
                raise BadInput(f"{use} is given twice for {name}. Give each use once.")
            uses[cast(Use, use)] = words.number(use, high=999)
            use = words.accept(*USES)
    return split


def _attack_name(line: HeroLine) -> str:
    attacks = line.state[line.actor].sheet.every_attack
    return line.words.name(f"one of {line.actor}'s attacks", [attack.name for attack in attacks])


def _maneuver(line: HeroLine) -> str:
    return line.words.name("a maneuver", MANEUVERS)


def _damage_dice(line: HeroLine) -> bool:
    """Read one clause of DAMAGE, if one comes next."""
    words = line.words
    match words.accept("dice", "stun", "body", "stundie", "burn"):
        case "dice":
            line.give("damage", *words.numbers("a d6", 1, 6))
        case "stun" | "body" as first:
            called: dict[str, int] = {first: words.number(first.upper())}
            if second := words.accept("body" if first == "stun" else "stun"):
                called[second] = words.number(second.upper())
            line.give("damage", **called)
        case "stundie":
            line.give("stundie", words.number("a d6", 1, 6))
        case "burn":
            line.give("burn", total=words.number("the STUN burned", 1))
        case _:
            return False
    return True


def _attack(line: HeroLine) -> MakeAttack:
    words, who = line.words, line.actor
    targets = line.combatants()
    while words.accept(","):
        targets += line.combatants()
    attack, maneuver, distance, wait = None, STRIKE.name, 0, False
    while True:
        match words.accept("with", "roll", "hits", "range", "as", "block", "wait", "rolls"):
            case "with":
                attack = _attack_name(line)
            case "as":
                maneuver = _maneuver(line)
            case "range":
                distance = words.number("the range", high=999_999)
            case "roll":
                line.give_roll("attack", 6, 3, 18)
            case "rolls":
                line.give_share("attack", 3, 18)
            case "hits":
                line.give("attack", result=words.number("the DCV hit", -99, 99))
            case "block":
                line.give_roll("block", 6, 3, 18)
            case "wait":
                wait = True
            case _ if not _damage_dice(line):
                break
    attack = attack or line.state[who].sheet.every_attack[0].name
    wait = wait or (line.at_table and "attack" in line.dice)
    command = MakeAttack(who, tuple(targets), attack, maneuver, distance, wait)
    line.preview = line.preview or (lambda: _odds_answer(line.state, command))
    return command


def _odds(line: HeroLine) -> Question:
    command = _attack(line)
    return Question(lambda: _odds_answer(line.state, command), quick=True)


def _odds_answer(state: HeroState, command: MakeAttack) -> Answer:
    odds = command.odds(state, command.targets[0])
    damage = str(odds.force.damage) if odds.force else None
    sums = [odds.ocv, odds.dcv, *([odds.force.classes] if odds.force else []), odds.end]
    data = {
        "ocv": odds.ocv.total,
        "dcv": odds.dcv.total,
        "need": odds.need,
        "chance": round(float(odds.chance), 6),
        "damage": damage,
        "end": odds.end.total,
        "sums": [sum_json(value) for value in sums],
    }
    parts = [
        f"{command.attack} needs {odds.need}, {float(odds.chance):.1%}",
        f"if not Blocked ({float(odds.block_chance):.0%})" if odds.block else "",
        damage,
        f"{odds.end.total} END",
    ]
    return Answer(data, [" · ".join(filter(None, parts)), str(odds.ocv), str(odds.dcv)], odds)


def _damage(line: HeroLine) -> SettleDamage:
    if line.words.at_number():
        line.give("damage", *line.words.numbers("a d6", 1, 6))
    while _damage_dice(line):
        pass
    return SettleDamage()


def _guard(line: HeroLine, maneuver: str | None) -> tuple[str | None, str | None]:
    """The maneuver and the weapon of a Dodge or a Block."""
    attack = None
    while keyword := line.words.accept("with", "as"):
        if keyword == "with":
            attack = _attack_name(line)
        else:
            maneuver = _maneuver(line)
    return maneuver or ("Block" if attack else None), attack


def _defending(default: str) -> Callable[[HeroLine], Defend]:
    def read(line: HeroLine) -> Defend:
        maneuver, attack = _guard(line, default)
        return Defend(line.actor, maneuver or default, attack)

    return read


def _abort(line: HeroLine) -> Abort:
    words = line.words
    maneuver, attack = _guard(line, (words.accept("dodge", "block") or "").title() or None)
    split = _split(line) if words.accept("levels") else {}
    if words.accept("roll"):
        line.give_roll("block", 6, 3, 18)
    return Abort(line.actor, maneuver or (None if split else "Dodge"), attack, split)


def _move(line: HeroLine) -> Move:
    full = line.words.accept("full", "half") == "full"
    return Move(line.actor, full, line.words.number("the distance") if line.words.at_number() else 0)


def _act(line: HeroLine) -> Act:
    full = line.words.expect("half or full", ("half", "full")) == "full"
    return Act(line.actor, line.words.text("what is done, in quotes"), full)


def _skill(line: HeroLine) -> RollSkill:
    words = line.words
    skill, number, overall = words.text("the skill's name"), words.number("the skill roll", -99, 99), 0
    while keyword := words.accept("overall", "roll"):
        if keyword == "roll":
            line.give_roll("skill", 6, 3, 18)
        else:
            overall = words.number("Overall Levels", high=999)
    return RollSkill(line.actor, skill, number, overall)


_AIM = "TARGET[, TARGET] [with ATTACK] [as MANEUVER] [range N]"

VERBS = (
    Verb(
        "attack",
        f"{_AIM} [block N] [roll N | hits DCV | rolls N…] [DAMAGE | wait]",
        "Attack. Dice that are left out are rolled; without `with`, it is the first attack on the sheet.",
        _attack,
        short="a",
    ),
    Verb(
        "damage",
        "[dice FACES | stun N body N] [stundie FACE]",
        "Settle a hit that is waiting for its damage.",
        _damage,
        short="d",
    ),
    Verb("odds", _AIM, "The sums and the exact chance of an attack. Records nothing.", _odds, short="o"),
    Verb(
        "levels",
        "[PURCHASE] USE N… [, PURCHASE USE N…] | none",
        "Assign Combat Skill Levels to ocv, dcv, oecv, decv or damage.",
        lambda line: AssignLevels(line.actor, _split(line)),
        short="l",
    ),
    Verb(
        "move",
        "[full] [DISTANCE]",
        "A Half or Full Move. It costs END if a distance is given.",
        _move,
        short="m",
    ),
    Verb("stand", "", "Get up, in a Half Phase.", lambda line: Stand(line.actor)),
    Verb("dodge", "[as MANEUVER]", "Dodge, which ends the Phase.", _defending("Dodge")),
    Verb(
        "block",
        "[with ATTACK] [as MANEUVER]",
        "Stand ready to Block, which ends the Phase.",
        _defending("Block"),
    ),
    Verb(
        "abort",
        "[dodge|block] [with ATTACK] [as MANEUVER] [levels …]",
        "Defend now, at the cost of the next Phase.",
        _abort,
    ),
    Verb(
        "hold",
        "",
        "Hold what is left of the Phase; use it with `NAME: COMMAND`.",
        lambda line: Hold(line.actor),
    ),
    Verb("recover", "", "Take a Recovery, in a Full Phase.", lambda line: Recover(line.actor)),
    Verb("act", 'half|full "TEXT"', "Any other action.", _act),
    Verb("skill", "NAME NUMBER [overall N] [roll N]", "A skill roll, which takes no time.", _skill),
    Verb("release", "ATTACK", "End a Constant power.", lambda line: Release(line.actor, _attack_name(line))),
)
