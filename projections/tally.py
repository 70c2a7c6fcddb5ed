"""The terms in which a game says what each of its events counts for in the statistics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from phasekeeper.domain.messages import Event


class Column(Struct, frozen=True):
    section: str
    key: str  # in JSON
    heading: str
    exact: bool = True  # a count, not an expectation


Count = tuple[str, Column, float]  # for whom, of what, how much


class Tally(Struct, frozen=True):
    columns: Sequence[Column]
    counters: Mapping[type[Event], Callable[[Any], Iterable[Count]]]
    legends: Mapping[str, str]  # a line under a section
