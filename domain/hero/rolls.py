"""The 3d6 roll: to hit, for a skill, or to make a power work."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.messages import EntryNumber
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


SKILL_ROLL = Chapter("HERO", "Actions").rule(
    "SKILL-ROLL",
    "A skill roll succeeds if 3d6 is no more than its number. A 3 always succeeds and an 18 always fails.",
    gm="How long the task takes: the roll itself takes no time.",
)


class SkillRolled(FighterEvent, frozen=True):
    rule, rolled_for = SKILL_ROLL, "skill"
    need: Sum
    roll: int
    success: bool
    overall: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, on_skill=max(state.combatants[self.who].on_skill, self.overall))


class ActivationRolled(FighterEvent, frozen=True):
    rule, rolled_for = ACTIVATION, "activation"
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


@cache
def chance(need: int) -> Fraction:
    return Fraction(sum(ways for roll, ways in WAYS_TO_ROLL.items() if succeeds(roll, need)), 216)


def roll_against(decision: HeroDecision, who: str, need: Sum, purpose: str, overall: int = 0) -> int | None:
    """How much the roll was made by, or None if it failed."""
    roll = decision.dice.throw(purpose).total(3)
    decision.record(SkillRolled(who, need, roll, success := succeeds(roll, need.total), overall))
    return max(0, need.total - roll) if success else None
