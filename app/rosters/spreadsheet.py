"""CSV and TSV: one combatant a row. A column is a roster key, or one such as `attack 2 damage`."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Cell, Key, Values, Where, as_key
from phasekeeper.rosters.limits import MOST_ITEMS, MOST_TABLES
from phasekeeper.text import tidy

TITLE_LINES = 30  # how far down the header is looked for
_EMPTY = ("", "-", "--", "–", "—")


class _Row(Struct, frozen=True):
    line: int
    cells: list[str]


class _Column(Struct, frozen=True):
    title: str
    key: str
    item: tuple[str, int] | None = None  # the list that it belongs to, and which of its tables


def read(text: str, name: str, lists: Iterable[Key]) -> Document:
    """`lists` are the keys that hold tables, such as attacks and weapons."""
    header, delimiter = _header(text, name)
    stems = {stem: key.name for key in lists for stem in (key.name, key.singular)}
    columns = [_column(title, stems) for title in header.cells]
    problems = list(_repeated(columns, f"{name}, line {header.line}"))
    combatants: list[Values] = []
    places: dict[Where, str] = {}
    titles: dict[Where, str] = {}
    games, tables = set(), 0
    for row in _rows(text, delimiter, name, after=header.line):
        if [*map(as_key, row.cells)] == [*map(as_key, header.cells)]:
            continue
        if len(combatants) == MOST_COMBATANTS:
            raise BadInput(f"{name}, line {row.line}: a fight holds at most {MOST_COMBATANTS} combatants.")
        for index, cell in enumerate(row.cells):
            if cell and (index >= len(columns) or not columns[index].title):
                problems.append(
                    f'{name}, line {row.line}: "{cell[:40]}" has no heading above it. '
                    f'Give it one or, if its cell holds a "{delimiter}", put the cell in quotes.'
                )
                break
        here = ("combatant", len(combatants))
        table, used = _table(columns, row.cells)
        tables += 1 + sum(len(value) for value in table.values() if isinstance(value, list))
        if tables > MOST_TABLES:
            raise BadInput(f"{name}, line {row.line}: a file holds at most {MOST_TABLES:,} attacks and the like.")
        if sum(map(bool, row.cells)) == 1 < len(columns):
            table["notes"] = [f"Line {row.line} gives only a name. If it is a title or a remark, begin it with #."]
        elif notes := table.get("notes"):
            table["notes"] = notes.splitlines()
        places[here] = f"{name}, line {row.line}"
        titles |= {(*here, *where): title for where, title in used.items()}
        games.add(table.pop("rules", "").casefold())
        combatants.append(table)
    if len(games := games - {""}) > 1:
        problems.append(f"{name}: the `rules` column names {' and '.join(sorted(games))}. A fight has one game.")

    def locate(where: Where, line: str = "") -> str:
        # A problem with a whole attack, such as a missing key, is put at its name.
        title = titles.get(where) or (titles.get((*where, "name")) if where[2:] else None)
        return (line or places.get(where[:2], name)) + (f", {title}" if title else "")

    return Document(
        name,
        {"rules": min(games, default=""), "combatant": combatants},
        locate,
        lambda where: locate(where, f"{name}, line {header.line}"),
        tuple(problems),
    )


def _header(text: str, name: str) -> tuple[_Row, str]:
    """The widest row near the top that has a `name` column, and the delimiter that makes it so."""
    candidates = [
        (_Row(number, cells), delimiter)
        for number, line in enumerate(text.split("\n", TITLE_LINES)[:TITLE_LINES], 1)
        for delimiter in ",;\t|"
        if "name" in map(as_key, cells := _cells(line, delimiter))
    ]
    if not candidates:
        raise BadInput(f"{name} has no header: one of its first {TITLE_LINES} lines must have a `name` column.")
    header, delimiter = max(candidates, key=lambda each: sum(map(bool, each[0].cells)))
    if len(header.cells) > MOST_ITEMS:
        raise BadInput(f"{name} has {len(header.cells)} columns. A spreadsheet has at most {MOST_ITEMS}.")
    return header, delimiter


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([_straightened(line, delimiter)], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [tidy(cell).strip("'") for cell in cells]


def _straightened(text: str, delimiter: str) -> str:
    """Curly quotes around a whole cell, and spaces after its closing quote, would hide that it is quoted."""
    edge = re.escape(delimiter)
    text = re.sub(rf"(?m)(^|{edge}) *[“„]([^“”\n]*)[”“] *(?={edge}|$)", r'\1"\2"', text)
    return re.sub(rf'(?m)" +(?={edge}|$)', '"', text)


def _rows(text: str, delimiter: str, name: str, *, after: int) -> Iterator[_Row]:
    body = _straightened("".join(text.split("\n", after)[after:]), delimiter)
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for row in reader:
            cells = ["" if cell.strip() in _EMPTY else cell.strip() for cell in row]
            if any(cells) and not next(filter(None, cells)).startswith("#"):
                yield _Row(line, cells)
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(
            f"{name}, line {line}: a cell's quotes do not pair up ({error}). Inside quotes, write a quote twice."
        ) from error


def _column(title: str, stems: Mapping[str, str]) -> _Column:
    if title.startswith("#"):
        return _Column(title, title)
    key = as_key(re.sub("[.:#]", " ", title))
    for stem in sorted(stems, key=len, reverse=True):
        if found := re.fullmatch(rf"{stem}(?:_?([0-9]{{1,3}}))?(?:_(.+))?", key):
            return _Column(title, found[2] or "name", (stems[stem], int(found[1] or 1)))
    return _Column(title, key)


def _repeated(columns: list[_Column], place: str) -> Iterator[str]:
    seen = set()
    for column in columns:
        if column.title and (column.key, column.item) in seen:
            yield f"{place}: two columns are called `{column.title}`. Keep one, or number them like `attack 2 name`."
        seen.add((column.key, column.item))


def _table(columns: list[_Column], cells: list[str]) -> tuple[Values, dict[Where, str]]:
    """One row as a combatant's table, and the heading of each of its values."""
    filled = list(zip(columns, [*cells, *[""] * len(columns)], strict=False))
    items = sorted({column.item for column, cell in filled if cell and column.item})
    table: Values = {}
    index = {}
    for item in items:
        index[item] = len(table.setdefault(item[0], []))
        table[item[0]].append({})
    titles: dict[Where, str] = {}
    for column, cell in filled:
        if column.item in index:
            where = (column.item[0], index[column.item], column.key)
            table[where[0]][where[1]][column.key] = Cell(cell)
            titles[where] = column.title
        elif column.title and not column.item and not column.title.startswith("#"):
            table[column.key] = Cell(cell)
            titles[(column.key,)] = column.title
    return table, titles
