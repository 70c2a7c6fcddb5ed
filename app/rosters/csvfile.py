"""CSV and TSV files, as rows of cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters import spreadsheet
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.spreadsheet import TITLE_LINES, Row

_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 50_000  # characters that are looked at to find it


def read(text: str, name: str) -> Document:
    """The delimiter is the one that makes the best header."""
    top = text.split("\n", 3 * TITLE_LINES)[: 3 * TITLE_LINES]
    candidates = {}
    for start in range(min(len(top), TITLE_LINES)):
        for delimiter in _DELIMITERS:
            with suppress(BadInput, StopIteration):
                candidates[next(_rows("\n".join(top[start:])[:_LONGEST_HEADER], delimiter, name, start + 1))] = (
                    delimiter
                )
    if not (header := spreadsheet.header_among(candidates)):
        raise BadInput(f"{name} has no header: one of its first {TITLE_LINES} lines must have a `name` column.")
    delimiter = candidates[header]
    rows = _rows(text.split("\n", header.number - 1)[-1], delimiter, name, header.number)
    advice = f'Give it one or, if its cell holds a "{delimiter}", put the cell in quotes.'
    return spreadsheet.read(next(rows), rows, name, f"{name}, line", advice)


def _rows(text: str, delimiter: str, name: str, first: int) -> Iterator[Row]:
    # Typed by hand, a cell may be in curly quotes or have spaces after its quotes, and `csv` allows neither.
    edge = re.escape(delimiter)
    cell = rf'(?m)(^|{edge}) *(?:"((?:[^"]|"")*+)"|[“„]([^“”\n]*)[”“]) *(?={edge}|$)'
    lines = StringIO(re.sub(cell, r'\1"\2\3"', text))
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), first
    try:
        for cells in reader:
            yield Row(line, tuple(cells))
            line = first + reader.line_num
    except csv.Error as error:
        fault = "a cell is far too long, or its quotes" if "limit" in str(error) else "a cell's quotes"
        raise BadInput(f"{name}, line {line}: {fault} do not pair up. Inside quotes, write a quote twice.") from error
