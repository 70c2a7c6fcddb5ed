"""Changing one's mind once the declarations are over: delaying, and cancelling into a Block or Dodge."""

from typing import ClassVar

from phasekeeper.domain.common import ensure_started
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Guard, Wait, is_rolled
from phasekeeper.domain.novus.catalogue import Move
from phasekeeper.domain.novus.clock import advance
from phasekeeper.domain.novus.declare import action_faults
from phasekeeper.domain.novus.health import require_able
from phasekeeper.domain.novus.initiative import ROUND_DELAY, place
from phasekeeper.domain.novus.needs import MOVE_NEEDS, unmet
from phasekeeper.domain.novus.plan import commit, cost
from phasekeeper.domain.novus.results import apply_results, show_effect, source_of
from phasekeeper.domain.novus.state import (
    DECLARING,
    FIRST_WAVE,
    NovusCommand,
    NovusDecision,
    NovusEvent,
    NovusState,
    Planned,
)
from phasekeeper.domain.novus.weapons import WEAPON_READY, hands_faults, readiness_fault
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

ROUND_CANCEL = Chapter("Novus", "The round").rule(
    "ROUND-CANCEL",
    "While actions are being resolved, anyone may abandon all that he has not yet done for a Basic Block or Dodge. "
    "It is paid from the AP that he has not spent, and counts from then on. An abandoned Move's DEF ends.",
    basis="house",
    reading="The book allows the exchange; its cost and timing are ours.",
    excuses=True,
)


class ActionsCancelled(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROUND_CANCEL
    who: str
    withdrawn: tuple[Planned, ...]

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, plan=tuple(each for each in state.combatants[self.who].plan if _stays(each)))


def _stays(planned: Planned) -> bool:
    """A Dodge or a Block has been at work since the round began, so it cannot be taken back."""
    return planned.done or (isinstance(planned.action, Guard | Wait) and not is_rolled(planned.action))


def is_reflex(move: Move) -> bool:
    """Whether an action can be cancelled for it."""
    return move.basic and move.effects.does in ("block", "dodge")


class Cancel(NovusCommand, frozen=True):
    who: str
    guard: Guard

    def decide(self, decision: NovusDecision) -> None:
        ensure_started(decision)
        require_able(decision, self.who)
        state, fighter = decision.state, decision.state[self.who]
        move, price = state.move(self.guard.move), cost(state, fighter, self.guard)
        left = fighter.round_ap - sum(each.ap for each in fighter.plan if _stays(each))
        if state.wave == DECLARING:
            decision.forbid(ROUND_CANCEL, "Nothing is being resolved yet. Change the declaration with `declare`.")
        if not is_reflex(move) or self.guard.target:
            decision.forbid(ROUND_CANCEL, f"{move.name} must be declared. Cancel into a Basic Block or Dodge.")
        if price.total > left:
            message = f"{move.name} takes {price.total} AP, and {self.who} has only {max(0, left)} unspent."
            decision.forbid(ROUND_CANCEL, f"{message} Declare it next round.")
        for need in unmet(state, fighter, self.guard, ()):
            decision.forbid(MOVE_NEEDS, f"{need} Cancel into another Move.")
        for rule, message in (*action_faults(state, fighter, self.guard), *hands_faults(state, fighter, self.guard)):
            decision.forbid(rule, message)
        if fault := readiness_fault(state, fighter, self.guard):
            decision.forbid(WEAPON_READY, str(fault))
        decision.record(ActionsCancelled(self.who, tuple(each for each in fighter.plan if not _stays(each))))
        commit(decision, self.who, Planned(self.guard, price.total, done=True), price)
        apply_results(decision, source_of(self.who, self.guard), "use")
        show_effect(decision, move.name)


class Delayed(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROUND_DELAY
    who: str
    until: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, came_up=max(DECLARING, state.wave - 1))


class Delay(NovusCommand, frozen=True):
    who: str
    until: int

    def decide(self, decision: NovusDecision) -> None:
        ensure_started(decision)
        require_able(decision, self.who)
        state, fighter = decision.state, decision.state[self.who]
        acting = state.acting == self.who
        now = min(place(each) for each in (fighter, state[state.acting or self.who]))
        if state.wave == DECLARING:
            decision.forbid(ROUND_DELAY, f"It is free while declaring: `declare delay {self.until}, ACTION`.")
        elif self.until >= now:
            decision.forbid(ROUND_DELAY, f"{self.who} can delay only to an Initiative Point below {now}.")
        if fighter.came_up >= max(state.wave, FIRST_WAVE) and (not acting or self.who in state.blows):
            decision.forbid(ROUND_DELAY, f"{self.who} has had this turn. A delay comes before the roll.")
        if not fighter.free:
            decision.forbid(ROUND_DELAY, f"Delaying now costs 1 AP, and {self.who} has none free. Act, or `forgo`.")
        price = sum_of("AP", Term("an undeclared delay", 1, ROUND_DELAY))
        commit(decision, self.who, Planned(Wait(self.until), 1, done=True), price)
        decision.record(Delayed(self.who, self.until))
        if acting and state.wave != DECLARING:
            advance(decision)
