"""Where one command is decided: the state so far, the dice, and the gate for the GM's permission."""

from collections.abc import Collection
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from phasekeeper.domain.dice import Dice
from phasekeeper.domain.messages import Command, EntryNumber, Event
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


class Decision(Generic[S]):
    """It is thrown away once its command is decided, so a refusal changes nothing."""

    def __init__(
        self,
        ruleset: "Ruleset[S]",
        state: S,
        entry: EntryNumber,
        dice: Dice,
        *,
        reason: str = "",
        only: Collection[str] | None = None,
        waive: Collection[str] = (),
    ) -> None:
        """`reason` is the GM's permission: for any rule, or for `only` those lifted the first time.

        `waive` are rules that did not yet refuse when the command was first played.
        """
        self.ruleset = ruleset
        self.state = state
        self.entry = entry
        self.dice = dice
        self.events: list[Event] = []
        self.lifted: list[str] = []
        self.waived: list[str] = []
        self._reason = reason
        self._only = only
        self._waive = waive

    @property
    def in_group(self) -> bool:
        """Whether the command being decided is one of a group's."""
        return bool(self.dice.owner)

    def trial(self, command: Command) -> "Decision[S] | None":
        """A copy in which the command has been played, or None if it would be refused."""
        twin = copy(self)
        twin.dice, twin.events, twin.lifted, twin.waived = self.dice.copy(), [], [], []
        try:
            command.decide(twin)
        except Refusal:
            return None
        return twin

    def record(self, *events: Event) -> None:
        """Let facts happen. The rules that run after this see their effect."""
        for event in events:
            self.state = event.evolve(self.state, self.entry)
            self.events.append(event)

    def forbid(self, rule: str, message: str, *, allowed: str = "") -> None:
        """The gate: refuse, or record that the GM lifted the rule and carry on.

        `allowed` is a permission that came with a roster.
        """
        if rule in self._waive:
            self.waived.append(rule)
        elif allowed and not RULES[rule].firm:
            self.record(RuleLifted(rule, message, allowed))
        elif self._permits(rule):
            self.lifted.append(rule)
            self.record(RuleLifted(rule, message, self._reason))
        else:
            raise Refusal(rule, message)

    def insist(self, rule: str, message: str) -> bool:
        """The gate, for what the table must first be asked. False if nobody is there to ask: the rules then go on."""
        self.forbid(rule, message)
        return True

    def excuses(self, rule: str, message: str) -> bool:
        """For a rule that has a consequence where others refuse: whether the GM's permission is for it.

        It is, if the command needed no permission for anything else.
        """
        if not self._permits(rule) or (self._only is None and set(self.lifted) - {rule}):
            return False
        self.forbid(rule, message)
        return True

    def _permits(self, rule: str) -> bool:
        return bool(self._reason) and not RULES[rule].firm and (self._only is None or rule in self._only)


class Unattended(Decision[S]):
    """A command that is being decided again, long after the table has moved on."""

    def insist(self, rule: str, message: str) -> bool:
        return self._permits(rule) and super().insist(rule, message)
