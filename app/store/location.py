"""From what the user names as the store to a database of the right kind."""

import os
import re
from pathlib import Path

from eventsourcing.popo import POPOFactory

from phasekeeper.store.application import Fights, settings
from phasekeeper.store.database import Database, StoreFailure
from phasekeeper.store.sqlite import SQLite

MEMORY = ":memory:"


class Memory(Database):
    def _open(self) -> Fights:
        return Fights(POPOFactory(settings()))


def default_location() -> Path:
    from platformdirs import user_data_path

    return user_data_path("phasekeeper", appauthor=False) / "fights.db"


def connect(location: str | Path | None = None, *, read_only: bool = False) -> Database:
    named = str(location or os.environ.get("PHASEKEEPER_DB") or default_location())
    if named == MEMORY:
        return Memory(MEMORY, read_only=read_only)
    if url := re.fullmatch(r"\s*postgres(?:ql)?(://.*?)\s*", named, re.IGNORECASE | re.DOTALL):
        return _postgres(f"postgresql{url[1]}", read_only=read_only)
    if re.search(r"^\s*[\w+:]{2,}:/|password=|\x00", named):
        # Not repeated, as it may hold a password, and not taken for the name of a file.
        raise StoreFailure("The store must be the path of a file, or a URL that begins postgresql://.")
    return SQLite(Path(os.path.expanduser(named)), read_only=read_only)  # noqa: PTH111 (Path's raises on ~nobody)


def _postgres(url: str, *, read_only: bool) -> Database:
    try:
        from phasekeeper.store.postgres import Postgres
    except ImportError as error:
        raise StoreFailure(
            "PostgreSQL needs the `postgres` extra. In Phasekeeper's folder, run: pip install '.[postgres]'"
        ) from error
    return Postgres(url, read_only=read_only)
