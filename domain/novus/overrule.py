"""The GM's word on a value, a condition, a wound or a cure."""

from typing import ClassVar

from phasekeeper.domain.common import GM_WORD, Mark, SetValue, put_condition
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.domain.novus.effects import EffectBegan, PutEffect
from phasekeeper.domain.novus.expiry import afflict, clear_expiry, last_round, relieve
from phasekeeper.domain.novus.gear import HARMS
from phasekeeper.domain.novus.health import BleedingChanged, full_hp, heal, hurt, update_conditions
from phasekeeper.domain.novus.moves import point_out_slots
from phasekeeper.domain.novus.plan import round_ap
from phasekeeper.domain.novus.resistance import WEAPONS, resistance
from phasekeeper.domain.novus.state import (
    BLEEDING,
    DAZED,
    DEAD,
    STRAINED,
    STUNNED,
    Fighter,
    NovusCommand,
    NovusDecision,
    NovusEvent,
    NovusState,
)
from phasekeeper.domain.novus.values import ARMOR_RATING, armor, base_def, worn
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Term, sum_of

LIMIT, MOST_AP = 9999, 99
_SET_AP = "set by the GM"
_TIMED = (DAZED, STUNNED, STRAINED)  # set to a number of rounds
_ON_SHEET = {"max_hp": "hp", "def": "defense", "ar": "ar", "training": "training", "fate": "fate", "points": "points"}
_RANGES = {"training": (0, 2), "ap": (0, MOST_AP), "max_hp": (1, LIMIT)} | dict.fromkeys(
    ("hp", "def", "initiative"), (-LIMIT, LIMIT)
)

HP_GM = Chapter("Novus", "Wounds and conditions").rule(
    "HP-GM",
    "The GM may deal damage with no attacker, which meets armour unless it is direct, and may heal the living up to "
    "their full Hit Points.",
    basis="engine",
    reading="Damage of a named kind meets a creature's resistance, even if it is direct. Bashing, slashing and "
    "piercing count as a weapon's. Healing stops no bleeding.",
)

FIELDS = ("hp", "sp", "ap", *_ON_SHEET, "initiative", BLEEDING, *_TIMED, *STATS)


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
        "ar": worn(fighter).total,
        "training": sheet.training,
        "initiative": fighter.initiative or 0,
        BLEEDING: fighter.bleeding,
        "sp": fighter.sp,
        "ap": fighter.free,
        "fate": sheet.fate,
        "points": sheet.points,
        **{name: max(0, fighter.expiry.get(name, 0) - last_round(state, fighter, 0)) for name in _TIMED},
        **{stat: sheet[stat] for stat in STATS},
    }
    if field not in values:
        raise BadInput(f"{who} has no {field}. Choose from {', '.join(FIELDS)}.")
    return values[field]


def set_value(decision: NovusDecision, who: str, field: str, value: int) -> None:
    before, hp, was = decision.state, decision.state[who].hp, value_of(decision.state, who, field)
    low, high = _RANGES.get(field, (0, LIMIT))
    if not low <= value <= high:
        raise BadInput(f"{value} is no good for {field}: give {low} to {high}.")
    if field == BLEEDING:
        decision.record(BleedingChanged(who, value))
    elif field in _TIMED:
        relieve(decision, who, field, GM_WORD)
        if value:
            afflict(decision, who, field, last_round(decision.state, decision.state[who], value), GM_WORD)
    elif field == "ap":
        _set_free_ap(decision, decision.state[who], value)
    else:
        decision.record(ValueSet(who, field, was, value))
    if field == "max_hp" and hp > value:
        decision.record(ValueSet(who, "hp", hp, value))
    if field == "training":
        point_out_slots(decision, who, before)
    update_conditions(decision, who, hp)


def _set_free_ap(decision: NovusDecision, fighter: Fighter, free: int) -> None:
    """It is an effect that ends with the round, so that the sum still shows where the AP came from."""
    others = sum(term.value for term in round_ap(fighter).terms if term.rule != GM_WORD)
    change = fighter.committed + free - others
    decision.record(EffectBegan(fighter.name, _SET_AP, "ap", change, GM_WORD, decision.state.round))


def mark(decision: NovusDecision, who: str, condition: str, *, on: bool) -> None:
    fighter = decision.state[who]
    if condition == BLEEDING:
        if on != bool(fighter.bleeding):
            decision.record(BleedingChanged(who, int(on)))
        return
    clear_expiry(decision, who, condition)
    put_condition(decision, who, condition, GM_WORD, on=on)


def giving(then: NovusState, now: NovusState, who: str, condition: str) -> Command | None:
    if condition == BLEEDING:
        return SetValue(who, BLEEDING, then[who].bleeding)
    last = then[who].expiry.get(condition)
    if last is None:
        return Mark(who, condition)
    if condition in _TIMED and condition not in then[who].labels and (left := last - last_round(now, now[who], 0)) > 0:
        return SetValue(who, condition, left)
    left = last - now.round + 1
    return PutEffect(who, then[who].labels.get(condition, ""), condition, rounds=left) if left > 0 else None


class Hurt(NovusCommand, frozen=True):
    discretion = "hurt"
    who: str
    amount: int
    direct: bool = False
    label: str = ""
    kinds: tuple[str, ...] = ()

    def decide(self, decision: NovusDecision) -> None:
        fighter = decision.state[self.who]
        label = self.label or " and ".join(self.kinds) or "as the GM rules"
        damage = sum_of("Damage", Term(label, self.amount, HP_GM))
        source = WEAPONS if any(kind in HARMS for kind in self.kinds) else ""
        if resisted := resistance(fighter.sheet, self.kinds, source):
            damage = resisted.lessen(damage)
        if not self.direct:
            damage = damage.plus(Term("AR", -armor(fighter).total, ARMOR_RATING))
        hurt(decision, self.who, damage.at_least(0, ARMOR_RATING))


class Heal(NovusCommand, frozen=True):
    discretion = "correction"
    who: str
    amount: int
    label: str = ""

    def decide(self, decision: NovusDecision) -> None:
        if DEAD in decision.state[self.who].conditions:
            decision.forbid(HP_GM, f"{self.who} is dead. If that is wrong, `set` the Hit Points.")
        heal(decision, self.who, Term(self.label or "as the GM rules", self.amount, HP_GM))
