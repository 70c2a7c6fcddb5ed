"""Drain and Aid, and their fading."""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import ONLY_RESTORES, points_of
from phasekeeper.domain.hero.attack.resisting import resisted
from phasekeeper.domain.hero.health.effects import end_effect, update_values, with_effect
from phasekeeper.domain.hero.health.vitals import VITALS
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import ADJ_RESTORE, TURN
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.measures import duration
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.state import Effect, Fighter, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.switches import refresh
from phasekeeper.domain.hero.powers.traits import ADJ_TRAIT, AimedAtTraits, bought, is_defence, price, traits_on
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Healing and adjusting")
ADJ_DRAIN = _chapter.rule(
    "ADJ-DRAIN",
    "A Drain's total, less Power Defense, is Character Points, and takes as much of a characteristic as they "
    "would buy; what is left over is banked. On a defence the points are halved. Lowering a primary moves the "
    "CVs but no figured characteristic.",
    reading="In 6th Edition CON, DCV, DMCV, REC, END, BODY and STUN count as defences too. Resistant "
    "defence is never more than what is left of the whole.",
)
ADJ_AID = _chapter.rule(
    "ADJ-AID",
    "An Aid raises a characteristic as a Drain lowers it, but all Aids together give no more than the dice "
    "could roll, unless a higher limit is bought. Aided STUN, BODY or END is lost first.",
    reading="Its target is willing, so it needs no Attack Roll.",
)
ADJ_FADE = _chapter.rule(
    "ADJ-FADE",
    "After each Segment 12, 5 Character Points of an Aid fade, and 5 of a Drain return. A power may be bought to take "
    "longer over each 5.",
    reading="All the Drains on one trait that return at one rate do so as one, and so do all such Aids. A longer time "
    "runs from the first of them, to the end of the Turn in which it is up.",
)

FADE = 5


class Adjusted(FighterEvent, frozen=True):
    label: str
    on: str
    gained: Sum
    points: int  # in all, below 0 for a Drain
    value: int
    rule: str
    fade: int = 0
    at: int = 0
    restores: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        effect = Effect(self.label, self.on, self.value, self.rule, entry, at=self.at, points=self.points)
        effect = replace(effect, fade=self.fade, restores=self.restores)
        return with_effect(state, self.who, effect) if self.points else state


class AdjustmentFaded(FighterEvent, frozen=True):
    rule = ADJ_FADE
    label: str
    on: str
    points: int
    value: int
    later: int = 0  # the Segments until it next does, if that is not after each Turn

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old = {(each.label, each.on): each for each in state.combatants[self.who].effects}[self.label, self.on]
        return with_effect(state, self.who, replace(old, value=self.value, points=self.points, at=old.at + self.later))


class Adjustment(Struct, frozen=True):
    """How a power moves traits."""

    label: str
    rule: str
    most: int | None = None  # the points that it can give; None if it takes them
    fade: int = 0
    restores: bool = False  # only to the starting value

    def make(self, decision: HeroDecision, who: str, traits: Iterable[str], points: Sum) -> bool:
        """Returns whether it moved any."""
        sheet, names = decision.state[who].sheet, list(traits)
        found = traits_on(sheet, names, lowered=self.most is None)
        if not found:
            decision.record(PointedOut(ADJ_TRAIT, f"{who} has no {' or '.join(names)}, so nothing changes."))
        for each in sheet.abilities:
            if each.name in found and not points_of(each, sheet.edition):
                text = f"The sheet gives no Active Points for {each.name}, so what this does to it is the GM's to say."
                decision.record(PointedOut(ADJ_TRAIT, text))
        moved = [self._move(decision, who, trait, points) for trait in found]
        return any(moved)

    def _move(self, decision: HeroDecision, who: str, on: str, gained: Sum) -> int:
        before, rule, most, slow = decision.state[who], self.rule, self.most, self.fade > TURN
        label = f"{self.label} ({duration(self.fade)})" if slow else self.label
        if is_defence(before.sheet, on):
            gained = gained.plus(Term("halved, on a defence", gained.total // 2 - gained.total, rule))
            most = most and most // 2
        if most is not None:
            given = sum(each.points for each in before.effects if (each.rule, each.on) == (rule, on))
            gained = gained.at_most(max(0, most - given), "past the most that it gives", rule)
        old = next((each for each in before.effects if (each.label, each.on) == (label, on)), None)
        edition, had = decision.state.edition, old.points if old else 0
        room = (old.value if old else 0) + _lacking(before, on) if self.restores else None
        if room is not None:
            gained = gained.at_most(
                max(0, ceil(room * price(on, edition)) - had), "past the starting value", ADJ_RESTORE
            )
        points = had + (-gained.total if most is None else gained.total)
        value, at = bought(points, on, edition), old.at if old else decision.state.tick + self.fade
        value = value if room is None else min(value, room)
        decision.record(
            Adjusted(who, label, on, gained, points, value, rule, self.fade * slow, at * slow, self.restores)
        )
        update_values(decision, before)
        refresh(decision, who)
        return gained.total


class Drain(AimedAtTraits):
    called_by, rule, points = ("drain",), ADJ_DRAIN, {5: 10, 6: 10}

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        drain(decision, hit, who, count)


class Aid(AimedAtTraits):
    called_by, rule, points, costs_end = ("aid",), ADJ_AID, {5: 10, 6: 6}, (6,)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        super().prepare(state, prepared)
        prepared.harmless, prepared.helps, prepared.sure = True, True, ADJ_AID

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        aid = giving("Aid", ADJ_AID, hit)
        aid.make(decision, who, hit.form.traits, sum_of("Points", Term("rolled", count, ADJ_AID)))


class Fading(Mechanic):
    called_by = (ADJ_DRAIN, ADJ_AID)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.TURN_ENDS:
            fade(decision, *self.called_by)


def ceiling(hit: Hit) -> int:
    return hit.form.most or hit.damage.total((6,) * hit.damage.thrown)


def giving(label: str, rule: str, hit: Hit) -> Adjustment:
    restores = bool(hit.form.has(ONLY_RESTORES))
    return Adjustment(f"Restoring {label}" if restores else label, rule, ceiling(hit), hit.form.fade, restores)


def _lacking(fighter: Fighter, trait: str) -> int:
    """How far below its starting value it is. A power of his own, such as Growth, raises that value."""
    grown = sum(each.value for each in fighter.effects if each.on == trait and each.value > 0 and not each.points)
    now: int = getattr(fighter, trait) if trait in VITALS else fighter.sheet[trait] + fighter.adjusted(trait)
    return max(0, fighter.sheet[trait] + grown - now)


def past_power_defense(state: HeroState, hit: Hit, who: str, total: int, rule: str) -> Sum:
    return resisted(state, hit, who, sum_of("Points", Term("rolled", total, rule)), "power_defense")


def drain(decision: HeroDecision, hit: Hit, who: str, total: int) -> int:
    """Returns the points that it took, before any halving."""
    points = past_power_defense(decision.state, hit, who, total, ADJ_DRAIN)
    moved = Adjustment("Drain", ADJ_DRAIN, fade=hit.form.fade).make(decision, who, hit.form.traits, points)
    return points.total * moved


def fade(decision: HeroDecision, *rules: str) -> None:
    for who, fighter in decision.state.combatants.items():
        for effect in fighter.effects:
            if effect.points and effect.rule in rules and effect.at <= decision.state.tick:
                lessen(decision, who, effect, FADE, later=effect.fade)


def lessen(decision: HeroDecision, who: str, effect: Effect, by: int, *, later: int = 0) -> None:
    if abs(effect.points) <= by:
        end_effect(decision, who, effect)
    else:
        before, points = decision.state[who], effect.points + (by if effect.points < 0 else -by)
        value = bought(points, effect.on, decision.state.edition)
        decision.record(AdjustmentFaded(who, effect.label, effect.on, points, value, later))
        update_values(decision, before)
        refresh(decision, who)
