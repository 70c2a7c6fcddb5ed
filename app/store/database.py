"""What every kind of database does for the store: keep rows durably, and say plainly what went wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from eventsourcing.persistence import IntegrityError, PersistenceError

from phasekeeper.domain.rulebook import STORE, Refusal
from phasekeeper.store.application import Fights, Snapshot, StoredRow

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


class Database:
    errors: ClassVar[tuple[type[Exception], ...]] = (PersistenceError, OSError)
    app: Fights

    def __init__(self, name: str, *, read_only: bool) -> None:
        self.name = name  # for messages, so never with a password
        self.read_only = read_only
        self._closed = False
        with self.guarded():
            self.app = self._open()

    def _open(self) -> Fights:
        raise NotImplementedError

    def _explain(self, error: Exception) -> str:
        """What is wrong and what to do about it, to follow "The store NAME"."""
        return f"cannot be used: {error}."

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn the database's errors into refusals."""
        if self._closed:
            raise self.failure("has been closed. Open it again.")
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except self.errors as error:
            raise self.failure(self._explain(error)) from error

    def failure(self, trouble: str) -> StoreFailure:
        return StoreFailure(f"The store {self.name} {trouble} Nothing was changed.")

    def save(self, rows: Sequence[StoredRow]) -> None:
        """All of them durably, or none. Raises `Conflict` if a place is taken."""
        self._require_writable()
        with self.guarded():
            self.app.save(*rows)

    def cache(self, snapshots: Sequence[Snapshot]) -> None:
        self._require_writable()
        with self.guarded():
            self.app.snapshots.put(snapshots)

    def close(self) -> None:
        self._closed = True
        self.app.close()

    def _require_writable(self) -> None:
        if self.read_only:
            raise self.failure("is open for reading only.")
