"""The clauses that several of HERO's verbs share."""

from collections.abc import Collection, Sequence
from typing import cast

from phasekeeper.domain.dice import stem
from phasekeeper.domain.hero.attack.counting import has_body
from phasekeeper.domain.hero.levels.legality import Split
from phasekeeper.domain.hero.maneuvers.sweep import MULTIPLE_ATTACK, is_offered
from phasekeeper.domain.hero.mechanic import POWERS, maneuvers_of
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import USES, HeroState, Use
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.verb import CommandReader
from phasekeeper.language.words import quote
from phasekeeper.rosters.limits import LONGEST_NAME

HeroReader = CommandReader[HeroState]

AFTERMATH = ("absorption", "wounding", "impairing", "con", "dex")  # the target's own dice
REQUIRED_ROLLS = ("activation", "skill")
DAMAGE_WORDS = ("dice", "stun", "body", "total", "stundie", "location", "knockback", "armor", "burn", *AFTERMATH)
SIXTH_USES: dict[str, Use] = {"omcv": "oecv", "dmcv": "decv"}


def split(line: HeroReader) -> Split:
    words, owned = line.words, [purchase.name for purchase in line.state[line.actor].sheet.levels]
    known = (*USES, *(SIXTH_USES if line.state.edition == 6 else ()))
    if not owned:
        raise BadInput(f"{line.actor} has no Combat Skill Levels.")
    if words.accept("none"):
        return {name: {} for name in owned}
    chosen: Split = {}
    while not chosen or words.accept(","):
        if len(owned) > 1 or words.peek().keyword not in known:
            words.offer(known if len(owned) == 1 else ())
            if words.peek().keyword in known and words.at_number(1):
                raise BadInput(f"Say which levels: {', '.join(map(quote, owned))}.")
            name = words.name(f"one of {line.actor}'s levels", owned)
        else:
            name = owned[0]
        uses = chosen.setdefault(name, {})
        word = None if words.accept("none") else words.expect("a use of levels", known)
        while word:
            if (use := SIXTH_USES.get(word) or cast(Use, word)) in uses:
                raise BadInput(f"{word} is given twice for {name}. Give each use once.")
            uses[use] = words.number(word, high=999)
            word = words.accept(*known)
    return chosen


def targets(line: HeroReader) -> tuple[str, ...]:
    return tuple(line.combatants())


def attack_name(line: HeroReader, among: Collection[str] = ()) -> str:
    attacks = line.state[line.actor].sheet.every_attack
    return line.words.name(f"one of {line.actor}'s attacks", among or [attack.name for attack in attacks])


def ability_name(line: HeroReader) -> str:
    sheet = line.state[line.actor].sheet
    names = dict.fromkeys(each.name for each in (*sheet.every_attack, *sheet.switchables, *sheet.movement))
    return line.words.name(f"one of {line.actor}'s attacks or powers", names)


def switchable_name(line: HeroReader) -> str:
    sheet = line.state[line.actor].sheet
    if not (names := [each.name for each in sheet.defenses] + [each.name for each in sheet.powers]):
        raise BadInput(f"{line.actor} has no defence or power that can be switched.")
    return line.words.name(f"one of {line.actor}'s defences or powers", names)


def maneuver_name(line: HeroReader, does: Collection[str]) -> str:
    """Any maneuver is understood, so that the rules can say what is wrong with it. Only those that fit are offered."""
    words, sheet = line.words, line.state[line.actor].sheet
    maneuvers = maneuvers_of(sheet)
    if not words:
        fitting = [
            name
            for name, each in maneuvers.items()
            if each.does in does and sheet.knows(each) and is_offered(each, sheet.edition)
        ]
        return words.name("a maneuver", sorted(fitting, key=lambda name: not maneuvers[name].martial))
    name = words.name("a maneuver", maneuvers)
    return name if is_offered(maneuvers[name], sheet.edition) else MULTIPLE_ATTACK


def label(line: HeroReader, default: str) -> str:
    return line.words.text("a label")[:LONGEST_NAME] if line.words.peek().quoted else default


def modifier(line: HeroReader, *others: str, on: str = "roll") -> Modifier:
    """What follows `mod`: what it is on, if not the roll, its value and its label."""
    on = line.words.accept(*others) or on
    return Modifier(on, line.words.number("the modifier", -99, 99), label(line, "the GM's modifier"))


def required_rolls(line: HeroReader) -> None:
    """The dice for an Activation Roll, or for the skill roll that a power requires."""
    while purpose := line.words.accept("activation", "skill"):
        line.give_roll(purpose, 6, 3, 18)


def body_dice(line: HeroReader, purpose: str) -> None:
    """The faces of dice that are counted for BODY, or one number for that BODY."""
    if line.words.at_number(1):
        line.give(purpose, *line.words.numbers("a d6", 1, 6))
    else:
        line.give(purpose, body=line.words.number("the BODY rolled"))


def damage_dice(
    line: HeroReader, keywords: Collection[str] = DAMAGE_WORDS, purpose: str = "damage", of: Sequence[Attack] = ()
) -> bool:
    """Read one clause of DAMAGE, if one comes next. The lots are `of` these attacks in turn, where that is known."""
    words = line.words
    match words.accept(*keywords):
        case "dice":
            line.give(purpose, *words.numbers("a d6", 1, 6))
        case "stun" | "body" as first:
            called: dict[str, int] = {first: words.number(first.upper())}
            if not _is_called_alone(line, of) and (second := words.accept("body" if first == "stun" else "stun")):
                called[second] = words.number(second.upper())
            line.give(purpose, **called)
        case "total":
            line.give(purpose, total=words.number("the dice's total"))
        case "stundie":
            line.give("stundie", words.number("a d6", 1, 6))
        case "location":
            line.give_roll("location", 6, 3, 19)
        case "knockback":
            line.give_roll("knockback", 6, 0, 36)
        case "armor":
            line.give_roll("armor", 6, 3, 18)
        case "burn":
            line.give("burn", total=words.number("the STUN burned", 1))
        case "absorption":
            line.give_roll("absorption", 6, 1, 999)
        case "impairing":
            line.give("impairing", words.number("a d6", 1, 6))
        case "wounding" | "con" | "dex" as purpose:
            line.give_roll(purpose, 6, 3, 18)
        case _:
            return False
    return True


def _is_called_alone(line: HeroReader, attacks: Sequence[Attack]) -> bool:
    """Whether this lot is one number, so that the `stun` or `body` after it begins the next."""
    rolled = [each for each in attacks if each.damage]
    left = rolled[sum(stem(name) == "damage" for name in line.dice) :][:2]
    counts_body = [each.power in POWERS and POWERS[each.power].counts_body for each in left]
    return len(left) == 2 and (counts_body[0] or (counts_body[1] and not has_body(left[0])))


def all_damage_dice(line: HeroReader, keywords: Collection[str] = DAMAGE_WORDS, of: Sequence[Attack] = ()) -> None:
    if line.words.at_number():
        line.give("damage", *line.words.numbers("a d6", 1, 6))
    while damage_dice(line, keywords, of=of):
        pass
