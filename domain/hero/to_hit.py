"""The 3d6 roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import ClassVar

from phasekeeper.domain.hero.state import HeroDecision, HeroEvent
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

ACTIVATION = _chapter.rule(
    "ACTIVATION",
    "A power with an Activation Roll works only if 3d6 is no more than its number. An attack that fails is still "
    "paid for. A defence is rolled for against each hit that does damage.",
    basis="unconfirmed",
)


class ActivationRolled(HeroEvent, frozen=True):
    rule: ClassVar[str] = ACTIVATION
    who: str
    power: str
    need: int
    roll: int
    works: bool


WAYS_TO_ROLL = Counter(map(sum, product(range(1, 7), repeat=3)))  # of the 216, by total


def needed(offense: Sum, defence: Sum) -> int:
    return 11 + offense.total - defence.total


def succeeds(roll: int, need: int) -> bool:
    return roll == 3 or (roll != 18 and roll <= need)


def activates(decision: HeroDecision, who: str, power: str, need: int, purpose: str = "activation") -> bool:
    roll = decision.dice.throw(purpose).total(3)
    decision.record(ActivationRolled(who, power, need, roll, works := succeeds(roll, need)))
    return works


def chance(need: int) -> Fraction:
    return Fraction(sum(ways for roll, ways in WAYS_TO_ROLL.items() if succeeds(roll, need)), 216)
