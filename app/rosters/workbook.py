"""Excel and OpenDocument workbooks, as rows of cells. Calamine reads them."""

import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters import spreadsheet
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.limits import LARGEST_UNPACKED, MOST_CELLS
from phasekeeper.rosters.spreadsheet import TITLE_LINES, Row

_PARTS = re.compile(
    r"mimetype|(META-INF/manifest|content|xl/(?!drawings|charts|pivot|calc|theme).*)\.xml(\.rels)?|_rels/.*"
)
# Calamine gives an error such as #REF!, or a formula that was never worked out, as an empty cell. That would pass for
# a default in silence, so each is made text first.
_AS_TEXT = {
    rb'(<(?:\w+:)?c [^<>]*\bt=)"e"': rb'\1"str"',
    rb'(<c r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>': rb'\1 t="str"><v>=\2</v></c>',
    rb'(?:office:(?:string-)?value="0?" )?calcext:value-type="error"': rb'office:string-value="#ERROR"',
}
_UNREADABLE = (CalamineError, BadZipFile, zlib.error, expat.ExpatError, ValueError, LookupError, RuntimeError, EOFError)

Area = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell and of its last, from 0


def read(data: bytes, name: str) -> Document:
    """The first sheet that is not hidden and has a `name` column."""
    try:
        size = _Size(name)
        book = CalamineWorkbook.from_filelike(_repacked(data, size))
        headers = {
            each.name: header
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
            if (header := spreadsheet.header_among(islice(_rows(book.get_sheet_by_name(each.name)), TITLE_LINES)))
        }
    except _UNREADABLE as error:
        raise BadInput(
            f"{name} is no whole workbook, or it has a password. Open it, and save it again as .xlsx, .ods or CSV."
        ) from error
    if not headers:
        raise BadInput(f"{name} has no header: one of a sheet's first {TITLE_LINES} rows must have a `name` column.")
    title, *others = headers
    place = f'{name}, sheet "{title}", row' if book.sheet_names[1:] else f"{name}, row"
    sheet, header = book.get_sheet_by_name(title), headers[title]
    rows = _unmerged(sheet, sheet.merged_cell_ranges or size.merged.get(title, ()), header)
    document = spreadsheet.read(header, rows, name, place, "Give it one.")
    skipped = (f'{name}: the sheet "{each}" was skipped. Only one sheet is read: "{title}".' for each in others)
    return replace(document, notes=(*document.notes, *skipped))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1):
        yield Row(number, tuple(f"{cell:.12g}" if isinstance(cell, float) else str(cell) for cell in cells))


def _unmerged(sheet: CalamineSheet, merged: Iterable[Area], header: Row) -> Iterator[Row]:
    """The rows below the header. A cell that is merged over several of them counts in each that is not blank."""
    left = (sheet.start or (0, 0))[1]
    last_rows = {(top + 1, column - left): bottom + 1 for (top, column), (bottom, _) in merged}
    shared: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    for row in (row for row in _rows(sheet) if row.number > header.number and any(row.cells)):
        cells = list(row.cells)
        for column, cell in enumerate(cells):
            if last := last_rows.get((row.number, column)):
                shared[column] = (last, cell)
            elif column in shared and row.number <= shared[column][0]:
                cells[column] = shared[column][1]
        yield Row(row.number, tuple(cells))


def _repacked(data: bytes, size: "_Size") -> BytesIO:
    """Only the parts that hold cells, and only once they are known to fit in memory."""
    packed = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(packed, "w") as new:
        # Excel's cells refer to a table of strings, which must therefore be measured first.
        parts = sorted(set(filter(_PARTS.fullmatch, old.namelist())), key=lambda part: "sharedStrings" not in part)
        if sum(old.getinfo(part).file_size for part in parts) > LARGEST_UNPACKED:
            raise size.too_large()
        for part in parts:
            with old.open(part) as file:
                content = file.read(old.getinfo(part).file_size)
            if part != "mimetype":
                size.measure(content)
            for pattern, text in _AS_TEXT.items():
                content = re.sub(pattern, text, content)
            new.writestr(part, content)
    packed.seek(0)
    return packed


class _Size:
    """Calamine makes every cell up to the farthest, and every repeat. Out of memory, it ends the process."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.cells = self.letters = 0  # in the whole workbook
        self.strings: list[int] = []  # the length of each shared one
        self.row = self.column = self.height = self.width = 0  # where we are in a sheet, and how far it has values
        self.rows = self.repeats = 1  # how many rows the present one stands for, and how many cells
        self.inside = self.title = ""
        self.merged: dict[str, list[Area]] = {}  # by sheet. Calamine gives only Excel's

    def too_large(self) -> BadInput:
        return BadInput(
            f"{self.name} is too large: a workbook has at most {MOST_CELLS:,} cells, counting the empty ones among "
            f"them, and {LARGEST_UNPACKED // 1_000_000} MB when unpacked. Copy the roster to a workbook of its own."
        )

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.EntityDeclHandler = lambda *_: self._grow(LARGEST_UNPACKED + 1)
        self.inside, self.repeats = "", 1
        parser.Parse(xml, True)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.row = self.column = self.height = self.width = 0
                self.title = given.get("table:name", "")
            case "row" | "table-row":
                self.rows = abs(int(given.get("table:number-rows-repeated", 1)))
                self.row, self.column = int(given.get("r", self.row + self.rows)), 0
            case "c" | "table-cell" | "covered-table-cell":
                if (span := int(given.get("table:number-rows-spanned", 1))) > 1:
                    area = (self.row - 1, self.column), (self.row + span - 2, self.column)
                    self.merged.setdefault(self.title, []).append(area)
                columns = abs(int(given.get("table:number-columns-repeated", 1)))
                self.column, self.repeats, self.inside = self.column + columns, self.rows * columns, given.get("t", "")
                if place := re.fullmatch("([A-Z]+)([0-9]+)", given.get("r", "").upper()):
                    self.row = int(place[2])
                    self.column = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(place[1][:-9:-1]))
                if any(key.startswith("office:") for key in given) or "table:formula" in given:
                    self._grow(len(given.get("office:string-value", "")) + len(given.get("table:formula", "")))
            case "v" | "is" | "s":
                self._grow(abs(int(given.get("text:c", 0))))
            case "si":
                self.inside = "si"
                self.strings.append(0)

    def _text(self, text: str) -> None:
        if self.inside == "si":
            self.strings[-1] += len(text)
        elif text.strip():
            self._grow(self.strings[int(text)] if self.inside == "s" and text.isdecimal() else len(text))

    def _grow(self, letters: int) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.letters += letters * self.repeats
        if self.cells + self.height * self.width > MOST_CELLS or self.letters > LARGEST_UNPACKED:
            raise self.too_large()
