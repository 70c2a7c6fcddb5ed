"""A store in a SQLite file. The pragmas here mark the file and make it durable."""

import os
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path, PurePath
from typing import ClassVar
from urllib.parse import quote

from eventsourcing.persistence import ConnectionUnavailableError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
)

from phasekeeper.store.application import ENTRY, STREAMING_PAGE, Fights, StoredRow, StoredRows, settings
from phasekeeper.store.database import LOCK_TIMEOUT, Absent, Database

APPLICATION_ID = int.from_bytes(b"PhKp")  # in the file's header, where SQLite keeps room for it

# A row that was edited by hand may hold text, or nothing. The usual topic comes as NULL, to spare a string a row.
_PAGE = (
    f"SELECT originator_version, nullif(coalesce(topic, ''), '{ENTRY}'), coalesce(CAST(state AS BLOB), x'') "
    "FROM stored_events WHERE originator_id = ? AND originator_version > ? AND originator_version <= ? "
    f"ORDER BY originator_version LIMIT {STREAMING_PAGE}"
)
_ANOTHER = "Name another file with --db."
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_LOCKED = "is locked by another program. Close that program or let it finish, then try again."
_ADVICE = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space, then try again.",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing. Free some space or check the disk, then try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Make the file and its folder writable, or play on a copy with --db.",
    sqlite3.SQLITE_CANTOPEN: (
        f"cannot be opened. Check that you may use the file and its folder, and any -wal and -shm file. {_ANOTHER}"
    ),
    sqlite3.SQLITE_NOTADB: f"is not a database. {_ANOTHER} A .jsonl log is read with `phasekeeper import`.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Put a backup in its place, or import an exported log into a new store.",
}


class _Pool(SQLiteConnectionPool):
    def __init__(self, uri: str, *, read_only: bool) -> None:
        super().__init__(db_name=uri, lock_timeout=LOCK_TIMEOUT)
        self.read_only = read_only
        self.is_journal_mode_wal = read_only  # or else the library would switch the file to it

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        cursor = connection.cursor()
        # Some builds flush only at checkpoints, and macOS only as far as the drive's cache.
        cursor.execute("PRAGMA synchronous = FULL")
        cursor.execute("PRAGMA fullfsync = ON")
        # Unlike mode=ro, this leaves no side files behind when a watcher is the last to close.
        cursor.execute(f"PRAGMA query_only = {self.read_only}")
        return connection


class _Rows(StoredRows):
    recorder: SQLiteApplicationRecorder

    def page(self, stream: str, after: int, last: int | None) -> Sequence[StoredRow]:
        """The library's own query wraps each row twice, which takes as long as reading and decoding it."""
        with self.recorder.datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor().sqlite_cursor
            cursor.row_factory = None
            rows = cursor.execute(_PAGE, (stream, after, sys.maxsize if last is None else last)).fetchall()
        return [StoredRow(stream, number, ENTRY if topic is None else topic, state) for number, topic, state in rows]


class _Recorder(SQLiteAggregateRecorder):
    def construct_create_table_statements(self) -> list[str]:
        """Without row ids, SQLite reads each whole snapshot that it passes as it looks for one."""
        return [each.removesuffix("WITHOUT ROWID") for each in super().construct_create_table_statements()]


class _Factory(SQLiteFactory):
    aggregate_recorder_class = _Recorder


class _Fights(Fights):
    name = Fights.name

    def construct_event_store(self) -> StoredRows:
        return _Rows(self.mapper, self.recorder)


class SQLite(Database):
    errors: ClassVar[tuple[type[Exception], ...]] = (*Database.errors, sqlite3.Error)

    def __init__(self, path: Path, *, read_only: bool, create: bool) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self.files = [self._real, *(Path(f"{self._real}-{side}") for side in ("wal", "shm"))]
        self._identity: os.stat_result | None = None
        self._frozen: object = None  # how the files stood, if the store was opened as one that never changes
        super().__init__(str(path), read_only=read_only, create=create)

    def save(self, rows: Sequence[StoredRow]) -> None:
        # SQLite would go on writing to a file that has no name any more, and all of that would be lost.
        try:
            in_place = self._identity is None or os.path.samestat(self._identity, self._real.stat())
        except OSError:
            in_place = False
        if not in_place:
            raise self.failure("has been moved, replaced or deleted. Put it back, or open the fight again.")
        super().save(rows)

    def _is_stale(self, *, writing: bool) -> bool:
        return self.absent or (self._frozen is not None and (writing or self._frozen != self._stamp()))

    def _stamp(self) -> object:
        return [(status.st_mtime_ns, status.st_size) for each in self.files[:2] if (status := _status(each))]

    def _open(self, *, create: bool) -> Fights:
        if self.path.is_dir():
            raise self.failure(f"is a folder. Name a file, such as {self.path / 'fights.db'}.")
        if not self.path.exists():
            if self._identity:
                raise self.failure("has been moved or deleted. Put it back, or open the fight again.")
            if not create:
                raise Absent
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.is_file() or self.path.stat().st_size == 1:  # SQLite would write over a single byte
            raise self.failure(_ADVICE[sqlite3.SQLITE_NOTADB])
        deadline = time.monotonic() + LOCK_TIMEOUT
        while True:
            try:
                return self._connect(create=create)
            except self.errors as error:
                log = _status(self.files[1])
                if _code(error) in _NO_ROOM and not (log and log.st_size) and self._may_freeze(create=create):
                    return self._connect(create=False, no_room=True)
                # Two processes that create one file can find it locked without waiting for each other.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _may_freeze(self, *, create: bool) -> bool:
        """A writer that comes back for a writable store must hear why there is none."""
        status = _status(self._real)
        return bool(status and status.st_size) and not (create and self._frozen is not None)

    def _connect(self, *, create: bool, no_room: bool = False) -> Fights:
        real, stamp = self._real, self._stamp()
        in_use = self.files[1].exists() and not no_room
        protected = real.exists() and not (os.access(real, os.W_OK) and os.access(real.parent, os.W_OK))
        # Where SQLite cannot make its side files, it can read a store only as one that never changes.
        frozen = no_room or (protected and not in_use)
        uri = uri_of(real, "immutable=1" if frozen else "mode=rwc" if create else "mode=rw")
        # Closing a writable connection would fold another program's side file into its database.
        self._claim(uri, look=uri_of(real, "mode=ro") if in_use and real.exists() else uri, create=create)
        writable = not (self.read_only or protected or frozen)
        factory = _Factory(settings(SQLITE_DBNAME=uri, CREATE_TABLE=str(writable)))
        factory.datastore.pool = _Pool(uri, read_only=not writable)
        try:
            app = _Fights(factory)
        except BaseException:
            factory.close()
            raise
        self._identity, self._frozen = self._identity or real.stat(), stamp if frozen else None
        return app

    def _claim(self, uri: str, *, look: str, create: bool) -> None:
        """Mark an empty file as ours, and refuse one that is another program's."""
        with closing(sqlite3.connect(look, uri=True, timeout=LOCK_TIMEOUT)) as file:
            # In this order, since whoever creates a store marks it before making its tables.
            used, owner = (
                file.execute(f"PRAGMA {name}").fetchone()[0] for name in ("schema_version", "application_id")
            )
        if owner == APPLICATION_ID:
            return
        if owner or used:
            raise self.failure(f"is another program's database. {_ANOTHER}")
        if not create:
            raise Absent
        with closing(sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT)) as file:
            file.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def _explain(self, error: Exception) -> str:
        if isinstance(error, ConnectionUnavailableError):
            return _LOCKED
        if isinstance(error, OSError):
            return f"cannot be opened: {error.strerror or error}. {_ANOTHER}"
        return _ADVICE.get(_code(error)) or super()._explain(error)


def uri_of(path: PurePath, query: str) -> str:
    """SQLite wants a network share's host in the path, where `Path.as_uri` does not put it."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?{query}"


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def _code(error: BaseException) -> int:
    """SQLite's primary result code, from its own error or from the library's wrapping of it."""
    cause = error.__cause__ if isinstance(error, PersistenceError) else error
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF
