"""An entry with its hash: the bytes of a stored row, and of a line in an exported log."""

from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from phasekeeper.domain.entries import FORMAT, Entry
from phasekeeper.domain.rulebook import LOG, Refusal

GENESIS = "0" * 64
UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError, OverflowError)  # what a damaged record can raise


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    hash: str
    entry: Entry


class Envelope(Struct, frozen=True, forbid_unknown_fields=True):
    """A record whose entry is still the bytes that were hashed."""

    hash: str
    entry: Raw


class _Opening(Struct):
    format: int = FORMAT


class Damaged(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(LOG, message)


_encode = msgspec.json.Encoder().encode
decode_record = msgspec.json.Decoder(Record).decode
decode_envelope = msgspec.json.Decoder(Envelope).decode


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


def format_of(first_record: bytes) -> int:
    """The format that a log's first record declares, read without knowing that format."""
    return msgspec.json.decode(decode_envelope(first_record).entry, type=_Opening).format
