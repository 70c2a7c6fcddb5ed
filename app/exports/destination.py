"""Where an export goes. It replaces only an earlier export of the same fight that nobody has changed since."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.store.stream import Stream
from phasekeeper.writing import write_whole


def write_export(stream: Stream, path: Path, chunks: Iterable[bytes]) -> Path | None:
    """Returns the new name of any other file that was there."""
    if _is_store(stream, path):
        raise BadInput(f"{path} is a store or another database. An export is never written over one.")
    written = sha256()

    def hashed() -> Iterator[bytes]:
        for chunk in chunks:
            written.update(chunk)
            yield chunk

    def is_ours(earlier: Path) -> bool:
        with earlier.open("rb") as file:
            return stream.has_exported(file_digest(file, sha256).hexdigest())

    kept = write_whole(path, hashed(), is_ours)
    stream.note_export(written.hexdigest())
    return kept


def kept_as(kept: Path) -> str:
    return f"Another file had that name, and is kept as {kept}."


def _is_store(stream: Stream, path: Path) -> bool:
    # Our own comes first, and is not opened: closing any handle on it would drop SQLite's locks.
    for own in stream.database.files:
        with suppress(OSError):
            if os.path.realpath(path) == str(own) or path.samefile(own):
                return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(16) == b"SQLite format 3\0"
    return False
