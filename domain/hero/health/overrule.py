"""The GM's word on a value or a condition."""

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, Mark
from phasekeeper.domain.hero.health.effects import PutEffect, end_effect
from phasekeeper.domain.hero.health.vitals import VITALS, Vital, mark, update_conditions
from phasekeeper.domain.hero.model.characteristics import LIMIT, characteristics_of
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.time.speed import change_speed
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.rulebook import BadInput


def fields_of(edition: Edition) -> tuple[str, ...]:
    """`set NAME stun` means what he has now, so the full values need names of their own."""
    return (*characteristics_of(edition), *(f"max_{name}" for name in VITALS))


class VitalSet(FighterEvent, frozen=True):
    rule = GM_WORD
    vital: Vital
    was: int
    value: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if (lost := getattr(state.combatants[self.who], self.vital) - self.value) > 0:
            return state.having(state.combatants[self.who].losing(**{self.vital: lost}))
        return state.changing(self.who, **{self.vital: self.value})


class CharacteristicSet(FighterEvent, frozen=True):
    rule = GM_WORD
    characteristic: str
    was: int
    value: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        characteristics = fighter.sheet.characteristics | {self.characteristic: self.value}
        sheet = replace(fighter.sheet, characteristics=characteristics)
        return state.changing(self.who, sheet=sheet, edited=fighter.edited | {self.characteristic: entry})


def value_of(fighter: Fighter, field: str) -> int:
    if field not in (fields := fields_of(fighter.sheet.edition)):
        raise BadInput(f"{fighter.name} has no {field}. Choose from {', '.join(fields)}.")
    return int(getattr(fighter, field)) if field in VITALS else fighter.sheet[field.removeprefix("max_")]


def set_value(decision: HeroDecision, who: str, field: str, value: int) -> None:
    before = decision.state[who]
    was = value_of(before, field)
    if abs(value) > LIMIT:
        raise BadInput(f"A value runs from -{LIMIT} to {LIMIT}.")
    if vital := next((each for each in VITALS if each == field), None):
        decision.record(VitalSet(who, vital, was, value))
    else:
        decision.record(CharacteristicSet(who, field.removeprefix("max_"), was, value))
    for vital in VITALS:
        if field == f"max_{vital}" and (now := value_of(before, vital)) > value:
            decision.record(VitalSet(who, vital, now, value))
    if field == "spd":
        change_speed(decision, who, before["spd"], decision.state[who]["spd"])
    update_conditions(decision, before, by_gm=True)


def overrule_condition(decision: HeroDecision, who: str, condition: str, *, on: bool) -> None:
    mark(decision, who, condition, on=on)
    for effect in decision.state[who].effects:
        if effect.on == condition and not on:
            end_effect(decision, who, effect)


def giving(then: HeroState, now: HeroState, who: str, condition: str) -> Command | None:
    effect = next((each for each in then[who].effects if each.on == condition and each.ends == "segment"), None)
    if effect is None:
        return Mark(who, condition)
    left = effect.at - now.tick + 1
    return PutEffect(who, effect.label, condition, span="segment", count=left) if left > 0 else None
