"""A store on a PostgreSQL server. Imported only when one is asked for: it is slow to load, and needs an extra."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, ClassVar

import psycopg
from eventsourcing.persistence import IntegrityError, OperationalError, StoredEvent
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
)
from eventsourcing.utils import retry
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.sql import Identifier
from psycopg.types.composite import CompositeInfo, register_composite

from phasekeeper.store.application import Fights, StoredRow, settings
from phasekeeper.store.database import LOCK_TIMEOUT, Absent, Conflict, Database, StoreFailure, Unconfirmed

# A server that falls silent is given up within about 15 seconds. The URL may say otherwise.
_PATIENCE = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 3, "tcp_user_timeout": 15_000}

_ADVICE: dict[type[Exception], str] = {
    errors.LockNotAvailable: "is locked by another program. Let that program finish, then try again.",
    errors.DiskFull: "is on a full disk. Free some space on the server, then try again.",
    errors.ReadOnlySqlTransaction: "is read-only. Name a server that accepts writes.",
}
_LOST_A_RACE = (IntegrityError, errors.DuplicateTable, errors.DuplicateObject, errors.InternalError_)

# Behind a pooler such as PgBouncer the session is shared with strangers, so these are set only if it is our own.
_SESSION = (
    "SELECT set_config('lock_timeout', %s, false), set_config('default_transaction_read_only', %s, false) "
    "WHERE pg_backend_pid() = %s"
)
_WRITING = (
    "SELECT set_config('lock_timeout', %s, true), set_config('synchronous_commit', 'on', true), "
    "set_config('idle_in_transaction_session_timeout', '30s', true)"
)
# Where the tables are, or else where they are to go. Release 1 made them in `public`, whatever the search path.
_SCHEMA = """
SELECT coalesce((
    SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = 'phasekeeper_events' AND nspname = ANY (current_schemas(false) || 'public'::name)
    AND has_table_privilege(pg_class.oid, 'SELECT')
    ORDER BY array_position(current_schemas(false), nspname) LIMIT 1
), current_schema(), '') AS name
"""


class _Datastore(PostgresDatastore):
    """One connection, made when it is needed.

    The stock pool connects in the background: it hides why it cannot, and is slow to see that it can again.
    """

    def __init__(self, parameters: dict[str, Any], *, read_only: bool) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self._read_only = "on" if read_only else None
        self.drops = 0
        self._parameters = parameters
        self._connection: psycopg.Connection[DictRow] | None = None
        self._turn = RLock()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        with self._turn:
            if self._connection is None or self._connection.closed:
                self._connection = self._connect()
            try:
                yield self._connection
            except psycopg.IntegrityError as error:
                raise IntegrityError(str(error)) from error
            except psycopg.Error as error:
                if not self._connection.closed:
                    raise
                # The library tries again after an error of its own kind, and only a drop is worth that.
                self.drops += 1
                raise OperationalError(str(error)) from error

    def _connect(self) -> psycopg.Connection[DictRow]:
        # A pooler may give each statement another session, in which nothing has been prepared.
        connection = psycopg.connect(autocommit=True, row_factory=dict_row, prepare_threshold=None, **self._parameters)
        try:
            connection.execute(_SESSION, (f"{LOCK_TIMEOUT}s", self._read_only, connection.info.backend_pid))
        except psycopg.Error:
            connection.close()
            raise
        for adapter in self.psycopg_type_adapters.values():
            register_composite(adapter, connection)
        return connection

    def register_type_adapters(self) -> None:
        """The library's does not quote the schema's name."""
        for name in self.db_type_names - self.psycopg_type_adapters.keys():
            with self.get_connection() as connection:
                if info := CompositeInfo.fetch(connection, Identifier(self.schema, name)):
                    register_composite(info, connection)
                    self.psycopg_type_adapters[name], self.psycopg_python_types[name] = info, info.python_type

    def close(self) -> None:
        if self._connection:
            self._connection.close()


class _Recorder(PostgresApplicationRecorder):
    @retry(OperationalError, max_attempts=10, wait=0.2)
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """The library would lock the table to keep an order that we never read, and that takes the right to UPDATE."""
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(_WRITING, [f"{LOCK_TIMEOUT}s"])
            PostgresAggregateRecorder._insert_stored_events(self, cursor, stored_events)


class _Factory(PostgresFactory):
    application_recorder_class = _Recorder


class Postgres(Database):
    errors: ClassVar[tuple[type[Exception], ...]] = (*Database.errors, psycopg.Error)

    def __init__(self, url: str, *, read_only: bool, create: bool) -> None:
        given = _parameters(url)
        # From a SQL_ASCII database, text would otherwise come as bytes.
        self._datastore = _Datastore(_PATIENCE | given | {"client_encoding": "UTF8"}, read_only=read_only)
        user, host, port, database = (given.get(key, "") for key in ("user", "host", "port", "dbname"))
        try:
            super().__init__(
                f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{database}",
                read_only=read_only,
                create=create,
            )
        except BaseException:
            self._datastore.close()
            raise

    def _open(self, *, create: bool) -> Fights:
        with self._datastore.cursor() as cursor:
            (found,) = cursor.execute(_SCHEMA)
        if not (found["name"] or create):
            raise Absent
        if not found["name"]:
            raise self.failure("has no schema to make its tables in. Create the one that `search_path` names.")
        self._datastore.schema = found["name"]
        # Tables are made only if they are missing, since that takes locks and rights that playing does not.
        for tries_left in reversed(range(10)):
            try:
                return self._existing()
            except errors.UndefinedTable:
                if not create:
                    raise Absent from None
                if not tries_left:
                    raise
            try:
                self._application(create=True)
            except _LOST_A_RACE:
                time.sleep(0.05)
        raise AssertionError("unreachable")

    def _existing(self) -> Fights:
        app = self._application(create=False)
        app.events.one("", 1)
        next(app.snapshots.get(""), None)
        self._datastore.register_type_adapters()  # in case another process made the tables a moment ago
        return app

    def _application(self, *, create: bool) -> Fights:
        unused = {f"POSTGRES_{key}": "" for key in ("DBNAME", "HOST", "USER", "PASSWORD")}
        factory = _Factory(settings(CREATE_TABLE=str(create), **unused))
        factory.datastore = self._datastore
        return Fights(factory)

    def save(self, rows: Sequence[StoredRow]) -> None:
        drops = self._datastore.drops
        try:
            super().save(rows)
        except StoreFailure as failure:
            if self._datastore.drops == drops:
                raise
            # The rows were sent again after a drop. If their place was taken, it may be by the first sending.
            if not isinstance(failure, Conflict):
                raise Unconfirmed(self.name, rows[0]) from failure
            if not self._holds(rows[0]):
                raise

    def close(self) -> None:
        super().close()
        self._datastore.close()

    def _holds(self, row: StoredRow) -> bool:
        try:
            return self.app.events.one(row.originator_id, row.originator_version) == row
        except self.errors as error:
            raise Unconfirmed(self.name, row) from error

    def _explain(self, error: Exception) -> str:
        if advice := _ADVICE.get(type(error)):
            return advice
        reason = str(error).strip().partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
        if isinstance(error, errors.InsufficientPrivilege):
            return (
                f"does not let this role in ({reason}). Play needs SELECT and INSERT on the two tables and USAGE on "
                "their sequence, and the first fight needs CREATE on a schema. Ask whoever runs the server."
            )
        if isinstance(error, OperationalError | psycopg.OperationalError):
            return f"cannot be reached ({reason}). Check the server, the network and the URL, then try again."
        return f"cannot be used ({reason}). Ask whoever runs the server."


def _parameters(url: str) -> dict[str, Any]:
    """No part of a URL that is hard to read is ever shown, since any part of it might be the password."""
    unreadable = StoreFailure(
        "The PostgreSQL URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with %40 for @, %2F for /, %3F for ? and %25 for % in a name or a password."
    )
    # A second @ is safe only among the parameters, after a database's name.
    if not re.fullmatch(r"[a-z]+://([^@/?]*@)?([^@]*|[^@/?]*/[^@?]*\?.*)", url):
        raise unreadable
    try:
        parameters = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise unreadable from None
    if not re.fullmatch(r"[0-9,]*", str(parameters.get("port", ""))):
        raise unreadable
    return parameters
