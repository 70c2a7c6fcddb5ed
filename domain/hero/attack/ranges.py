"""How far an attack reaches, and what distance costs it."""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt

from phasekeeper.domain.hero.advantages import (
    HALF_RANGE_MODIFIER,
    LINE_OF_SIGHT,
    NO_RANGE,
    NO_RANGE_MODIFIER,
    THROWN,
    active_points,
    base_points,
)
from phasekeeper.domain.hero.model.measures import length, one_hex, round_down_half
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.hero.model.state import Fighter
from phasekeeper.domain.hero.values import offset
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Hitting")
RANGE = _chapter.rule(
    "RANGE",
    'A Ranged attack has no penalty to 4", or 8 m in 6th Edition, then -2 OCV for each doubling of the distance.',
    reading="With Half Range Modifier each doubling is -1. One that is Reduced By Range also loses 2 Damage Classes "
    "for each. With a `height`, the range is the straight line.",
)
RANGE_MAX = _chapter.rule(
    "RANGE-MAX",
    'A Ranged power reaches 5" for each Active Point or, in 6th Edition, 10 m for each point before Advantages. A '
    "mental power, or one with Line Of Sight, reaches all that he can see.",
    gm="How far a weapon or something thrown can go, unless its sheet says.",
)
HIT_REACH = _chapter.rule(
    "HIT-REACH",
    'A HTH attack, or a power with No Range, reaches 1" or 2 m. A long weapon, Growth and Stretching add to that.',
)
HIT_THROWN = _chapter.rule(
    "HIT-THROWN",
    "A HTH weapon that can be thrown is a Ranged attack beyond his reach. STR still adds to its damage.",
    basis="unconfirmed",
    gm="That it is then out of his hand.",
)


def reach(fighter: Fighter, attack: Attack) -> int:
    return one_hex(fighter.sheet.edition) + attack.reach + fighter["reach"]


@lru_cache(maxsize=1024)
def max_range(attack: Attack, edition: Edition) -> int:
    """0 if the rules set no limit."""
    if attack.max_range is not None:
        return attack.max_range
    if attack.kind != "ranged" or attack.str_min is not None or any(map(attack.has, (LINE_OF_SIGHT, THROWN, NO_RANGE))):
        return 0
    return 5 * active_points(attack, edition) if edition == 5 else 10 * base_points(attack, edition)


def range_faults(prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, attack, distance = prepared.fighter, prepared.attack, prepared.declared.range
    edition = fighter.sheet.edition
    if attack.kind == "hth" or prepared.no_range or attack.has(NO_RANGE):
        if distance > (most := reach(fighter, attack)):
            yield (
                prepared.no_range or HIT_REACH,
                f"{attack.name} has no range. Move to within {length(most, edition)} first.",
            )
    elif distance and 0 < (most := max_range(attack, edition)) < distance:
        yield RANGE_MAX, f"{attack.name} reaches {length(most, edition)}. Move closer, or choose another attack."


def slant(distance: int, height: int) -> int:
    """The range to something that is so far off, and so far up or down. A half rounds down."""
    return round_down_half(isqrt(100 * (distance**2 + height**2)), 10) if height else distance


def free_range(edition: Edition) -> int:
    """The furthest that has no penalty."""
    return 4 * one_hex(edition)


def doublings(distance: int, edition: Edition) -> int:
    return (max(distance - 1, 0) // free_range(edition)).bit_length()


def range_terms(prepared: PreparedAttack) -> list[Term]:
    attack, distance, edition = prepared.attack, prepared.declared.range, prepared.fighter.sheet.edition
    if not (steps := doublings(distance, edition)) or attack.has(NO_RANGE_MODIFIER) or attack.has(LINE_OF_SIGHT):
        return []
    penalty = Term(f"range {length(distance, edition)}", -steps * (1 if attack.has(HALF_RANGE_MODIFIER) else 2), RANGE)
    terms = offset(prepared.fighter, "range", penalty, attack, *prepared.maneuvers)
    helpers = [(each.name, each.range_mod, each.rule) for each in prepared.maneuvers]
    for label, bonus, rule in ((f"{attack.name} at range", attack.range_mod, RANGE), *helpers):
        terms.append(Term(label, min(bonus, -sum(term.value for term in terms)), rule))
    return terms
