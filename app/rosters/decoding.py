"""Users' bytes as text, however the file was saved. Every roster and every script comes in through here."""

import re
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.limits import LARGEST_FILE, LARGEST_TEXT

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LINE_END = re.compile("\r\n?")
# One of these, such as a terminal's colour code, would make chardet take a short text for a binary file.
# Beside a zero byte, it is part of a wider character.
_CONTROL = re.compile(rb"(?<!\0)[\x01-\x08\x0e-\x1f](?!\0)")
# Characters that nobody sees, a byte order mark as Windows-1252 has it, and the fence around text from a chat.
_LITTER = re.compile("[\ufeff\u200b\x1a]|^ï»¿|^\ufeff?```.*", re.MULTILINE)


class Decoded(NamedTuple):
    text: str  # with \n ending its lines
    notes: tuple[str, ...] = ()


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        if path.exists() and not path.is_file() and not path.is_dir() and not path.is_fifo():
            raise BadInput(f"{path} is not a file.")
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(data) > largest:
        raise BadInput(f"{path.name} is too large: such a file has at most {largest // 1_000_000} MB.")
    return data


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    return decode(read_bytes(path, largest), path.name).text


def decode(data: bytes, name: str) -> Decoded:
    import chardet

    found = chardet.detect(_CONTROL.sub(b" ", data), include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if not (encoding := found["encoding"]):
        raise BadInput(f"{name} is not a text file. From a spreadsheet or a word processor, save it as CSV or text.")
    try:
        text = _LITTER.sub("", _LINE_END.sub("\n", data.decode(encoding)))
    except UnicodeError as error:
        raise BadInput(f"{name} is not Unicode or Windows-1252 text, or is cut short. Save it as UTF-8.") from error
    if text.isascii() or encoding.casefold().startswith("utf"):
        return Decoded(text)
    return Decoded(text, (f"{name} was read as {encoding}. If any letters look wrong, save it as UTF-8.",))


def arrivals(stream: BufferedIOBase, name: str = "The input") -> Iterator[Decoded]:
    """Whole lines as soon as they have arrived, so that a program at the other end can wait for the answer."""
    pending = bytearray()
    while chunk := stream.read1(LARGEST_FILE + 1):
        pending += chunk
        if len(pending) > LARGEST_FILE:
            raise BadInput(f"{name} is too large: a script has at most {LARGEST_FILE // 1_000_000} MB.")
        if pending[-4:].rstrip(b"\0").endswith((b"\n", b"\r")):
            yield decode(bytes(pending), name)
            pending.clear()
    if pending:
        yield decode(bytes(pending), name)
