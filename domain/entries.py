"""The log's entries. One is one stored row; none is ever edited or deleted."""

from datetime import datetime
from functools import cached_property
from typing import Annotated, Generic, Literal

from msgspec import Meta, Struct, field

from phasekeeper.domain.messages import EntryNumber, GameCommand, GameEvent
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Instruction, Step

FORMAT = 1

Verdict = Literal["stands", "conceded", "withdrawn"]


class Dispute(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    raised: int  # the entry that raised it
    about: int
    text: str
    by: str = ""


class Change(Struct, Generic[GameCommand], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an amendment asks for. `insert` and `late` go in before the entry `about`."""

    how: Literal["replace", "drop", "insert", "late"]
    about: int
    instruction: Instruction[GameCommand] | None = field(default=None, name="order")
    dropping: tuple[int, ...] = ()  # later entries to leave out
    allowing: dict[int, str] = {}  # later entries that may break rules, each with the GM's reason
    only: bool = False  # later play stands, and the difference is made good now
    reason: str = ""  # the GM's


class _Entry(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    number: EntryNumber
    time: datetime
    rules_version: int
    salt: str = ""  # so that its hash cannot be guessed. An entry that is one step keeps it there


class Opened(_Entry, Generic[GameCommand, GameEvent], frozen=True, kw_only=True):
    format: int
    rules: str
    seed: str
    step: Step[GameCommand, GameEvent]


class Played(_Entry, Generic[GameCommand, GameEvent], frozen=True, kw_only=True):
    follows: int
    step: Step[GameCommand, GameEvent]
    # Its maker's refused commands of this kind, since his last, that other dice would have let through.
    refused: Annotated[int, Meta(ge=0)] = 0


class Amended(_Entry, Generic[GameCommand, GameEvent], frozen=True, kw_only=True, dict=True):
    """After the step `base`, play now runs through `span`, and goes on as it did from `resumes`.

    One of version 1 has no `span`: its `steps` are all the play after the entry `base`.
    """

    follows: int
    change: Change[GameCommand]
    base: int
    steps: tuple[Step[GameCommand, GameEvent], ...]  # those of `span` that came out otherwise
    span: tuple[tuple[int, int], ...] | None = None  # the steps that were decided again, as first and last numbers
    resumes: int = 0  # 0 if the two courses never meet again
    corrected: Step[GameCommand, GameEvent] | None = None  # with `only`: the entry as it should have gone
    changed: tuple[int, ...] = ()  # later entries in which something else now happens, not just by other figures
    gained: tuple[Moment, ...] = ()
    lost: tuple[Moment, ...] = ()
    closes: tuple[Dispute, ...] = ()
    revised: tuple[int, ...] = ()  # later entries that older rules decided, and that today's now do

    @cached_property
    def by_number(self) -> dict[int, Step]:
        return {step.number: step for step in self.steps}


class Undone(_Entry, frozen=True, kw_only=True):
    struck: int
    passed: tuple[int, ...] = ()  # the disputes and rulings just before it, which it leaves as they are


class Redone(_Entry, frozen=True, kw_only=True):
    restored: int


class Disputed(_Entry, frozen=True, kw_only=True):
    about: int
    text: str
    by: str = ""
    sender: str = ""  # the seat that it came from; empty if the GM typed it


class Ruled(_Entry, frozen=True, kw_only=True):
    about: int
    verdict: Verdict
    text: str
    raised: int = 0  # the one dispute that is withdrawn

    def closes(self, dispute: Dispute) -> bool:
        return dispute.about == self.about and self.raised in (0, dispute.raised)


class Forked(_Entry, frozen=True, kw_only=True):
    parent: str


Entry = (
    Opened[GameCommand, GameEvent]
    | Played[GameCommand, GameEvent]
    | Amended[GameCommand, GameEvent]
    | Undone
    | Redone
    | Disputed
    | Ruled
    | Forked
)


def steps_of(entry: Entry) -> tuple[Step, ...]:
    if isinstance(entry, Played | Opened):
        return (entry.step,)
    return entry.steps if isinstance(entry, Amended) else ()


def step_in(entry: Entry, number: int) -> Step | None:
    if isinstance(entry, Amended):
        return entry.by_number.get(number)
    return entry.step if isinstance(entry, Played | Opened) and entry.step.number == number else None
