"""A fight's rows and snapshots. A fork has its own only after `forked_at`, and reads its parent's before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from phasekeeper.domain.timeline import Fight
from phasekeeper.store.application import EXPORT, Snapshot, StoredRow
from phasekeeper.store.database import Database, StoreFailure


class Stream:
    def __init__(
        self, database: Database, id: str, rules: str = "", parent: "Stream | None" = None, forked_at: int = 0
    ) -> None:
        self.database = database
        self.id = id
        self.rules = rules
        self.parent = parent
        self.forked_at = forked_at
        self.depth: int = parent.depth + 1 if parent else 0

    def holding(self, number: int) -> "Stream":
        stream = self
        while stream.parent and number <= stream.forked_at:
            stream = stream.parent
        return stream

    def rows(self, first: int = 1, last: int | None = None) -> Iterator[StoredRow]:
        """Rows in order, a page at a time."""
        return chain.from_iterable(self._pages(first, last))

    def _pages(self, first: int, last: int | None) -> Iterator[Sequence[StoredRow]]:
        stretches = [(self, last)]  # the newest first
        while (stream := stretches[-1][0]).parent and first <= stream.forked_at:
            last = stream.forked_at if last is None else min(last, stream.forked_at)
            stretches.append((stream.parent, last))
        for stream, last in reversed(stretches):
            after = max(first - 1, stream.forked_at)
            if last is None or after < last:
                with self.database.guarded():
                    yield from self.database.app.events.pages(stream.id, after, last)

    def last_row(self) -> StoredRow | None:
        with self.database.guarded():
            return next(self.database.app.events.get(self.id, desc=True, limit=1), None)

    def snapshot(self, number: int | None = None) -> Fight | None:
        """The latest sound one, up to an entry."""
        stream = self.holding(number) if number else self
        with self.database.guarded():
            while not (found := next(self.database.app.snapshots.get(stream.id, lte=number), None)) and stream.parent:
                number = stream.forked_at
                stream = stream.parent.holding(number)
        return found.fight if found else None

    def keep_snapshots(self, fights: Iterable[Fight]) -> StoreFailure | None:
        """They are a cache, so a failure is no loss: it is returned, not raised."""
        try:
            if snapshots := [Snapshot(self.holding(fight.version).id, fight.version, fight) for fight in fights]:
                self.database.cache(snapshots)
        except StoreFailure as failure:
            return failure
        return None

    def note_export(self, digest: str) -> None:
        """Kept with the snapshots, and as easily lost: an export that is not known again is merely not replaced."""
        with suppress(StoreFailure):
            if not self.has_exported(digest):
                self.database.note(StoredRow(f"{self.id}/export/{digest}", 1, EXPORT, b""))

    def has_exported(self, digest: str) -> bool:
        with self.database.guarded():
            return bool(self.database.app.snapshots.recorder.select_events(f"{self.id}/export/{digest}"))
