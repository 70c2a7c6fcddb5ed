"""Ending one use of a power that lasts."""

from phasekeeper.domain.hero.mechanic import end_all
from phasekeeper.domain.hero.model.state import FighterCommand, HeroDecision, Ongoing
from phasekeeper.domain.rulebook import NothingToDo


class Dismiss(FighterCommand, frozen=True):
    label: str

    def decide(self, decision: HeroDecision) -> None:
        own = Ongoing.every(decision.state, by=decision.state[self.who].name)
        if not (found := [each for each in own if label_of(each) == self.label]):
            raise NothingToDo(f"{self.who} has no {self.label} to dismiss.")
        end_all(decision, sorted(found, key=lambda each: each.rank))


def label_of(ongoing: Ongoing) -> str:
    """Only what has one can be dismissed."""
    return getattr(ongoing, "label", "")
