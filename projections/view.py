"""What screens and replies show of any game, and the protocol by which a game supplies it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.messages import Event
from phasekeeper.domain.state import Gauge, State
from phasekeeper.domain.step import Step
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.memory import Memory
from phasekeeper.projections.tally import Tally

Json = dict[str, Any]
Standing = Literal["acting", "waiting", "holding", "done", "idle", "out"]
S_contra = TypeVar("S_contra", bound=State[Any], contravariant=True)

MARKS: dict[Standing, str] = {
    "acting": "▶",
    "waiting": "·",
    "holding": "H",
    "done": "✓",
    "idle": " ",
    "out": "×",
}


class StripCell(Struct, frozen=True):
    """One cell of the strip that shows where the fight stands in its Turn or round."""

    label: str
    now: bool = False
    busy: bool = True  # somebody acts in it


class Row(Struct, frozen=True):
    name: str
    standing: Standing
    rank: int | None  # what the order goes by
    gauges: Sequence[Gauge]
    values: Sequence[str]  # under the board's `columns`
    tags: Sequence[str] = ()  # conditions and reminders
    group: str = ""
    side: str = ""
    hidden: bool = False
    labelled: Sequence[tuple[str, str]] = ()  # its values in words of their own, for a page, which has no columns


class Board(Struct, frozen=True):
    """The order of play."""

    clock: str
    strip: Sequence[StripCell]
    rank: str  # the heading over the rows' ranks
    columns: Sequence[str]
    rows: Sequence[Row]
    warnings: Sequence[str] = ()  # what is about to run out
    legend: str = ""  # explains the rows' shorthand


class Pips(Struct, frozen=True):
    """A pool and how it is split: a purchase of levels, or a round's Action Points."""

    label: str
    uses: Sequence[tuple[str, int]]
    free: int


class Card(Struct, frozen=True):
    """One combatant in full."""

    name: str
    status: str
    pips: Sequence[Pips]
    sums: Sequence[Sum]
    lines: Sequence[str]  # attacks, defences


class View(Protocol[S_contra]):
    tally: Tally

    def board(self, state: S_contra, memory: Memory | None = None) -> Board: ...

    def rows_since(self, before: S_contra, state: S_contra, memory: Memory) -> Sequence[Row] | None:
        """Only the rows that may have changed. None if any may have, or their order."""

    def card(self, state: S_contra, who: str) -> Card: ...

    def sums(self, state: S_contra, who: str) -> Sequence[Sum]:
        """Every current value that is a sum, each under a label that does not change with its terms."""

    def behind_sums(self, state: S_contra, who: str) -> object:
        """All that they depend on. While it stays equal, they need not be worked out again."""

    def behind_all_sums(self, state: S_contra) -> object:
        """The part of that which is in nobody's own state."""

    def time(self, state: S_contra) -> str:
        """The board's clock."""

    def clock(self, state: S_contra) -> Json:
        """The clock's keys in a reply."""

    def when(self, time: tuple[int, int]) -> str:
        """A moment's time in words."""

    def summary(self, state: S_contra, who: str) -> Json:
        """The keys of `show NAME`."""

    def outcome(self, events: Sequence[Event]) -> Json:
        """The keys that a command's events add to its reply."""

    def warnings(self, state: S_contra) -> Sequence[str]:
        """What is about to run out."""

    def prompt(self, state: S_contra) -> str:
        """What the fight is waiting for, as advice to the GM."""

    def lapsed(self, play: Iterable[Step]) -> Mapping[int, str]:
        """The entries in which a blow was turned by something that its target then lost unused, each with his name."""


def touched(before: State[Any], state: State[Any], **same: Any) -> list[str] | None:
    """Those who have changed, or begun or ceased to act. None if anything else has changed, but for these fields."""
    if replace(before, combatants=state.combatants, acting=state.acting, **same) != state:
        return None
    was, now = before.combatants, state.combatants
    if was is not now and [*was] != [*now]:
        return None
    changed = [] if was is now else [who for who, each in now.items() if each is not was[who] and each != was[who]]
    return [
        *dict.fromkeys(filter(None, (*changed, *((before.acting, state.acting) * (before.acting != state.acting)))))
    ]
