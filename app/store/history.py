"""One fight's entries in the store: reading any of them, the fight as it stood at any, and adding one."""

import gc
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from operator import attrgetter
from typing import TypeVar

import msgspec

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.play import POINTS_KEPT, Point
from phasekeeper.domain.replay import CHECKPOINT_EVERY, Replay, is_checkpoint
from phasekeeper.domain.timeline import Fight, advance
from phasekeeper.store.application import ENTRY, Snapshot, StoredRow
from phasekeeper.store.database import Conflict
from phasekeeper.store.records import (
    UNDECODABLE,
    Damaged,
    Record,
    opening_of,
    record_decoder,
    require_format,
    require_topic,
)
from phasekeeper.store.room import require_room, sealed
from phasekeeper.store.stream import Stream

PAGE = 32  # entries read at a time for browsing
LOT = 96  # entries that a rebuild decodes before it applies them, which is quicker than doing both by turns
KEPT = 256  # entries, and aggregates, held in memory: fewer slow an amendment, and more an export

T = TypeVar("T")


def read_rows(rows: Iterable[StoredRow], rules: str) -> Iterator[Record]:
    decode = record_decoder(rules)
    for row in rows:
        number = row.originator_version
        if row.topic != ENTRY:
            require_topic(row.topic, f"Entry {number}")
            raise _damage(f"Row {number} is not marked as an entry")
        try:
            if number == 1:
                require_format(opening_of(row.state).format)
            record = decode(row.state)
        except UNDECODABLE as error:
            cause = "It is damaged, or from a newer Phasekeeper"
            raise _damage(f"Entry {number} cannot be read ({error}). {cause}") from error
        if record.entry.number != number:
            raise _damage(f"Row {number} holds entry {record.entry.number}")
        yield record


def read_row(row: StoredRow, rules: str) -> Record:
    (record,) = read_rows([row], rules)
    return record


class Failure(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a log failed verification as it was imported."""

    entry: int
    message: str

    @property
    def notice(self) -> str:
        return f"Warning: this log fails verification, and cannot be trusted from entry {self.entry} on."


class History:
    """Holds the fight's latest aggregate, and is the `Past` for rules and projections.

    Its caches take only what the store has confirmed, since the number of an entry that failed is used again.
    """

    def __init__(self, name: str, stream: Stream, failure: Failure | None = None) -> None:
        self.name = name
        self.stream = stream
        self.failure = failure
        self.points: deque[Point] = deque(maxlen=POINTS_KEPT)
        self._records: OrderedDict[int, Record | StoredRow] = OrderedDict()  # a row is decoded when it is first wanted
        self._fights: OrderedDict[int, Fight] = OrderedDict()
        self._mending = True
        for opening in stream.rows(1, 1):
            with suppress(*UNDECODABLE):
                require_format(opening_of(opening.state).format)
        last = stream.last_row()
        if last is None:
            raise Damaged(f"The store lists {name}, but holds none of its entries.")
        self.head = read_row(last, stream.rules).hash
        self.fight = self.at(last.originator_version)
        self._last = last.state

    @property
    def warning(self) -> str:
        """For the GM: what failed may quote anything in the log."""
        return f"{self.failure.notice} {self.failure.message}" if self.failure else ""

    def record(self, number: int) -> Record:
        if (found := self._records.get(number)) is None:
            first = number - (number - 1) % PAGE
            for row in self.stream.rows(first, first + PAGE - 1):
                _remember(self._records, row.originator_version, self._records.get(row.originator_version, row))
            if (found := self._records.get(number)) is None:
                raise _missing(number)
        self._records.move_to_end(number)
        if isinstance(found, StoredRow):
            found = self._records[number] = read_row(found, self.stream.rules)
        return found

    def entry(self, number: int) -> Entry:
        return self.record(number).entry

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Streams, so a long log is never in memory at once."""
        rows = self.stream.rows(first, last or self.fight.version)
        return map(attrgetter("entry"), read_rows(rows, self.stream.rules))

    def checkpoint(self, number: int) -> Fight | None:
        if nearby := self._nearby(number):
            return nearby
        found = self.stream.snapshot(number)
        return found and _remember(self._fights, found.version, found)

    def at(self, number: int) -> Fight:
        """The fight as it stood just after an entry."""
        if fight := self._nearby(number):
            while fight.version < number:
                fight = self._advance(fight, self.entry(fight.version + 1))
            return fight
        stream = self.stream.holding(number)

        def project(_: Fight | None, rows: Iterable[StoredRow | Snapshot]) -> Fight:
            return self._fold(_with_inherited(stream, iter(rows)), number)

        with stream.database.guarded():
            stream.database.app.repository.get(stream.id, version=number, projector_func=project)  # type: ignore[type-var]
        return self._fights[number]

    def rebuild(self, last: int | None = None) -> Replay:
        """Fold every entry from the first, using no snapshot."""
        replay, entries = Replay(self.entry), self.entries(1, last)
        lots = iter(lambda: list(islice(entries, LOT)), [])
        try:
            with _collector_paused():
                replay.feed_all(chain.from_iterable(lots))
        except Impossible as error:
            raise _damage(f"The log is damaged: {error}") from error
        return replay

    def refresh(self) -> bool:
        """Take in what other processes have added, and say whether there was any."""
        before = self.fight.version
        rows = self.stream.rows(before)
        # The library accepts gaps, so play must not go on in a store that has been put back to an earlier day.
        if (held := next(rows, None)) is None or held.state != self._last:
            raise Damaged(f"Entry {before} has changed in the store, or is gone from it. Open the fight again.")
        for row in rows:
            record = read_row(row, self.stream.rules)
            self._take(row, record, self._advance(self.fight, record.entry))
        return self.fight.version != before

    def append(self, entry: Entry) -> None:
        """Returns once the entry is durable. Raises `Conflict` if another writer got there first."""
        row = StoredRow(self.stream.id, entry.number, ENTRY, sealed(entry, self.head))
        # Read back before it is saved: a row that cannot be decoded and applied would ruin the fight.
        record = read_row(row, self.stream.rules)
        fight = advance(self.fight, record.entry, self)
        require_room(self.fight.state, fight.state, row.state)
        self.stream.database.save([row])
        self._take(row, record, fight)
        if is_checkpoint(fight):
            self.stream.keep_snapshots([fight])

    def _nearby(self, number: int) -> Fight | None:
        """An aggregate in memory that is just before, or no further back than the snapshot would be."""
        for known in range(number, number - max(1, number % CHECKPOINT_EVERY) - 1, -1):
            if known in self._fights:
                self._fights.move_to_end(known)
                return self._fights[known]
        return None

    def _fold(self, rows: Iterable[StoredRow | Snapshot], number: int) -> Fight:
        fight, kept = None, 0
        for row in rows:
            if isinstance(row, Snapshot):
                fight, kept = _remember(self._fights, row.originator_version, row.fight), row.originator_version
                continue
            record = read_row(row, self.stream.rules)
            _remember(self._records, row.originator_version, record)
            fight = self._advance(fight, record.entry)
            if self._mending and (fight.version // CHECKPOINT_EVERY > kept // CHECKPOINT_EVERY or fight.is_costly):
                kept = fight.version if self._mend(fight) else kept
        if fight is None or fight.version != number:
            raise _missing(number)
        return fight

    def _mend(self, fight: Fight) -> bool:
        """Keep a snapshot that should have been there. A damaged one cannot be replaced, so the next place serves."""
        failure = self.stream.keep_snapshots([fight])
        if isinstance(failure, Conflict):
            sound = self.stream.snapshot(fight.version)
            return sound is not None and sound.version == fight.version
        self._mending = failure is None
        return self._mending

    def _advance(self, fight: Fight | None, entry: Entry) -> Fight:
        try:
            return _remember(self._fights, entry.number, advance(fight, entry, self))
        except Impossible as error:
            raise _damage(f"The log is damaged: {error}") from error

    def _take(self, row: StoredRow, record: Record, fight: Fight) -> None:
        _remember(self._records, fight.version, record)
        self.head, self._last = record.hash, row.state
        self.fight = _remember(self._fights, fight.version, fight)


def _with_inherited(stream: Stream, rows: Iterator[StoredRow | Snapshot]) -> Iterator[StoredRow | Snapshot]:
    """A fork that has no snapshot of its own starts from its ancestors'."""
    for first in islice(rows, 1):
        if stream.parent and isinstance(first, StoredRow):
            if known := stream.snapshot(stream.forked_at):
                yield Snapshot(stream.id, known.version, known)
            yield from stream.rows(known.version + 1 if known else 1, stream.forked_at)
        yield first
    yield from rows


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Entries and states hold no cycles, so searching each lot for them would only take time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _damage(what: str) -> Damaged:
    return Damaged(f"{what}. `phasekeeper verify` says more.")


def _missing(number: int) -> Damaged:
    return _damage(f"Entry {number} is missing from the store")


def _remember(cache: OrderedDict[int, T], number: int, value: T) -> T:
    cache[number] = value
    cache.move_to_end(number)
    if len(cache) > KEPT:
        cache.popitem(last=False)
    return value
