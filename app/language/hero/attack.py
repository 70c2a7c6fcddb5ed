"""Reading an attack, and answering `odds`."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.dice import nth
from phasekeeper.domain.hero.advantages import is_selective
from phasekeeper.domain.hero.attack.areas import area_words
from phasekeeper.domain.hero.attack.classes import attack_dice
from phasekeeper.domain.hero.attack.costs import attack_cost, charges_left
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.locations import LOCATIONS, ZONES, location_at
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.ranges import slant
from phasekeeper.domain.hero.maneuvers.aim import SET, TakeAim
from phasekeeper.domain.hero.maneuvers.grab import Grip, holds_with
from phasekeeper.domain.hero.maneuvers.martial import usual_attack
from phasekeeper.domain.hero.mechanic import maneuver_called
from phasekeeper.domain.hero.model.attack import PLAIN, Details, Modifier
from phasekeeper.domain.hero.model.sheet import STRIKE, Maneuver
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.traits import values_of
from phasekeeper.domain.hero.powers.vulnerability import effects_that_matter
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.answers import sum_json
from phasekeeper.language.hero.words import (
    DAMAGE_WORDS,
    HeroReader,
    attack_name,
    body_dice,
    damage_dice,
    maneuver_name,
    modifier,
    targets,
)
from phasekeeper.language.verb import Answer, Question
from phasekeeper.language.words import quote
from phasekeeper.projections.hero import abilities
from phasekeeper.rosters.limits import LONGEST_NAME

MOST_SHOTS = 100

# Each with the most that it may be.
_COUNTS = {
    "velocity": 9999,
    "shots": MOST_SHOTS,
    "hexes": MOST_SHOTS,
    "push": 99,
    "boost": 99,
    "attackers": 99,
    "cover": 8,
    "level": 99,
    "spread": 99,
    "bounce": 9,
    "phases": 999,
}
_ROLLS = {"roll": "attack", "block": "block", "activation": "activation", "ego": "ego", "skill": "skill"}
NO_ROLL = "needs no Attack Roll"
_KEYWORDS = (
    *("with", "roll", "hits", "range", "as", "at", "block", "wait", "rolls", "mod", "behind", "offhand"),
    *_COUNTS,
    *("points", "distances", "using", "harming", "on", "sfx", "height", "scatter", "shield"),
    *("activation", "ego", "skill", "strength", "resistance"),
)
_COUNTED = ("dice", "stun", "body", "total")
_SINGULAR = {"leg": "legs", "foot": "feet"}


def attack_modifier(line: HeroReader) -> Modifier:
    return modifier(line, "dcv", "dc", "block", "level")


def declared(line: HeroReader, aimed_at: tuple[str, ...], *maneuvers: str, among: Sequence[str] = ()) -> MakeAttack:
    """Read all that follows an attack's targets. The first `among` the attacks that fit is the usual one."""
    words, names = line.words, list(maneuvers)
    how: dict[str, Any] = {}
    attacks: list[str] = []
    points: dict[int, int] = {}  # by the place of the attack that they follow
    sheet, distance, height, wait = line.state[line.actor].sheet, 0, 0, False
    while True:
        match keyword := words.accept(*_KEYWORDS, *["and"] * bool(attacks)):
            case "with" if attacks:
                raise BadInput(f"`with` is given twice. For several attacks at once, type `with {attacks[0]} and …`.")
            case "with" | "and":
                attacks.append(attack_name(line, among))
            case "points":
                points[max(len(attacks) - 1, 0)] = words.number("the Active Points", 1)
            case "distances":
                how["distances"] = words.numbers("a distance from the centre", 0, 999_999)
            case "using":
                how["using"] = (*how.get("using", ()), _talent(line))
            case "harming":
                how["harm"] = words.expect("stun or body", ("stun", "body"))
            case "on":
                how["trait"] = _trait(line, aimed_at)
            case "sfx":
                words.offer(quote(x) for who in aimed_at for x in effects_that_matter(line.state[who].sheet))
                how["sfx"] = (*how.get("sfx", ()), words.text("a special effect")[:LONGEST_NAME])
            case "shield":
                if not damage_dice(line, _COUNTED, "shield"):
                    raise words.complaint("the Damage Shield's damage", _COUNTED)
            case "height":
                height = words.number("the height", high=999_999)
            case "scatter":
                line.give("scatter", words.number("a d6", 1, 6))
            case "as":
                names.append(maneuver_name(line, ("attack",)))
            case "range":
                distance = words.number("the range", high=999_999)
            case "at":
                how["location"] = _location(line)
            case "mod":
                how["modifiers"] = (*how.get("modifiers", ()), attack_modifier(line))
            case "behind":
                how["behind"] = True
            case "offhand":
                how["off_hand"] = True
            case "rolls" if line.member[1] > 1:
                line.give_share("attack", 3, 18, line.able)
            case "rolls":
                for total in words.numbers("an Attack Roll", 3, 18):
                    line.give("attack", total=total)
            case "hits":
                line.give("attack", result=words.number("the DCV hit", -99, 99))
            case "strength" | "resistance":
                body_dice(line, keyword)
            case "wait":
                wait = True
            case str() if keyword in _ROLLS:
                line.give_roll(_ROLLS[keyword], 6, 3, 18)
            case str():
                how[keyword] = words.number(keyword, high=_COUNTS[keyword])
            case None if not damage_dice(line, of=[*map(sheet.attack, attacks)]):
                break
    first, *also = dict.fromkeys(names or [STRIKE.name])
    attack, *others = attacks = attacks or list(among[:1]) or [usual_attack(sheet, maneuver_called(first, sheet))]
    chosen = tuple((attacks[place], count) for place, count in points.items())
    manner = Details(tuple(also), others=tuple(others), points=chosen, **how)
    wait = wait or (line.at_table and "attack" in line.dice)
    command = MakeAttack(
        line.actor, aimed_at, attack, first, slant(distance, height), wait, PLAIN if manner == PLAIN else manner
    )
    _refuse_surplus(line, command)
    if aimed_at:
        line.preview = line.preview or (lambda: odds_answer(line.state, command))
    return command


def read_attack(line: HeroReader) -> MakeAttack:
    return declared(line, targets(line))


def attack_or_aim(line: HeroReader) -> MakeAttack | TakeAim:
    command = read_attack(line)
    return TakeAim(command.who, command.targets[0], command.attack) if command.maneuver == SET.name else command


def odds(line: HeroReader) -> Question:
    command = read_attack(line)
    return Question(lambda: odds_answer(line.state, command), quick=True)


def on_victim(maneuver: Maneuver) -> Callable[[HeroReader], MakeAttack]:
    def read(line: HeroReader) -> MakeAttack:
        held = [grip.on for grip in Grip.every(line.state, by=line.actor)]
        named = len(held) > 1 or (line.words and line.words.peek().keyword not in (*_KEYWORDS, *DAMAGE_WORDS, "allow"))
        if not held and not named:
            raise BadInput(f"{line.actor} is holding nobody. Attack `as Grab` first.")
        victims = (line.combatant() if named else held[0],)
        holding = holds_with(line.state, line.actor, victims)
        command = declared(line, victims, maneuver.name, among=[holding] if holding else ())
        return replace(command, wait=command.wait or line.at_table)

    return read


def odds_answer(state: HeroState, command: MakeAttack) -> Answer:
    prepared = prepare(state, command.declared)
    found, end = odds_against(state, prepared, command.targets[0]), attack_cost(state, prepared)
    damage = str(found.dice.damage) if found.dice else None
    sums = [found.ocv, found.dcv, *([found.dice.classes] if found.dice else []), end]
    data = {
        "ocv": found.ocv.total,
        "dcv": found.dcv.total,
        "need": found.need,
        "chance": 1.0 if prepared.sure else round(float(found.chance), 6),
        "damage": damage,
        "end": end.total,
        "sums": [sum_json(value) for value in sums],
    }
    attack = prepared.attack
    charges = charges_left(state[command.who], attack)
    parts = [
        f"{command.attack} " + (NO_ROLL if prepared.sure else f"needs {found.need}, {float(found.chance):.1%}"),
        *(f"if not {guard.text} ({float(guard.chance):.0%})" for guard in found.guards if guard.chance),
        f"{damage} {attack.power.title()}" if damage and attack.power not in ("damage", "other") else damage,
        f"{end.total} END" if end.total or charges is None else "",
        *(f"and {part.attack.name} {dice.damage}" for part in prepared.every[1:] if (dice := attack_dice(state, part))),
        "" if charges is None else f"{charges} Charges left",
        area_words(attack, state.edition),
        *(
            text
            for part in prepared.every
            for text in abilities.limits(prepared.fighter, part.attack)
            if part.attack.use.calls
        ),
    ]
    notes = dict.fromkeys(x for part in prepared.every for x in abilities.for_the_gm(prepared.fighter, part.attack))
    notes |= dict.fromkeys(f"GM: {each.note}" for each in prepared.maneuvers if each.note)
    return Answer(
        {**data, "notes": [*notes]}, [" · ".join(filter(None, parts)), *notes, str(found.ocv), str(found.dcv)], found
    )


def _refuse_surplus(line: HeroReader, command: MakeAttack) -> None:
    """Dice that the attack could never use are a slip, and the wrong ones might be kept."""
    prepared = prepare(line.state, command.declared)
    targets = sum(map(len, prepared.rolls))
    hits = targets * sum(part.burst * part.doses for part in prepared.every)
    rolls = len(prepared.rolls) + targets * is_selective(prepared.attack)
    for purpose, most, what in (("attack", rolls, "Attack Roll"), ("damage", hits, "damage roll")):
        if nth(purpose, most + 1) in line.dice:
            raise BadInput(f"This attack has at most {counted(most, what)}, and more are given. Drop one.")


def _talent(line: HeroReader) -> str:
    if not (names := [each.name for each in line.state[line.actor].sheet.extra_damage]):
        raise BadInput(f"{line.actor} has no Deadly Blow or Weapon Master. Leave `using` out.")
    return line.words.name(f"one of {line.actor}'s talents", names)


def _trait(line: HeroReader, aimed_at: tuple[str, ...]) -> str:
    powers = (each.name for who in aimed_at for each in line.state[who].sheet.abilities)
    names = {name.casefold(): name for name in (*powers, *values_of(line.state.edition))}
    return line.words.name("a characteristic or a power", names.values(), bare=True)


def _location(line: HeroReader) -> str:
    words = line.words
    if words.at_number():
        return location_at(words.number("the Hit Location", 3, 18)).name
    if words.peek().keyword in _SINGULAR and words.peek(1).keyword != "shot":
        return _SINGULAR[words.expect("a Hit Location", _SINGULAR)]
    return words.name("a Hit Location", (*LOCATIONS, *ZONES), bare=True)
