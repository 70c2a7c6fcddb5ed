"""The log's entries. One is one stored row; none is ever edited or deleted."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Instruction, Step

FORMAT = 1


class Dispute(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    raised: int  # the entry that raised it
    about: int
    text: str
    by: str = ""


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an amendment asks for. `insert` and `late` go in before the entry `about`."""

    how: Literal["replace", "drop", "insert", "late"]
    about: int
    instruction: Instruction | None = field(default=None, name="order")
    dropping: tuple[int, ...] = ()  # later entries to leave out
    allowing: dict[int, str] = {}  # later entries that may break rules, each with the GM's reason
    only: bool = False  # later play stands, and the difference is made good now


class _Entry(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    number: EntryNumber
    time: datetime
    rules_version: int


class Opened(_Entry, frozen=True, kw_only=True):
    format: int
    rules: str
    seed: str
    step: Step


class Played(_Entry, frozen=True, kw_only=True):
    follows: int
    step: Step


class Amended(_Entry, frozen=True, kw_only=True):
    """Play now runs from `base` through `steps`. Undoing it goes back to `follows`."""

    follows: int
    change: Change
    base: int
    steps: tuple[Step, ...]
    corrected: Step | None = None  # with `only`: the entry as it should have gone
    changed: tuple[int, ...] = ()  # later entries in which something else now happens, not just by other figures
    gained: tuple[Moment, ...] = ()
    lost: tuple[Moment, ...] = ()
    closes: tuple[Dispute, ...] = ()
    revised: tuple[int, ...] = ()  # later entries that older rules decided, and that today's now do


class Undone(_Entry, frozen=True, kw_only=True):
    struck: int


class Redone(_Entry, frozen=True, kw_only=True):
    restored: int


class Disputed(_Entry, frozen=True, kw_only=True):
    about: int
    text: str
    by: str = ""


class Ruled(_Entry, frozen=True, kw_only=True):
    about: int
    verdict: Literal["stands", "conceded"]
    text: str


class Forked(_Entry, frozen=True, kw_only=True):
    parent: str


Entry = Opened | Played | Amended | Undone | Redone | Disputed | Ruled | Forked


def steps_of(entry: Entry) -> tuple[Step, ...]:
    if isinstance(entry, Played | Opened):
        return (entry.step,)
    return entry.steps if isinstance(entry, Amended) else ()


def base_of(entry: Entry) -> int:
    """The entry whose state this one's steps start from; 0 for the opening."""
    if isinstance(entry, Played):
        return entry.follows
    return entry.base if isinstance(entry, Amended) else 0
