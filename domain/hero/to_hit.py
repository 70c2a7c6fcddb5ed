"""The 3d6 roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum

_chapter = Chapter("HERO", "Hitting")
HIT_ROLL = _chapter.rule(
    "HIT-ROLL",
    "An attack hits if 3d6 is no more than 11 + OCV - DCV; a mental one uses OECV and DECV. A 3 always "
    "hits and an 18 always misses.",
)
HIT_CALLED = _chapter.rule(
    "HIT-CALLED",
    "A player may call the DCV that he hit, counting his own CV, levels and maneuver. Range and the "
    "situation are then added, and the result is held against the target's DCV.",
    basis="engine",
    gm="A natural 3 or 18, which a call does not show: enter those as a roll.",
)

_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


def needed(offense: Sum, defence: Sum) -> int:
    return 11 + offense.total - defence.total


def succeeds(roll: int, need: int) -> bool:
    return roll == 3 or (roll != 18 and roll <= need)


def chance(need: int) -> Fraction:
    return Fraction(sum(ways for roll, ways in _WAYS.items() if succeeds(roll, need)), 216)
