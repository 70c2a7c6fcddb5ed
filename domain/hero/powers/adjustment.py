"""Drain and Aid, and their fading."""

from fractions import Fraction

from phasekeeper.domain.hero.attack.defences import protection
from phasekeeper.domain.hero.health.effects import end_effect, update_values, with_effect
from phasekeeper.domain.hero.mechanic import AttackPower, PreparedAttack
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.characteristics import DEFENCES, RARE_DEFENCES
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.hero.model.state import Effect, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Other attacks")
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
    "could roll. Aided STUN, BODY or END is lost first.",
    reading="Its target is willing, so it needs no Attack Roll.",
)
ADJ_FADE = _chapter.rule(
    "ADJ-FADE",
    "After each Segment 12, 5 Character Points of an Aid fade, and 5 of a Drain return.",
    reading="All the Drains on one characteristic return as one, and all the Aids fade as one.",
)

FADE = 5

_COSTS: dict[Edition, dict[str, Fraction | int]] = {
    5: {"dex": 3, "con": 2, "body": 2, "ego": 2, "com": Fraction(1, 2), "spd": 10, "rec": 2, "end": Fraction(1, 2)},
    6: {"dex": 2, "ocv": 5, "dcv": 5, "omcv": 3, "dmcv": 3, "spd": 10, "end": Fraction(1, 5), "stun": Fraction(1, 2)},
}
_FIFTH_DEFENCES = ("pd", "ed", *DEFENCES, *RARE_DEFENCES)
_HALVED = {5: _FIFTH_DEFENCES, 6: (*_FIFTH_DEFENCES, "con", "dcv", "dmcv", "rec", "end", "body", "stun")}


class Adjusted(FighterEvent, frozen=True):
    label: str
    on: str
    gained: Sum
    points: int  # in all, below 0 for a Drain
    value: int
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        effect = Effect(self.label, self.on, self.value, self.rule, entry, points=self.points)
        return with_effect(state, self.who, effect) if self.points else state


class AdjustmentFaded(FighterEvent, frozen=True):
    rule = ADJ_FADE
    label: str
    on: str
    points: int
    value: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old = {(each.label, each.on): each for each in state.combatants[self.who].effects}[self.label, self.on]
        return with_effect(
            state, self.who, Effect(self.label, self.on, self.value, old.rule, old.cause, points=self.points)
        )


class Drain(AttackPower):
    called_by, rule, points = ("drain", ADJ_DRAIN, ADJ_AID), ADJ_DRAIN, {5: 10, 6: 10}

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        _adjust(decision, hit, who, count, "Drain", ADJ_DRAIN, -1)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.TURN_ENDS:
            _fade(decision)


class Aid(AttackPower):
    called_by, rule, points, costs_end = ("aid",), ADJ_AID, {5: 10, 6: 6}, (6,)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.harmless, prepared.sure = True, ADJ_AID

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        _adjust(decision, hit, who, count, "Aid", ADJ_AID, 1)


def _adjust(decision: HeroDecision, hit: Hit, who: str, total: int, label: str, rule: str, sign: int) -> None:
    before, on, edition = decision.state[who], hit.form.affects, decision.state.edition
    had = sum(abs(each.points) for each in before.effects if (each.label, each.on) == (label, on))
    gained, most = sum_of("Points", Term("rolled", total, rule)), hit.damage.total((6,) * hit.damage.thrown)
    if sign < 0:
        gained = gained.plus(*protection(before, "power_defense", rule)).at_least(0, rule)
    if on in _HALVED[edition]:
        gained, most = gained.plus(Term("halved, on a defence", gained.total // 2 - gained.total, rule)), most // 2
    if sign > 0:
        gained = gained.at_most(max(0, most - had), "past what the dice could roll", rule)
    points = sign * (had + gained.total)
    decision.record(Adjusted(who, label, on, gained, points, _bought(points, on, edition), rule))
    update_values(decision, before)


def _fade(decision: HeroDecision) -> None:
    """Aids too."""
    for who, fighter in decision.state.combatants.items():
        for effect in (each for each in fighter.effects if each.points):
            if abs(effect.points) <= FADE:
                end_effect(decision, who, effect)
            else:
                before, points = decision.state[who], effect.points + (FADE if effect.points < 0 else -FADE)
                value = _bought(points, effect.on, decision.state.edition)
                decision.record(AdjustmentFaded(who, effect.label, effect.on, points, value))
                update_values(decision, before)


def _bought(points: int, characteristic: str, edition: Edition) -> int:
    return int(Fraction(points) / _COSTS[edition].get(characteristic, 1))
