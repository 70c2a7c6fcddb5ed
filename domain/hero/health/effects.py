"""Effects that last for a time: the GM's own, and those that powers leave behind."""

from collections.abc import Mapping
from typing import Literal

from phasekeeper.domain.hero.health.vitals import VITALS, Vital, earned, lift_condition, mark, update_conditions
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.abilities import Changes
from phasekeeper.domain.hero.model.characteristics import COMBAT_VALUES, characteristics_of
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.hero.model.state import (
    Effect,
    Ending,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.time.speed import change_speed
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter, NothingToDo

GM_EFFECT = Chapter("HERO", "Conditions and modifiers").rule(
    "GM-EFFECT",
    "The GM may name an effect on any CV, defence or characteristic, on Damage Classes, or one that gives a "
    "condition. It lasts until it is lifted, or for so many Segments, Turns or Phases of its bearer's, or until "
    "his next Phase begins or the Segment or Turn ends.",
    basis="engine",
    reading="The Segment or Phase in which it begins is the first. A Turn is 12 Segments. An effect with the "
    "label and target of an earlier one replaces it. A condition outlasts its effect if he had it before, or if "
    "something else gives it too.",
)

Span = Literal["segment", "turn", "phase"]


class EffectBegan(FighterEvent, frozen=True):
    label: str
    on: str
    value: int
    rule: str
    ends: Ending = "never"
    at: int = 0
    phases: int = 0  # how many it lasts, if it is counted in them

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        had = self.on in fighter.conditions and all(each.had_anyway for each in fighter.effects if each.on == self.on)
        effect = Effect(self.label, self.on, self.value, self.rule, entry, self.ends, self.at, had_anyway=had)
        return with_effect(state, self.who, effect)


class EffectEnded(FighterEvent, frozen=True):
    label: str
    on: str
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, effects=_without(state.combatants[self.who], self.label, self.on))


class ValuesChanged(FighterEvent, frozen=True):
    """By one power, for as long as it is kept up. With no changes, it has ended."""

    label: str
    rule: str
    changes: Changes = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        others = (x for x in state.combatants[self.who].effects if (x.label, x.rule) != (self.label, self.rule))
        own = (Effect(self.label, on, by, self.rule, entry) for on, by in self.changes)
        return state.changing(self.who, effects=(*others, *own))


class VitalShifted(FighterEvent, frozen=True):
    """An effect on the full STUN, BODY or END moves what he has now."""

    rule = GM_EFFECT
    vital: Vital
    value: int
    aided: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        aided = state.combatants[self.who].aided | {self.vital: self.aided}
        return state.changing(self.who, aided={k: v for k, v in aided.items() if v}, **{self.vital: self.value})


class PutEffect(FighterCommand, frozen=True):
    """With a `span` and no `count`, it lasts until that span next turns over."""

    discretion = "effect"
    label: str
    on: str
    value: int = 0  # 0 gives the condition `on`
    span: Span | None = None
    count: int = 0

    def decide(self, decision: HeroDecision) -> None:
        state, before = decision.state, decision.state[self.who]
        if self.value and self.on not in affectable(state.edition):
            raise BadInput(f"{self.who} has no {self.on} to affect.")
        ends: Ending = "segment" if self.span else "never"
        at = 0
        if self.span == "segment":
            at = state.tick + max(self.count, 1) - 1
        elif self.span == "turn":
            at = state.tick + 12 * self.count - 1 if self.count else 12 * state.turn
        elif self.span == "phase" and self.count:
            ends, at = "phase end", before.phases + self.count - bool(before.phase)
        elif self.span == "phase":
            ends, at = "phase start", before.phases + 1
        phases = self.count * (self.span == "phase")
        decision.record(EffectBegan(self.who, self.label, self.on, self.value, GM_EFFECT, ends, at, phases))
        if not self.value:
            mark(decision, self.who, self.on, on=True)
        update_values(decision, before)


class LiftEffect(FighterCommand, frozen=True):
    discretion = "effect"
    label: str

    def decide(self, decision: HeroDecision) -> None:
        found = [each for each in decision.state[self.who].effects if each.label == self.label]
        if not found:
            raise NothingToDo(f"{self.who} has no effect called {self.label}.")
        for effect in found:
            end_effect(decision, self.who, effect)


def affectable(edition: Edition) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*COMBAT_VALUES, "dc", *characteristics_of(edition))))


def with_effect(state: HeroState, who: str, effect: Effect) -> HeroState:
    others = _without(state.combatants[who], effect.label, effect.on)
    return state.changing(who, effects=(*others, effect))


def _without(fighter: Fighter, label: str, on: str) -> tuple[Effect, ...]:
    return tuple(each for each in fighter.effects if (each.label, each.on) != (label, on))


def change_values(decision: HeroDecision, who: str, label: str, rule: str, changes: Mapping[str, int]) -> None:
    """Put these in place of what the power of this label did to him before."""
    before, some = decision.state[who], tuple((on, by) for on, by in changes.items() if by)
    if some or any((each.label, each.rule) == (label, rule) for each in before.effects):
        decision.record(ValuesChanged(who, label, rule, some))
        update_values(decision, before)


def end_effect(decision: HeroDecision, who: str, effect: Effect) -> None:
    before = decision.state[who]
    decision.record(EffectEnded(who, effect.label, effect.on, effect.rule))
    gave_condition = not (effect.value or effect.points or effect.had_anyway)
    others = {*earned(before), *(each.on for each in decision.state[who].effects)}
    if gave_condition and effect.on not in others and not decision.state.giving(who, effect.on):
        lift_condition(decision, who, effect.on, effect.rule)
    update_values(decision, before)
    if effect.points:
        announce(decision, Signal.RESTORED, who)


def expire(decision: HeroDecision, who: str, *, segment_over: bool = False) -> None:
    """End those of his effects whose time has come."""
    fighter = decision.state[who]
    for effect in fighter.effects:
        if {
            "never": False,
            "segment": segment_over and effect.at <= decision.state.tick,
            "phase start": effect.at <= fighter.phases,
            "phase end": effect.at <= fighter.phases - bool(fighter.phase),
        }[effect.ends]:
            end_effect(decision, who, effect)


def update_values(decision: HeroDecision, before: Fighter) -> None:
    """Record what follows from the change in someone's effects since `before`."""
    who, now = before.name, decision.state[before.name]
    for vital in VITALS:
        (was_up, was_down), (up, down) = _shifts(before, vital), _shifts(now, vital)
        if (was_up, was_down) != (up, down):
            had = before.aided.get(vital, 0)
            aided = had + up - was_up if up > was_up else min(had, up)
            value = min(unbounded := getattr(now, vital) + aided - had + down - was_down, now[vital])
            if any(each.restores and each.on == vital for each in now.effects):  # what returns takes their place
                aided = max(0, aided - (unbounded - value))
            decision.record(VitalShifted(who, vital, value, aided))
    change_speed(decision, who, before["spd"], now["spd"])
    update_conditions(decision, before)


def _shifts(fighter: Fighter, vital: Vital) -> tuple[int, int]:
    values = [each.value for each in fighter.effects if each.on == vital]
    return sum(value for value in values if value > 0), sum(value for value in values if value < 0)
