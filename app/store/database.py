"""Connecting to a database, and saying plainly what went wrong with it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError

from phasekeeper.domain.rulebook import STORE, Refusal
from phasekeeper.store.application import Fights

MEMORY = ":memory:"


class StoreFailure(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(STORE, message)


class Conflict(StoreFailure):
    def __init__(self) -> None:
        super().__init__("Someone else wrote at the same moment. Look at the log, then give the command again.")


def default_location() -> Path:
    from platformdirs import user_data_path

    return user_data_path("phasekeeper", appauthor=False) / "fights.db"


class Database:
    def __init__(self, location: str | Path) -> None:
        self.name = str(location)
        with self.guarded():
            self.app = Fights() if location == MEMORY else _open_sqlite(Path(location).expanduser())

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except (PersistenceError, sqlite3.Error, OSError) as error:
            raise StoreFailure(f"The store {self.name} cannot be used: {error}. Nothing was changed.") from error


def _open_sqlite(path: Path) -> Fights:
    path.parent.mkdir(parents=True, exist_ok=True)
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path.resolve().as_uri()}
    for _ in range(20):
        try:
            return Fights(env)
        except (sqlite3.OperationalError, PersistenceError) as error:
            # Two processes that create one file can find it locked without waiting for each other.
            if "locked" not in str(error):
                raise
            time.sleep(0.05)
    return Fights(env)
