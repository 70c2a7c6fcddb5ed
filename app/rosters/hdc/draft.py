"""A combatant's table while it is being made from a file, with what the GM must be told about it."""

from collections.abc import Iterable, Iterator
from itertools import count
from textwrap import shorten, wrap

from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.limits import LONGEST_NAME, LONGEST_TEXT, MOST_ITEMS


class Draft:
    def __init__(self, name: str, edition: Edition, points_an_end: int) -> None:
        self.edition = edition
        self.points_an_end = points_an_end
        self.table: Values = {"name": as_name(name)}
        self.notes: list[str] = []
        self.guesses: dict[tuple[str, str], str] = {}  # for each narrow level, by list and name: the clue, if any
        self.attacks: list[tuple[Item, str]] = []  # each with its name on the sheet
        self.maneuvers: list[tuple[Item, str]] = []

    def add(self, key: str, label: str, values: Values, taken: Iterable[str] = ()) -> Values:
        """Add to a list under a name of its own, leaving out the values that say nothing."""
        tables = self.table.setdefault(key, [])
        names = {name.casefold() for name in (*taken, *(table["name"] for table in tables[:MOST_ITEMS]))}
        name = next(name for name in _numbered(as_name(label)) if name.casefold() not in names)
        table = {"name": name} | {key: value for key, value in values.items() if value}
        tables.append(table)
        return table

    def increase(self, key: str, amount: int) -> None:
        if amount:
            self.table[key] = self.table.get(key, 0) + amount

    def note(self, text: str) -> None:
        self.notes.append(clipped(text))

    def note_all(self, heading: str, names: Iterable[str]) -> None:
        heading = heading[-LONGEST_TEXT // 2 :]
        lines = wrap("; ".join(dict.fromkeys(names)), LONGEST_TEXT - len(heading) - 3)
        self.notes += [f"{heading}: {line.rstrip(';.')}." for line in lines]


def as_name(label: str) -> str:
    """Short enough to take a number, and without the quotes that commands put around it."""
    return label[: LONGEST_NAME - 5].strip().translate(str.maketrans('"“”„', "''''"))


def clipped(text: str) -> str:
    return shorten(text, LONGEST_TEXT, placeholder=" …")


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))
