"""The lossless .jsonl log: one record a line, then a last line with their count and the head hash."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.replay import Replay
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.store.history import History
from phasekeeper.store.records import (
    GENESIS,
    Damaged,
    decode_envelope,
    decode_record,
    format_of,
    link,
    require_format,
)


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    count: int
    head: str


class Reading(Struct):
    """As much of a log as is sound, and what is wrong with the rest."""

    records: list[bytes]
    replay: Replay
    fault: Damaged | None = None


def lines_of(history: History) -> Iterator[bytes]:
    for row in history.stream.rows(1, history.fight.version):
        yield row.state + b"\n"
    yield msgspec.json.encode(Ending(history.fight.version, history.head)) + b"\n"


def read_log(path: Path) -> Reading:
    records: list[bytes] = []
    reading = Reading(records, Replay(lambda number: decode_record(records[number - 1]).entry))
    head, number = GENESIS, 0
    try:
        with path.open("rb") as file:
            for raw in file:
                number += 1
                line = raw.removeprefix(b"\xef\xbb\xbf").strip()
                if not line:
                    continue
                if line.startswith(b'{"count"'):
                    if msgspec.json.decode(line, type=Ending) != Ending(len(records), head) or file.read().strip():
                        raise Impossible("the count or the head hash does not match the entries")
                    return reading
                if not records:
                    require_format(format_of(line))
                envelope = decode_envelope(line)
                if envelope.hash != link(head, envelope.entry):
                    raise Impossible("its hash does not match")
                reading.replay.feed(decode_record(line).entry)
                head = envelope.hash
                records.append(line)
        reading.fault = Damaged(f"{path.name} is cut off after line {number}: its closing line is missing.")
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except (Impossible, msgspec.DecodeError, UnicodeError) as error:
        reading.fault = Damaged(f"{path.name}, line {number}, is damaged: {error}.")
    return reading
