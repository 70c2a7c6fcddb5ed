"""Users' bytes as text, however the file was saved. Every file and every script comes in through here."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.limits import LARGEST_TEXT

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE_END = re.compile("\r\n?|\n")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
# Cyrillic, Greek or Japanese read as Windows-1252 comes out as a run of accented letters, which no Western word has.
_OTHER_SCRIPT = re.compile("[\x80-\xff]{4}")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    """A file's text, with \\n ending its lines."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir() and not path.is_fifo():
            raise BadInput(f"{path} is not a file.")
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(data) > largest:
        raise BadInput(f"{path.name} is too large: such a file has at most {largest // 1_000_000} MB.")
    return decode(data, path.name)


def decode(data: bytes, name: str) -> str:
    text = "\n".join(_lines([data], name))
    if "\0" in text:
        raise BadInput(f"{name} is not a text file. From a spreadsheet or a word processor, save it as CSV or text.")
    return text


def stream_lines(stream: BufferedIOBase, name: str = "The input") -> Iterator[str]:
    """Each line as soon as its end has arrived, so that a program at the other end can wait for the answer."""
    return _lines(iter(stream.read1, b""), name)


def _lines(chunks: Iterable[bytes], name: str) -> Iterator[str]:
    number, pending, after_return = 0, "", False
    for text in _texts(iter(chunks), name):
        *whole, pending = _LINE_END.split(pending + (text.removeprefix("\n") if after_return else text))
        after_return = text.endswith("\r") if text else after_return
        for line in whole:
            number += 1
            yield _repaired(line, f"{name}, line {number}")
        if len(pending) > 10 * LARGEST_TEXT:
            raise BadInput(f"{name} has a line of more than {10 * LARGEST_TEXT:,} characters.")
    if pending:
        yield _repaired(pending, f"{name}, line {number + 1}")


def _texts(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    head = b""
    # No more is awaited than tells the encoding: "n" and its line end must be enough.
    while len(head) < (4 if head[:2] in (b"\xff\xfe", b"\0\0") else 2) and (chunk := next(chunks, b"")):
        head += chunk
    encoding = _encoding(head)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "strict")
    try:
        yield from map(decoder.decode, chain([head], chunks))
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise BadInput(f"{name} begins as {encoding.upper()} text but is damaged or cut short.") from error


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[:200:2].count(0), head[1:200:2].count(0)
    if 4 * abs(even - odd) >= len(head[:200]) > 0:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _repaired(line: str, place: str) -> str:
    """A line that is not UTF-8 is Windows-1252, unless that would plainly be wrong."""
    if _NOT_UTF8.search(line) and "\0" not in line:
        raw = line.encode("utf-8", "surrogateescape").removeprefix(codecs.BOM_UTF8)
        line = raw.decode("cp1252", "replace")
        if "\ufffd" in line or _OTHER_SCRIPT.search(line):
            raise BadInput(f"{place}: this is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    line = line.translate(_INVISIBLE)
    return "" if line.startswith("```") else line  # the fence around text that was copied from a chat or a page
