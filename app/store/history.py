"""One fight's entries in the store: reading any of them, the fight as it stood at any, and adding one."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.replay import CHECKPOINT_EVERY, Replay
from phasekeeper.domain.timeline import Fight, advance
from phasekeeper.store.application import ENTRY, Row, Snapshot
from phasekeeper.store.database import Database, StoreFailure
from phasekeeper.store.records import Damaged, Record, decode_record, format_of, require_format, seal

PAGE = 32  # entries read at a time for browsing
STREAMING_PAGE = 1000
KEPT = 512  # entries, and aggregates, held in memory

T = TypeVar("T")


class Stream:
    """A fight's rows. A fork has rows of its own only after `forked_at`, and reads its parent's before."""

    def __init__(self, database: Database, id: str, parent: "Stream | None" = None, forked_at: int = 0) -> None:
        self.database = database
        self.id = id
        self.parent = parent
        self.forked_at = forked_at

    def holding(self, number: int) -> "Stream":
        stream = self
        while stream.parent and number <= stream.forked_at:
            stream = stream.parent
        return stream

    def rows(self, first: int = 1, last: int | None = None) -> Iterator[Row]:
        """Rows in order, a page at a time."""
        if self.parent and first <= self.forked_at:
            yield from self.parent.rows(first, self.forked_at if last is None else min(last, self.forked_at))
        after = max(first - 1, self.forked_at)
        while last is None or after < last:
            with self.database.guarded():
                page = self.database.app.rows(self.id, after=after, last=last, limit=STREAMING_PAGE)
            yield from page
            if len(page) < STREAMING_PAGE:
                return
            after = page[-1].originator_version

    def last_row(self) -> Row | None:
        with self.database.guarded():
            rows = self.database.app.events.get(self.id, desc=True, limit=1)
            return next((row for row in rows if isinstance(row, Row)), None)

    def snapshot(self, number: int | None = None) -> Fight | None:
        stream = self.holding(number) if number else self
        with self.database.guarded():
            found = next(self.database.app.snapshots.get(stream.id, lte=number), None)
        if found is None and stream.parent:
            return stream.parent.snapshot(stream.forked_at)
        return found.fight if found else None

    def keep_snapshots(self, fights: Iterable[Fight]) -> None:
        for fight in fights:
            # A cache: one that is already there, or cannot be written, is no loss.
            with suppress(StoreFailure), self.database.guarded():
                self.database.app.snapshots.put([Snapshot(self.holding(fight.version).id, fight.version, fight)])


def read_row(row: Row) -> Record:
    number = row.originator_version
    try:
        if row.topic != ENTRY:
            raise Damaged(f"Entry {number} is stored as {row.topic}, by a newer Phasekeeper. Upgrade to open it.")
        if number == 1:
            require_format(format_of(row.state))
        record = decode_record(row.state)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise Damaged(
            f"Entry {number} cannot be read ({error}). It is damaged, or from a newer Phasekeeper. "
            "`phasekeeper verify` says more."
        ) from error
    if record.entry.number != number:
        raise Damaged(f"Row {number} holds entry {record.entry.number}. `phasekeeper verify` says more.")
    return record


class History:
    """Holds the fight's latest aggregate, and is the `Past` for rules and projections."""

    def __init__(self, name: str, stream: Stream) -> None:
        self.name = name
        self.stream = stream
        self._records: OrderedDict[int, Record] = OrderedDict()
        self._fights: OrderedDict[int, Fight] = OrderedDict()
        last = stream.last_row()
        if last is None:
            raise Damaged(f"The store lists {name}, but holds none of its entries.")
        self.head = read_row(last).hash
        self.fight = self._load(last.originator_version)

    def record(self, number: int) -> Record:
        if number not in self._records:
            first = number - (number - 1) % PAGE
            for row in self.stream.rows(first, first + PAGE - 1):
                _remember(self._records, row.originator_version, read_row(row))
        try:
            return self._records[number]
        except KeyError:
            raise Damaged(f"Entry {number} is missing from the store. `phasekeeper verify` says more.") from None

    def entry(self, number: int) -> Entry:
        return self.record(number).entry

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Streams, so a long log is never in memory at once."""
        return (read_row(row).entry for row in self.stream.rows(first, last or self.fight.version))

    def checkpoint(self, number: int) -> Fight | None:
        return self._fights.get(number) or self.stream.snapshot(number)

    def at(self, number: int) -> Fight:
        """The fight as it stood just after an entry."""
        if number in self._fights:
            return self._fights[number]
        if number - 1 in self._fights:
            return self._advance(self._fights[number - 1], self.entry(number))
        stream = self.stream.holding(number)

        def project(fight: Fight | None, rows: Iterable[Row | Snapshot]) -> Fight:
            for row in rows:
                if isinstance(row, Snapshot):
                    fight = _remember(self._fights, row.originator_version, row.fight)
                else:
                    record = _remember(self._records, row.originator_version, read_row(row))
                    start = self.at(stream.forked_at) if fight is None and stream.parent else fight
                    fight = self._advance(start, record.entry)
            if fight is None or fight.version != number:
                raise Damaged(f"Entry {number} is missing from the store. `phasekeeper verify` says more.")
            return fight

        with stream.database.guarded():
            stream.database.app.repository.get(stream.id, version=number, projector_func=project)  # type: ignore[type-var]
        return self._fights[number]

    def rebuild(self, last: int | None = None) -> Replay:
        """Fold every entry from the first, using no snapshot."""
        replay = Replay(self.entry)
        try:
            for entry in self.entries(1, last):
                replay.feed(entry)
        except Impossible as error:
            raise Damaged(f"The log is damaged: {error}. `phasekeeper verify` says more.") from error
        return replay

    def refresh(self) -> bool:
        """Take in what other processes have added, and say whether there was any."""
        before = self.fight.version
        for row in self.stream.rows(before + 1):
            record = read_row(row)
            self._take(record, self._advance(self.fight, record.entry))
        return self.fight.version != before

    def append(self, entry: Entry) -> None:
        """Returns once the entry is durable. Raises `Conflict` if another writer got there first."""
        row = Row(self.stream.id, entry.number, ENTRY, seal(entry, self.head))
        # Read back before it is saved: a row that cannot be decoded and applied would ruin the fight.
        record = read_row(row)
        fight = advance(self.fight, record.entry, self)
        with self.stream.database.guarded():
            self.stream.database.app.save(row)
        self._take(record, fight)
        if entry.number % CHECKPOINT_EVERY == 0:
            self.stream.keep_snapshots([fight])

    def _load(self, version: int) -> Fight:
        snapshot = self.stream.snapshot(version)
        if version - (snapshot.version if snapshot else 0) < CHECKPOINT_EVERY:
            return self.at(version)
        if snapshot is None:
            self.stream.keep_snapshots(self.rebuild(version).checkpoints)
        fight = self.at(version)
        self.stream.keep_snapshots([fight])
        return fight

    def _advance(self, fight: Fight | None, entry: Entry) -> Fight:
        try:
            return _remember(self._fights, entry.number, advance(fight, entry, self))
        except Impossible as error:
            raise Damaged(f"The log is damaged: {error}. `phasekeeper verify` says more.") from error

    def _take(self, record: Record, fight: Fight) -> None:
        self.head = _remember(self._records, fight.version, record).hash
        self.fight = _remember(self._fights, fight.version, fight)


def _remember(cache: OrderedDict[int, T], number: int, value: T) -> T:
    cache[number] = value
    cache.move_to_end(number)
    if len(cache) > KEPT:
        cache.popitem(last=False)
    return value
