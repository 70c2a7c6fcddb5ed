"""Resting, between fights or in a lull."""

from typing import Any

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.messages import Command, Event
from phasekeeper.domain.rulebook import ANY_GAME

REST = ANY_GAME.rule(
    "REST",
    "After a short rest someone who lives is awake, on his feet and no longer dying or bleeding. In HERO he has all "
    "his STUN and END, and in Novus at least 1 Hit Point and no effect that was to run out. A full rest also heals "
    "every wound, and restores Charges and Spell Points. CHARGES has the exceptions.",
    gm="How long either takes, and any other effect that should have worn off meanwhile.",
    excuses=True,
)


class Rested(Event, frozen=True):
    rule = REST
    who: str
    full: bool = False


class Rest(Command, frozen=True):
    discretion = "correction"
    who: str
    full: bool = False

    def decide(self, decision: Decision[Any]) -> None:
        if "dead" in decision.state[self.who].conditions:
            decision.forbid(REST, f"{self.who} is dead. To bring him back, `unmark` that first.")
        decision.record(Rested(self.who, self.full))
        decision.ruleset.rest(decision, self.who, full=self.full)
