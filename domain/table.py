"""Where one command is decided: the state so far, the dice, and the gate for the GM's permission."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from phasekeeper.domain.dice import Dice
from phasekeeper.domain.messages import Event
from phasekeeper.domain.rulebook import RULES, Refusal
from phasekeeper.domain.state import State

if TYPE_CHECKING:
    from phasekeeper.domain.ruleset import Ruleset

S = TypeVar("S", bound=State[Any])


class RuleLifted(Event, frozen=True):
    rule: str
    breach: str
    reason: str


class PointedOut(Event, frozen=True):
    """Something legal that the GM would want to know."""

    rule: str
    text: str


class Table(Generic[S]):
    def __init__(
        self,
        ruleset: "Ruleset[S]",
        state: S,
        entry: int,
        dice: Dice,
        *,
        reason: str = "",
        only: Collection[str] | None = None,
        rerun: bool = False,
    ) -> None:
        """`reason` is the GM's permission: for any rule, or for `only` those lifted the first time."""
        self.ruleset = ruleset
        self.state = state
        self.entry = entry
        self.dice = dice
        self.rerun = rerun  # an amendment is deciding this again, and nobody is there to answer a question
        self.events: list[Event] = []
        self.lifted: list[str] = []
        self._reason = reason
        self._only = only

    @property
    def in_group(self) -> bool:
        """Whether the command being decided is one of a group's."""
        return bool(self.dice.owner)

    def record(self, *events: Event) -> None:
        """Let facts happen. The rules that run after this see their effect."""
        for event in events:
            self.state = event.evolve(self.state, self.entry)
            self.events.append(event)

    def forbid(self, rule: str, message: str, *, allowed: str = "") -> None:
        """The gate: refuse, or record that the GM lifted the rule and carry on.

        `allowed` is a permission that came with a roster.
        """
        if allowed and not RULES[rule].firm:
            self.record(RuleLifted(rule, message, allowed))
        elif self._permits(rule):
            self.lifted.append(rule)
            self.record(RuleLifted(rule, message, self._reason))
        else:
            raise Refusal(rule, message)

    def insist(self, rule: str, message: str) -> None:
        """The gate, for what asks the table for dice. A re-run has nobody to ask, and goes on."""
        if self.rerun:
            self.waives(rule, message)
        else:
            self.forbid(rule, message)

    def waives(self, rule: str, message: str) -> bool:
        """For a rule that has a consequence where others refuse: whether the GM's permission is for it.

        It is, if the command needed no permission for anything else.
        """
        if not self._permits(rule) or (self._only is None and set(self.lifted) - {rule}):
            return False
        self.forbid(rule, message)
        return True

    def _permits(self, rule: str) -> bool:
        return bool(self._reason) and not RULES[rule].firm and (self._only is None or rule in self._only)
