"""An entry with its hash: the bytes of a stored row, and of a line in an exported log."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Generic

import msgspec
from msgspec import Raw, Struct

from phasekeeper.domain.entries import FORMAT, Entry
from phasekeeper.domain.games import RULESETS, of_games
from phasekeeper.domain.messages import GameCommand, GameEvent
from phasekeeper.domain.rulebook import LOG, Refusal
from phasekeeper.projections.games import VIEWS

GENESIS = "0" * 64
UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError, OverflowError)  # what a damaged record can raise


class Record(Struct, Generic[GameCommand, GameEvent], frozen=True, forbid_unknown_fields=True):
    hash: str
    entry: Entry[GameCommand, GameEvent]


class Envelope(Struct, frozen=True, forbid_unknown_fields=True):
    """A record whose entry is still the bytes that were hashed."""

    hash: str
    entry: Raw


class Opening(Struct):
    """What a log's first entry says about how to read the rest."""

    format: int = FORMAT
    rules: str = ""


class Damaged(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(LOG, message)


_encode = msgspec.json.Encoder().encode
decode_envelope = msgspec.json.Decoder(Envelope).decode


@cache
def record_decoder(rules: str) -> Callable[[bytes], Record]:
    """A damaged log or listing may name no known game. It is read as any, so that the real fault can be told."""
    games = [rules] if rules in RULESETS else list(RULESETS)
    for each in games:
        VIEWS[each]  # enters its sentences, since whoever reads entries may tell them
    return msgspec.json.Decoder(of_games(Record, *games)).decode


def link(previous: str, entry: bytes | Raw) -> str:
    return sha256(previous.encode() + bytes(entry)).hexdigest()


def seal(entry: Entry, previous: str) -> bytes:
    body = _encode(entry)
    return _encode(Envelope(link(previous, body), Raw(body)))


def require_format(found: int, what: str = "This log") -> None:
    if found > FORMAT:
        raise Damaged(
            f"{what} is in format {found}, from a newer Phasekeeper; this one reads up to format {FORMAT}. "
            "Upgrade to open it."
        )


def require_topic(topic: object, what: str) -> None:
    """A stored row's topic ends in the format that wrote it."""
    if (found := str(topic).rpartition(".")[2][:9]).isdecimal():
        require_format(int(found), what)


def opening_of(first_record: bytes) -> Opening:
    return msgspec.json.decode(decode_envelope(first_record).entry, type=Opening)
