"""Reading a defensive action, an Abort or an escape."""

from collections.abc import Callable

from phasekeeper.domain.hero.levels.legality import Split
from phasekeeper.domain.hero.maneuvers.block import BLOCK
from phasekeeper.domain.hero.maneuvers.defending import DODGE, Abort, Defend
from phasekeeper.domain.hero.maneuvers.dive import DIVE
from phasekeeper.domain.hero.maneuvers.escape import ESCAPE, Escape
from phasekeeper.domain.hero.maneuvers.roll_with import ROLL
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.language.hero.words import (
    HeroReader,
    attack_name,
    body_dice,
    maneuver_name,
    modifier,
    required_rolls,
    split,
    switchable_name,
)

_PLAIN = {"dodge": DODGE.name, "block": BLOCK.name, "dive": DIVE.name}


def defending(maneuver: str) -> Callable[[HeroReader], Defend]:
    def read(line: HeroReader) -> Defend:
        told = _guard(line, maneuver)
        return Defend(told.who, told.maneuver or maneuver, told.attack, told.ward, told.distance, told.modifiers)

    return read


def abort(line: HeroReader) -> Abort:
    return _guard(line, _PLAIN.get(line.words.accept(*_PLAIN) or ""), "levels", "switch")


def escape(line: HeroReader) -> Escape:
    words, maneuver, attack, casual = line.words, ESCAPE.name, None, False
    modifiers: list[Modifier] = []
    while keyword := words.accept("casual", "with", "as", "strength", "resistance", "mod", "activation", "skill"):
        if keyword == "casual":
            casual = True
        elif keyword == "with":
            attack = attack_name(line)
        elif keyword == "as":
            maneuver = maneuver_name(line, ("escape",))
        elif keyword == "mod":
            modifiers.append(modifier(line))
        elif keyword in ("activation", "skill"):
            line.give_roll(keyword, 6, 3, 18)
        else:
            body_dice(line, keyword)
    return Escape(line.actor, maneuver, attack, casual, tuple(modifiers))


def _guard(line: HeroReader, maneuver: str | None, *more: str) -> Abort:
    words, attack, ward, distance = line.words, None, "", 0
    levels: Split = {}
    raising: list[str] = []
    modifiers: list[Modifier] = []
    while True:
        if maneuver == DIVE.name and words.at_number():
            distance = words.number("the distance", 1, 999)
        match words.accept(
            "with",
            "as",
            *more,
            "roll",
            *(["for"] if maneuver != DODGE.name else []),
            *(["mod"] if _rolls(maneuver) else []),
        ):
            case "with":
                attack = attack_name(line)
            case "as":
                maneuver = maneuver_name(line, ("dodge", "block", "dive", "roll"))
            case "for":
                ward = line.combatant()
            case "levels":
                levels = split(line)
            case "switch":
                raising.append(switchable_name(line))
                required_rolls(line)
            case "mod":
                modifiers.append(modifier(line))
            case "roll":
                line.give_roll("skill" if maneuver == DIVE.name else "block", 6, 3, 18)
            case _:
                break
    maneuver = maneuver or (BLOCK.name if attack or ward else None if levels or raising else DODGE.name)
    return Abort(line.actor, maneuver, attack, levels, ward, distance, tuple(modifiers), tuple(raising))


def _rolls(maneuver: str | None) -> bool:
    """Whether it is rolled for at once. A Block's modifier goes with the attack that it meets."""
    return maneuver in (DIVE.name, ROLL.name)
