"""From what the user names as the store to a database of the right kind."""

import os
import re
from pathlib import Path

from eventsourcing.popo import POPOFactory

from phasekeeper.store.application import Fights, settings
from phasekeeper.store.database import Database, StoreFailure
from phasekeeper.store.sqlite import SQLite

MEMORY = ":memory:"

_OTHER_URL = re.compile(r"^\s*[\w+:]{2,}:/|password\s*=|\x00")
_LIBPQ = re.compile(r"\s*(host|hostaddr|port|dbname|user|service|passfile|options|ssl\w+)\s*=", re.IGNORECASE)


class Memory(Database):
    def _open(self, *, create: bool) -> Fights:
        return Fights(POPOFactory(settings()))


def default_location() -> Path:
    from platformdirs import user_data_path

    return user_data_path("phasekeeper", appauthor=False) / "fights.db"


def connect(location: str | Path | None = None, *, read_only: bool = False, create: bool = True) -> Database:
    named = str(location or os.environ.get("PHASEKEEPER_DB") or default_location())
    if named == MEMORY:
        return Memory(MEMORY, read_only=read_only)
    if url := re.fullmatch(r"\s*postgres(?:ql)?(://.*?)\s*", named, re.IGNORECASE | re.DOTALL):
        return _postgres(f"postgresql{url[1]}", read_only=read_only, create=create)
    if _OTHER_URL.search(named) or (_LIBPQ.match(named) and not os.path.isfile(named)):  # noqa: PTH113
        # Not repeated, as it may hold a password, and not taken for the name of a file.
        raise StoreFailure(
            "The store must be the path of a file, or a URL such as postgresql://USER@HOST/DATABASE. "
            "A connection string in any other form is not read."
        )
    path = Path(os.path.expanduser(named))  # noqa: PTH111 (Path's raises on ~nobody)
    return SQLite(path, read_only=read_only, create=create)


def _postgres(url: str, *, read_only: bool, create: bool) -> Database:
    try:
        from phasekeeper.store.postgres import Postgres
    except ImportError as error:
        raise StoreFailure(
            "PostgreSQL needs the `postgres` extra. In Phasekeeper's folder, run: pip install '.[postgres]'"
        ) from error
    return Postgres(url, read_only=read_only, create=create)
