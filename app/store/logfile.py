"""The lossless .jsonl log: one record a line, then a last line with their count and the head hash."""

import codecs
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.timeline import Fight
from phasekeeper.progress import Progress
from phasekeeper.store.chain import Chain, Ending, LogFault, LogLine
from phasekeeper.store.history import History
from phasekeeper.store.records import GENESIS, UNDECODABLE, decode_envelope, link
from phasekeeper.store.room import LONGEST_LINE


class Reading(Struct):
    """As much of a log as is sound, and what is wrong with the rest."""

    records: list[bytes]
    rules: str
    snapshots: list[Fight]
    fault: LogFault | None = None


def lines_of(history: History) -> Iterator[bytes]:
    for row in history.stream.rows(1, history.fight.version):
        yield row.state + b"\n"
    yield msgspec.json.encode(Ending(history.fight.version, history.head)) + b"\n"


def first_break(history: History) -> int | None:
    """The first stored entry that is missing or does not match its hash."""
    head, number = GENESIS, 0
    for number, row in enumerate(history.stream.rows(1, history.fight.version), 1):
        try:
            record = decode_envelope(row.state)
        except UNDECODABLE:
            return number
        if record.hash != (head := link(head, record.entry)):
            return number
    return None if number == history.fight.version else number + 1


class LogFile:
    """Forgives what mail and editors do to a text file: a byte order mark, line endings and blank lines."""

    has_ending = True

    def __init__(self, file: BinaryIO, name: str, progress: Progress | None) -> None:
        self.name = name
        self._file = file
        self._progress = progress
        self._size = os.fstat(file.fileno()).st_size

    def lines(self) -> Iterator[LogLine]:
        place = number = 0
        while raw := self._file.readline(LONGEST_LINE + 1):
            number += 1
            if number == 1 and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise LogFault("edited", f"{self.name} was saved again as UTF-16. Save it as UTF-8.", 1, 1)
            if len(raw) > LONGEST_LINE:
                raise LogFault(
                    "unreadable", f"{self.name}, line {number}: it is over {LONGEST_LINE >> 20} MB.", None, number
                )
            if data := _trimmed(raw):
                yield LogLine(data, place, number)
            place += len(raw)
            if self._progress:
                self._progress(place, self._size)

    def again(self, place: int) -> bytes:
        reached = self._file.tell()
        self._file.seek(place)
        raw = self._file.readline(LONGEST_LINE)
        self._file.seek(reached)
        return _trimmed(raw)


def _trimmed(raw: bytes) -> bytes:
    return raw.removeprefix(codecs.BOM_UTF8).strip()


@contextmanager
def opened(path: Path, progress: Progress | None = None) -> Iterator[LogFile]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{path} is not a file. Name a .jsonl log.")
        with path.open("rb") as file:
            yield LogFile(file, path.name, progress)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error


def read_log(path: Path, progress: Progress | None = None) -> Reading:
    """Checks the chain and that each entry fits, but decides nothing: a log of older rules must still open."""
    records: list[bytes] = []
    fault = None
    with opened(path, progress) as file:
        chain = Chain(file)
        try:
            for record in chain.follow():
                records.append(record)
        except LogFault as found:
            fault = found
    # The replay may have taken in the entry that then proved unsound.
    snapshots = [fight for fight in chain.replay.checkpoints if fight.version <= len(records)]
    return Reading(records, chain.rules, snapshots, fault)
