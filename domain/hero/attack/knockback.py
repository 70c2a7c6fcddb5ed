"""Knockback and Knockdown."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import (
    DOES_KNOCKBACK,
    DOUBLE_KNOCKBACK,
    EXTRA_KNOCKBACK,
    NO_KNOCKBACK,
    does_body,
)
from phasekeeper.domain.hero.attack.protection import protection
from phasekeeper.domain.hero.mechanic import announce, ask, can_touch
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import KNOCKBACK_DICE, valued
from phasekeeper.domain.hero.model.measures import one_hex
from phasekeeper.domain.hero.model.options import KNOCKBACK, KNOCKDOWN
from phasekeeper.domain.hero.model.questions import Query
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.hero.model.state import PRONE, Fighter, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Hit Locations and Knockback")
KB_ROLL = _chapter.rule(
    "KB-ROLL",
    "With the option knockback, 2d6 and any Knockback Resistance come off the BODY rolled. At 0 the target falls "
    'where he stands; above it he is thrown 1" or 2 m for each point, and falls. A die is added for Killing '
    "damage, a martial maneuver, or a target `underwater` or `clinging`, and one taken away if he is `airborne`, "
    "`weightless` or rolled with the punch. An attack that does no BODY does no Knockback. Of one attack's hits on "
    "him, only the worst counts.",
    reading="After several different attacks at once it is rolled for the most BODY, in the way of the last of them.",
)
KB_DOWN = _chapter.rule(
    "KB-DOWN", "With the option knockdown the roll is the same, but the target only falls.", basis="unconfirmed"
)

LANDING = Attack("Knockback", "ranged", limitations=(NO_KNOCKBACK,))


class KnockbackPutOff(FighterEvent, frozen=True):
    rule = KB_ROLL
    body: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, worst_body=self.body)


class KnockbackRolled(FighterEvent, frozen=True):
    dice: Sum
    result: Sum
    distance: int
    edition: Edition
    rule: str
    harmless: int = 0  # the part of the distance that does no damage

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.result.total < 0:
            return state.changing(self.who, worst_body=0)
        floored = state.combatants[self.who].conditions.get(PRONE, entry) == entry
        flung = self.distance - self.harmless
        return state.changing(self.who, worst_body=0, flung=flung, knocked=state.tick, floored=floored)


def knocks_back(form: Attack) -> bool:
    return form.power == "damage" and not form.has(NO_KNOCKBACK) and (does_body(form) or bool(form.has(DOES_KNOCKBACK)))


def knock_back(decision: HeroDecision, hit: Hit, target: Fighter, body: int) -> int | None:
    """How far `target`, as he was before the blow, is thrown; None if Knockback is not in play."""
    options, form, who = decision.state.options, hit.form, target.name
    if (KNOCKBACK not in options and KNOCKDOWN not in options) or not knocks_back(form):
        return None
    body, edition = max(body, target.worst_body), decision.state.edition
    if hit.more:
        decision.record(KnockbackPutOff(who, body))
        return None
    rule, unit = KB_DOWN if KNOCKDOWN in options else KB_ROLL, one_hex(edition)
    if not body:
        return 0 if rule == KB_ROLL else None
    dice = _dice(decision.state, hit, target)
    points = sum_of(
        "Knockback",
        Term("BODY rolled", body, rule),
        Term("Double Knockback", body if form.has(DOUBLE_KNOCKBACK) else 0, rule),
        Term("half as much again", body // 2 * form.has(EXTRA_KNOCKBACK), rule),
        Term(f"{dice.total}d6", -decision.dice.throw("knockback").total(dice.total), rule),
    )
    result = points.plus(
        Term("×2, in metres", points.total * (unit - 1), rule), *protection(target, "knockback_resistance", rule)
    )
    lightness = Sum("", tuple(target.changes("knockback")))
    result = result.plus(*lightness.terms)
    distance = max(result.total, 0) if rule == KB_ROLL else 0
    harmless = distance and (
        min(lightness.total, distance) if can_touch(decision.state, "", LANDING, who) else distance
    )
    decision.record(KnockbackRolled(who, dice, result, distance, edition, rule, harmless))
    if result.total >= 0:
        put_condition(decision, who, PRONE, rule)
        announce(decision, Signal.KNOCKED_DOWN, who)
    if distance:
        announce(decision, Signal.MOVED, who)
        announce(decision, Signal.KNOCKED_BACK, who)
    return distance if rule == KB_ROLL else None


def _dice(state: HeroState, hit: Hit, target: Fighter) -> Sum:
    return sum_of(
        "Knockback dice",
        Term("base", 2, KB_ROLL),
        Term("Killing", int(hit.damage.killing), KB_ROLL),
        Term("martial", int(hit.martial), KB_ROLL),
        *ask(state, Query("knockback dice", target, hit.form)).terms,
        *valued(target, KNOCKBACK_DICE, KB_ROLL),
    ).at_least(0, KB_ROLL)
