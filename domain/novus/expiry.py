"""Conditions that run out."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.state import DECLARING, Fighter, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.rulebook import Chapter

ROUND_EXPIRY = Chapter("Novus", "Wounds and conditions").rule(
    "ROUND-EXPIRY",
    "A condition that lasts a round costs its victim one turn: it ends with this round if his turn is still to "
    "come, and otherwise with the next. It does not stack with itself.",
    basis="house",
)


class ExpirySet(NovusEvent, frozen=True):
    rule: ClassVar[str] = ROUND_EXPIRY
    who: str
    condition: str
    round: int | None = None  # the last that it lasts
    label: str = ""  # the GM's, by which it can be lifted

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter, condition = state.combatants[self.who], self.condition
        expiry = {name: last for name, last in fighter.expiry.items() if name != condition}
        labels = {name: label for name, label in fighter.labels.items() if name != condition}
        return state.changing(
            self.who,
            expiry=expiry if self.round is None else expiry | {condition: self.round},
            labels=labels | {condition: self.label} if self.label else labels,
        )


def last_round(state: NovusState, fighter: Fighter, rounds: int) -> int:
    """When something that costs him so many turns from now on runs out."""
    to_roll = fighter.next_roll is not None and not fighter.plan[fighter.next_roll].owed
    turn_over = state.wave != DECLARING and fighter.came_up and not to_roll
    return state.round + rounds - (0 if turn_over else 1)


def afflict(decision: NovusDecision, who: str, condition: str, last: int | None, rule: str, label: str = "") -> None:
    """Give a condition to the end of round `last`, or with no end. It never shortens one that he has."""
    fighter = decision.state[who]
    if condition in fighter.conditions and condition not in fighter.expiry:
        return
    put_condition(decision, who, condition, rule)
    if last is not None and last <= fighter.expiry.get(condition, 0):
        decision.record(
            ExpirySet(who, condition, fighter.expiry[condition], label or fighter.labels.get(condition, ""))
        )
    elif last is not None:
        decision.record(ExpirySet(who, condition, last, label))
    elif label or condition in fighter.expiry:
        decision.record(ExpirySet(who, condition, None, label))


def clear_expiry(decision: NovusDecision, who: str, condition: str) -> None:
    if condition in decision.state[who].expiry or condition in decision.state[who].labels:
        decision.record(ExpirySet(who, condition))


def relieve(decision: NovusDecision, who: str, condition: str, rule: str) -> None:
    clear_expiry(decision, who, condition)
    put_condition(decision, who, condition, rule, on=False)
