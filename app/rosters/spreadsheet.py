"""A spreadsheet of any kind: one combatant a row. A column is a roster key, or one such as `attack 2 damage`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from msgspec import Struct

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Cell, Key, Values, Where, as_key
from phasekeeper.rosters.games import READERS, keys_of
from phasekeeper.rosters.limits import MOST_ITEMS, MOST_PROBLEMS, MOST_TABLES
from phasekeeper.text import tidy

TITLE_LINES = 30  # how far down the header is looked for
_EMPTY = re.compile("(:?[-–—]+:?)?")  # a dash, or the line under the header of a Markdown table
_SUMS = ("total", "totals", "sum", "average")


class Row(Struct, frozen=True):
    number: int
    cells: tuple[str, ...]


class _Column(Struct, frozen=True):
    title: str
    key: str
    item: tuple[str, int] | None = None  # the list that it belongs to, and which of its tables


def header_among(rows: Iterable[Row]) -> Row | None:
    """The fullest row that has a `name` column."""
    headers = (row for row in rows if any(as_key(_title(cell[:99])) == "name" for cell in row.cells[:MOST_ITEMS]))
    return max(headers, key=lambda row: sum(map(bool, map(str.strip, row.cells))), default=None)


def read(header: Row, rows: Iterable[Row], name: str, place: str, if_no_heading: str) -> Document:
    """`place` stands before a row's number in a message."""
    if len(header.cells) > MOST_ITEMS:
        raise BadInput(f"{name} has {len(header.cells)} columns. A spreadsheet has at most {MOST_ITEMS}.")
    keys = {key.name: key for rules in READERS for key in keys_of(rules).values()}
    lists = [key for rules in READERS for key in keys_of(rules).values() if key.kind == "tables"]
    stems = {stem: key.name for key in lists for stem in (key.name, key.singular)}
    notes: list[str] = []
    body = list(_combatants(rows, header, place, notes))
    columns = [_column(_title(cell), stems) for cell in header.cells]
    _require_upright(columns, body, keys, name)
    problems: list[str] = []
    for index, column in enumerate(columns):
        if column.item or column.key in (*keys, "rules") or column.title[:1] in ("", "#"):
            continue
        columns[index] = _Column(f"#{column.title}", "")
        if _is_foreign(column, [cell for row in body for cell in row.cells[index : index + 1] if cell], keys):
            notes.append(f"{name}: the column `{column.title[:40]}` is not a roster key, and was skipped.")
        elif len(problems) <= MOST_PROBLEMS:
            problems.append(
                f"{place} {header.number}, {column.title[:80]}: `{column.key[:80]}` is not a key here. "
                f"{_meant(column.key, keys, lists)}If the column is your own, begin its heading with #."
            )
    problems += _repeated(columns, f"{place} {header.number}")
    combatants: list[Values] = []
    titles: dict[Where, str] = {}
    games, tables = set(), 0
    for row in body:
        strays = (cell for at, cell in enumerate(row.cells) if cell and (at >= len(columns) or not columns[at].title))
        if stray := next(strays, ""):
            problems.append(f'{place} {row.number}: "{stray[:40]}" has no heading above it. {if_no_heading}')
        table, used = _table(columns, row.cells)
        tables += 1 + sum(len(value) for value in table.values() if isinstance(value, list))
        if tables > MOST_TABLES:
            raise BadInput(f"{place} {row.number}: a file holds at most {MOST_TABLES:,} attacks and the like.")
        if sum(map(bool, row.cells)) == 1 < len(columns):
            table["notes"] = [f"Line {row.number} gives only a name. If it is a title or a remark, begin it with #."]
        elif isinstance(remarks := table.get("notes"), str) and remarks:
            table["notes"] = remarks.splitlines()
        titles |= {("combatant", len(combatants), *where): title for where, title in used.items()}
        games.add(table.pop("rules", "").casefold())
        combatants.append(table)
    if len(games := games - {""}) > 1:
        problems.append(f"{name}: the `rules` column names {' and '.join(sorted(games))}. A fight has one game.")
    places: dict[Where, str] = {("combatant", index): f"{place} {row.number}" for index, row in enumerate(body)}

    def locate(where: Where, line: str = "") -> str:
        # A problem with a whole attack, such as a missing key, is put at its name.
        title = titles.get(where) or (titles.get((*where, "name")) if where[2:] else None)
        return (line or places.get(where[:2], name)) + (f", {title}" if title else "")

    return Document(
        name,
        {"rules": min(games, default=""), "combatant": combatants},
        locate,
        lambda where: locate(where, f"{place} {header.number}"),
        tuple(problems),
        notes=tuple(notes),
    )


def _title(cell: str) -> str:
    return tidy(cell).strip("'")


def _combatants(rows: Iterable[Row], header: Row, place: str, notes: list[str]) -> Iterator[Row]:
    """The rows below the header, without blank ones, remarks and the header's repeats."""
    count, headings = 0, [*map(as_key, header.cells)]
    for row in rows:
        if row.number <= header.number or not any(row.cells):
            continue
        cells = tuple("" if _EMPTY.fullmatch(cell.strip()) else cell.strip() for cell in row.cells)
        first, *others = [*filter(None, cells)] or [""]
        if first.startswith("#"):
            if (others or re.match(r"#\w", first)) and len(notes) < MOST_PROBLEMS:
                notes.append(f'{place} {row.number}: "{first[:40]}" begins with #, so the row was skipped as a remark.')
        elif first and (len(cells) != len(headings) or [*map(as_key, cells)] != headings):
            if (count := count + 1) > MOST_COMBATANTS:
                raise BadInput(f"{place} {row.number}: a fight holds at most {MOST_COMBATANTS} combatants.")
            if as_key(first[:20]).rstrip(":") in _SUMS:
                notes.append(
                    f'{place} {row.number}: "{first}" was read as a combatant. If it is none, begin it with #.'
                )
            yield Row(row.number, cells)


def _require_upright(columns: list[_Column], body: list[Row], keys: Mapping[str, Key], name: str) -> None:
    """On its side, a sheet would give combatants called STR and DEX, and each character's column would be skipped."""
    at = next((at for at, column in enumerate(columns) if column.key == "name" and not column.item), 0)
    keyed = sum(as_key(cell[:60]) in keys for row in body for cell in row.cells[at : at + 1])
    if keyed > max(1, sum(column.key in keys for column in columns)):
        raise BadInput(
            f"{name} seems to have a combatant in each column, but a roster has one in each row. "
            "Copy the table, and paste it into a new sheet with Paste Special and Transpose."
        )


def _meant(key: str, keys: Mapping[str, Key], lists: Iterable[Key]) -> str:
    """The heading that was probably meant: `attack damage` for Damage, and `str` for Strength."""
    whole = [each for each in keys if len(each) == 3 and key.startswith(each) and key.isalpha()]
    parts = [f"{each.singular} {key}" for each in sorted(lists, key=lambda each: -len(each.keys)) if key in each.keys]
    found = get_close_matches(key[:60], [*keys, "rules"], n=1, cutoff=0.85) or whole or parts
    return "".join(f"Did you mean {each}? " for each in (found or get_close_matches(key[:60], keys, cutoff=0.65))[:1])


def _is_foreign(column: _Column, cells: list[str], keys: Mapping[str, Key]) -> bool:
    """Such as Player. A column that may be a key under another spelling is not."""
    words = column.key[:60].split("_")
    if not any(re.match(r"\W?\d", cell) for cell in cells):
        return not get_close_matches("_".join(words), [*keys, "rules"], cutoff=0.8)
    # A figure that is left out changes the fight, so the doubt is wider: Strength, Speed, Hit Points, Max STUN.
    short = {"".join(word[:1] for word in words), *(word[:size] for word in words for size in (2, 3, 4, 60))}
    return short.isdisjoint(keys) and not get_close_matches("_".join(words), keys, cutoff=0.65)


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
        if column.title[:1] not in ("", "#") and (column.key, column.item) in seen:
            yield f"{place}: two columns are called `{column.title}`. Keep one, or number them like `attack 2 name`."
        seen.add((column.key, column.item))


def _table(columns: list[_Column], cells: tuple[str, ...]) -> tuple[Values, dict[Where, str]]:
    """One row as a combatant's table, and the heading of each of its values."""
    filled = list(zip(columns, [*cells, *[""] * len(columns)], strict=False))
    items = sorted({column.item for column, cell in filled if cell and column.item})
    # In the order of the columns, so that the name does not follow the attacks when this is written as TOML.
    table: Values = {column.key: "" for column in columns if not column.item and column.title[:1] not in ("", "#")}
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
