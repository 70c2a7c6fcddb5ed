"""What the store is measured against: bare SQLite, and the eventsourcing library as it comes."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from phasekeeper.store.records import record_decoder

_ENTRIES = "SELECT state FROM stored_events WHERE originator_id = ? ORDER BY originator_version"


def read_and_decode(path: Path, stream: str, rules: str) -> None:
    decode = record_decoder(rules)
    with closing(sqlite3.connect(path)) as database:
        for (state,) in database.execute(_ENTRIES, [stream]):
            decode(state)


def bare_table(path: Path) -> sqlite3.Connection:
    """As durable as the store, with no index. Each statement is a transaction."""
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE log (state BLOB)"
    )
    return database


def commit(database: sqlite3.Connection, state: bytes) -> None:
    database.execute("INSERT INTO log VALUES (?)", [state])


class StockFight(Aggregate):
    """One event for each entry. It is spared the work of applying them."""

    @event("Recorded")
    def record(self, entry: dict[str, Any]) -> None:
        self.last = entry


def stock_rebuild(source: Path, stream: str, path: Path) -> Callable[[], object]:
    """Store the same entries the stock way, and return what loads them."""
    app: Application[Any] = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    fight = StockFight()
    with closing(sqlite3.connect(source)) as database:
        for (state,) in database.execute(_ENTRIES, [stream]):
            fight.record(json.loads(state))
            if fight.version % 1000 == 0:
                app.save(fight)
    app.save(fight)
    return lambda: app.repository.get(fight.id)
