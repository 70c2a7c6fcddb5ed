"""The GM's word on a value or a condition."""

from typing import ClassVar

from phasekeeper.domain.common import GM_WORD, Mark, SetValue, put_condition
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.domain.novus.health import (
    BleedingChanged,
    ExpirySet,
    afflict,
    full_hp,
    last_round,
    relieve,
    update_conditions,
)
from phasekeeper.domain.novus.state import BLEEDING, DAZED, STRAINED, STUNNED, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.novus.values import armor, base_def
from phasekeeper.domain.rulebook import BadInput

LIMIT = 9999
_TIMED = (DAZED, STUNNED, STRAINED)  # set to a number of rounds
_ON_SHEET = {"max_hp": "hp", "def": "defense", "ar": "ar", "training": "training", "fate": "fate", "points": "points"}
_RANGES = {"training": (0, 2), "max_hp": (1, LIMIT)} | dict.fromkeys(("hp", "def", "initiative"), (-LIMIT, LIMIT))

FIELDS = ("hp", "sp", *_ON_SHEET, "initiative", BLEEDING, *_TIMED, *STATS)


class ValueSet(NovusEvent, frozen=True):
    rule: ClassVar[str] = GM_WORD
    who: str
    field: str
    was: int
    value: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, field = state.combatants[self.who], self.field
        if field in ("hp", "sp"):
            return state.changing(self.who, **{field: self.value})
        if field == "initiative":
            return state.changing(self.who, initiative=self.value, initiative_cause=entry)
        change = (
            {"stats": {**fighter.sheet.stats, field: self.value}} if field in STATS else {_ON_SHEET[field]: self.value}
        )
        return state.changing_sheet(self.who, **change).changing(self.who, edited=fighter.edited | {field: entry})


def value_of(state: NovusState, who: str, field: str) -> int:
    fighter, sheet = state[who], state[who].sheet
    values: dict[str, int] = {
        "hp": fighter.hp,
        "max_hp": full_hp(sheet).total,
        "def": base_def(fighter).total,
        "ar": armor(fighter).total,
        "training": sheet.training,
        "initiative": fighter.initiative or 0,
        BLEEDING: fighter.bleeding,
        "sp": fighter.sp,
        "fate": sheet.fate,
        "points": sheet.points,
        **{name: max(0, fighter.expiry.get(name, 0) - last_round(state, fighter, 0)) for name in _TIMED},
        **{stat: sheet[stat] for stat in STATS},
    }
    if field not in values:
        raise BadInput(f"{who} has no {field}. Choose from {', '.join(FIELDS)}.")
    return values[field]


def set_value(decision: NovusDecision, who: str, field: str, value: int) -> None:
    hp, was = decision.state[who].hp, value_of(decision.state, who, field)
    low, high = _RANGES.get(field, (0, LIMIT))
    if not low <= value <= high:
        raise BadInput(f"{value} is no good for {field}: give {low} to {high}.")
    if field == BLEEDING:
        decision.record(BleedingChanged(who, value))
    elif field in _TIMED:
        relieve(decision, who, field, GM_WORD)
        if value:
            afflict(decision, who, field, value, GM_WORD)
    else:
        decision.record(ValueSet(who, field, was, value))
    if field == "max_hp" and hp > value:
        decision.record(ValueSet(who, "hp", hp, value))
    update_conditions(decision, who, hp)


def mark(decision: NovusDecision, who: str, condition: str, *, on: bool) -> None:
    fighter = decision.state[who]
    if condition == BLEEDING:
        if on != bool(fighter.bleeding):
            decision.record(BleedingChanged(who, int(on)))
        return
    if condition in fighter.expiry:
        decision.record(ExpirySet(who, condition))
    put_condition(decision, who, condition, GM_WORD, on=on)


def giving(then: NovusState, now: NovusState, who: str, condition: str) -> Command | None:
    if condition == BLEEDING:
        return SetValue(who, BLEEDING, then[who].bleeding)
    if condition not in _TIMED or condition not in then[who].expiry:
        return Mark(who, condition)
    left = then[who].expiry[condition] - last_round(now, now[who], 0)
    return SetValue(who, condition, left) if left > 0 else None
