"""What a game must supply. Shared code asks these questions and never which game it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, Protocol

from msgspec import Struct

from phasekeeper.domain.decision import Decision, S
from phasekeeper.domain.errata import Erratum
from phasekeeper.domain.messages import Command
from phasekeeper.domain.state import Gauge, Moment, UnderWay
from phasekeeper.domain.tactic import Tactic


class Option(Struct, frozen=True):
    text: str
    usual: bool = False  # most tables play with it, so a new fight's form ticks it


class Ruleset(Protocol[S]):
    @property
    def name(self) -> str: ...

    @property
    def options(self) -> Mapping[str, Option]: ...

    @property
    def conditions(self) -> Sequence[str]:
        """Those that the rules know. The GM may mark others as reminders."""

    @property
    def fields(self) -> Sequence[str]:
        """What `set` can change."""

    @property
    def from_gauges(self) -> Collection[str]:
        """The rules whose events follow from how low a gauge is, such as dying."""

    @property
    def turn_rule(self) -> str:
        """The rule that refuses someone who acts out of turn."""

    @property
    def modules(self) -> Sequence[ModuleType]:
        """Those that define its commands, its events and what they leave in the state."""

    @property
    def errata(self) -> Sequence[Erratum]: ...

    def empty(self) -> S:
        """The state before anyone has joined."""

    def joining(self, sheet: Any, *, again: bool = False, like: str = "") -> Command:
        """The command that brings a sheet into the fight or, `again`, replaces the one of that name."""

    def admit(self, decision: Decision[S], command: Command) -> None:
        """Refuse or settle whatever must come before any command. Runs once, also for a group."""

    def start(self, decision: Decision[S]) -> None: ...

    def pass_on(self, decision: Decision[S]) -> None:
        """Go to the next stop. Time must move on, or somebody leave `waiting`."""

    def leave(self, decision: Decision[S], who: str) -> None:
        """End whatever depends on a combatant who is about to leave."""

    def value(self, state: S, who: str, field: str) -> int: ...

    def set_value(self, decision: Decision[S], who: str, field: str, value: int) -> None: ...

    def full_value(self, state: S, who: str, field: str) -> int | None:
        """None for a field that play does not wear down."""

    def rest(self, decision: Decision[S], who: str, *, full: bool) -> None: ...

    def carried(self, state: S, who: str) -> Iterable[Command]:
        """What gives him, in his next fight, all that he has used up or suffered besides his gauges."""

    def is_down(self, state: S, who: str) -> bool: ...

    def puts_off(self, decision: Decision[S], command: Command) -> bool:
        """Whether it takes charge of a group member's attack, until it is known if his target still stands."""

    def mark(self, decision: Decision[S], who: str, condition: str, *, on: bool) -> None: ...

    def giving(self, then: S, now: S, who: str, condition: str) -> Command | None:
        """What gives him a condition that he had `then`, for as much of its time as is left `now`."""

    def putting_right(self, now: S, should: S, who: str) -> Iterable[Command]:
        """What gives him all that he `should` have besides gauges and conditions, as far as `only` can."""

    def lasting(self, state: S, who: str) -> Mapping[str, str]:
        """By name and in words, what he has that play can change, besides fields and conditions."""

    def under_way(self, state: S) -> Sequence[UnderWay]: ...

    def gauges(self, state: S, who: str) -> Sequence[Gauge]:
        """The first is the one that decides who is still standing. Each is also a field."""

    def faults(self, state: S, changed: Sequence[Any], *, lenient: bool) -> Iterable[str]:
        """The invariants that the fight, or one of these combatants, breaks. No figure is given, so each reads the same
        for as long as it holds. `lenient` leaves out the budgets that the GM has just allowed someone to overspend.
        """

    def moment(self, state: S) -> Moment:
        """Also asked between one event and the next, when `who` must be None unless play stops there."""

    def waiting(self, state: S) -> Sequence[str]:
        """Who has yet to come up before the moment's time changes, in order."""

    def has_acted(self, state: S) -> bool:
        """Whether the one who is up would lose nothing if play passed on."""

    def tactic(self, start: S, spread: Collection[str]) -> Tactic[S]:
        """How everyone fights in a forecast from this state. `spread` are the sides that spread their fire."""
