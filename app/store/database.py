"""What every kind of database does for the store: keep rows durably, and say plainly what went wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.popo import POPOFactory

from phasekeeper.domain.rulebook import STORE, Refusal
from phasekeeper.store.application import Fights, Snapshot, StoredRow, settings

LOCK_TIMEOUT = 5  # seconds that a writer waits for another


class StoreFailure(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(STORE, message)


class Conflict(StoreFailure):
    def __init__(self) -> None:
        super().__init__("Someone else wrote at the same moment. Look at the log, then give the command again.")


class Unconfirmed(StoreFailure):
    """The one failure after which something may have changed: `row` may be stored, with all that came with it."""

    def __init__(self, store: str, row: StoredRow) -> None:
        super().__init__(
            f"The connection to {store} was lost before the server said whether this was stored. "
            "When the server is back, look at the log before you give the command again."
        )
        self.row = row


class Absent(Exception):
    """There is no store at that place yet."""


class Database:
    errors: ClassVar[tuple[type[Exception], ...]] = (PersistenceError, OSError)
    app: Fights
    files: Sequence[Path] = ()  # that hold it

    def __init__(self, name: str, *, read_only: bool, create: bool = True) -> None:
        """Without `create`, a store that is not there reads as empty, and is made when something is first saved."""
        self.name = name  # for messages, so never with a password
        self.read_only = read_only
        self.absent = False
        self._closed = False
        with self._explained():
            self._reopen(create=create and not read_only)
        if read_only and self.absent:
            raise self.absence()

    def _open(self, *, create: bool) -> Fights:
        """Raises `Absent` if there is none and it may not `create` one."""
        raise NotImplementedError

    def _reopen(self, *, create: bool = False) -> None:
        try:
            self.app, self.absent = self._open(create=create), False
        except Absent:
            self.app, self.absent = Fights(POPOFactory(settings())), True

    def _is_stale(self, *, writing: bool) -> bool:
        """Whether it must be opened again to see what is there now."""
        return self.absent

    def _explain(self, error: Exception) -> str:
        """What is wrong and what to do about it, to follow "The store NAME"."""
        return f"cannot be used: {error}."

    @contextmanager
    def guarded(self, *, writing: bool = False) -> Iterator[None]:
        """Every use of `app` goes in this."""
        if self._closed:
            raise self.failure("has been closed. Open it again.")
        if writing and self.read_only:
            raise self.failure("is open for reading only.")
        with self._explained():
            if self._is_stale(writing=writing):
                self._reopen(create=writing)
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn the database's errors into refusals."""
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except self.errors as error:
            raise self.failure(self._explain(error)) from error

    def failure(self, trouble: str) -> StoreFailure:
        return StoreFailure(f"The store {self.name} {trouble} Nothing was changed.")

    def absence(self) -> StoreFailure:
        return StoreFailure(
            f"The store {self.name} does not exist yet. Check --db and PHASEKEEPER_DB, "
            "or create a fight with `phasekeeper new`."
        )

    def save(self, rows: Sequence[StoredRow]) -> None:
        """All of them durably, or none. Raises `Conflict` if a place is taken."""
        with self.guarded(writing=True):
            self.app.save(*rows)

    def cache(self, snapshots: Sequence[Snapshot]) -> None:
        with self.guarded(writing=True):
            self.app.snapshots.put(snapshots)

    def note(self, row: StoredRow) -> None:
        """Put a row beside the snapshots."""
        with self.guarded(writing=True):
            self.app.snapshots.recorder.insert_events([self.app.mapper.to_stored_event(row)])

    def close(self) -> None:
        self._closed = True
        self.app.close()
