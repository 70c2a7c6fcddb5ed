"""Changes to a value that last for a time, and the GM's own effects."""

from collections.abc import Callable

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.catalogue import CHANGEABLE
from phasekeeper.domain.novus.expiry import afflict, relieve
from phasekeeper.domain.novus.state import (
    AFFLICTIONS,
    CONDITIONS,
    DECLARING,
    Boost,
    Effect,
    Fighter,
    NovusCommand,
    NovusDecision,
    NovusEvent,
    NovusState,
)
from phasekeeper.domain.novus.values import AP_RUN, EFFECT_GM
from phasekeeper.domain.rulebook import BadInput, NothingToDo

PROTECTING = ("def", "ar")  # they bear on attacks that are made on their bearer


class BoostGained(NovusEvent, frozen=True):
    who: str
    boost: Boost

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, boost = state.combatants[self.who], self.boost
        on = "actions" if boost.rule == AP_RUN else "initiative" if boost.to == "ip" else boost.to
        waiting = boost.round > state.round
        effect = Effect(
            boost.label, on, boost.value, boost.rule, boost.round, waiting=waiting, is_boost=True, cause=entry
        )
        return state.having(fighter.with_effects((*fighter.effects, effect)))


class EffectBegan(NovusEvent, frozen=True):
    who: str
    label: str
    on: str
    value: int
    rule: str
    last: int | None = None
    next_attack: bool = False
    against: str = ""
    waiting: bool = False
    by: str = ""  # whose Move or spell it is

    @property
    def effect(self) -> Effect:
        return Effect(
            self.label, self.on, self.value, self.rule, self.last, self.next_attack, self.against, self.waiting
        )

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, new = state.combatants[self.who], replace(self.effect, cause=entry)
        # One that is to begin next round leaves this round's alone.
        others = (each for each in fighter.effects if not is_same(each, new) or new.waiting > each.waiting)
        return state.having(fighter.with_effects((*others, new)))


class EffectEnded(NovusEvent, frozen=True):
    who: str
    label: str
    on: str
    rule: str
    against: str = ""
    waiting: bool = False

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, ended = state.combatants[self.who], (self.label, self.on, self.against, self.waiting)
        others = (each for each in fighter.effects if (each.label, each.on, each.against, each.waiting) != ended)
        return state.having(fighter.with_effects(others))


def is_same(one: Effect, other: Effect) -> bool:
    """Whether the later takes the place of the earlier."""
    return (one.label, one.on, one.against) == (other.label, other.on, other.against) and not one.is_boost


def as_round_begins(fighter: Fighter, number: int) -> Fighter:
    lasting = [each for each in fighter.effects if each.last is None or each.last >= number]
    new = [each for each in lasting if each.waiting]
    old = [each for each in lasting if not each.waiting and not any(is_same(each, other) for other in new)]
    return fighter.with_effects((*old, *(replace(each, waiting=False) for each in new)))


def end_effects(decision: NovusDecision, who: str, which: Callable[[Effect], bool]) -> None:
    ending = filter(which, decision.state[who].effects)
    events = (EffectEnded(who, each.label, each.on, each.rule, each.against, each.waiting) for each in ending)
    decision.record(*dict.fromkeys(events))


def expire(decision: NovusDecision, who: str) -> None:
    """As a round ends. A Boon's runs out unannounced."""
    now = decision.state.round
    end_effects(decision, who, lambda each: each.last is not None and each.last <= now and not each.is_boost)


def use_up(decision: NovusDecision, before: Fighter, foe: str, *, protecting: bool) -> None:
    """End what was to last through his next attack or, if `protecting`, the next attack on him.

    `before` is he as the attack was made: what it has itself brought about is for the one after it.
    """
    used = [each for each in before.effects if each.next_attack and (each.on in PROTECTING) == protecting]
    end_effects(decision, before.name, lambda each: each in used and each.counts(foe))


def part_from(decision: NovusDecision, leaver: str) -> None:
    for who in decision.state.combatants:
        end_effects(decision, who, lambda each: each.against == leaver)


def labels(fighter: Fighter) -> list[str]:
    """What `lift` can end. A timed condition with no label goes by its own name."""
    conditions = {name: name for name in fighter.expiry} | fighter.labels
    return list(dict.fromkeys((*(each.label for each in fighter.effects), *conditions.values())))


def _point_out_ap(decision: NovusDecision, before: Fighter) -> None:
    now = decision.state[before.name]
    if now.round_ap < min(before.round_ap, now.committed):
        remedy = "It stands until it is declared again" if decision.state.wave == DECLARING else "That stands"
        text = f"{now.name} has {now.round_ap} AP, and has declared {now.committed}. {remedy}."
        decision.record(PointedOut(EFFECT_GM, text))


class PutEffect(NovusCommand, frozen=True):
    discretion = "effect"
    who: str
    label: str
    on: str
    value: int = 0  # 0 gives the condition `on`
    rounds: int = 0
    next_attack: bool = False

    def decide(self, decision: NovusDecision) -> None:
        before, last = decision.state[self.who], decision.state.round + self.rounds - 1 if self.rounds else None
        if not self.value:
            self._give_condition(decision, last)
            return
        if self.on not in CHANGEABLE:
            raise BadInput(f"An effect cannot change {self.on}. Choose from {', '.join(CHANGEABLE)}.")
        began = EffectBegan(self.who, self.label, self.on, self.value, EFFECT_GM, last, self.next_attack)
        decision.record(began)
        if old := next((each for each in before.effects if is_same(each, began.effect)), None):
            text = f"That replaces the earlier {old.value:+}. For both to count, give each a label of its own."
            decision.record(PointedOut(EFFECT_GM, text))
        _point_out_ap(decision, before)

    def _give_condition(self, decision: NovusDecision, last: int | None) -> None:
        fighter = decision.state[self.who]
        if self.on in CONDITIONS and self.on not in AFFLICTIONS:
            raise BadInput(f"No effect makes someone {self.on}. Use `set` or `mark`.")
        if self.next_attack:
            raise BadInput("A condition does not end with an attack. Give it `for N rounds`, or no end.")
        if self.label and fighter.labels.get(self.on) == self.label:
            relieve(decision, self.who, self.on, EFFECT_GM)
        elif self.on in fighter.conditions and self.on not in fighter.expiry:
            decision.record(PointedOut(EFFECT_GM, f"{self.who} is {self.on} already, with no end set."))
        afflict(decision, self.who, self.on, last, EFFECT_GM, self.label)


class LiftEffect(NovusCommand, frozen=True):
    discretion = "effect"
    who: str
    label: str

    def decide(self, decision: NovusDecision) -> None:
        before = decision.state[self.who]
        if self.label not in labels(before):
            raise NothingToDo(f"{self.who} has no effect called {self.label}.")
        end_effects(decision, self.who, lambda each: each.label == self.label)
        for condition, label in ({name: name for name in before.expiry} | before.labels).items():
            if label == self.label:
                relieve(decision, self.who, condition, EFFECT_GM)
        _point_out_ap(decision, before)
