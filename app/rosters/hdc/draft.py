"""A combatant's table while it is being made from a file, with what the GM must be told about it."""

from collections.abc import Iterable, Iterator
from itertools import count

from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import as_name, clipped, packed
from phasekeeper.rosters.limits import MOST_ITEMS

_SWITCHED = ("defenses", "powers")  # `switch` takes a name from either


class Draft:
    def __init__(self, name: str, edition: Edition, points_an_end: int) -> None:
        self.edition = edition
        self.points_an_end = points_an_end
        self.table: Values = {"name": as_name(name)}
        self.builds: list[Build] = []
        self.notes: list[str] = []  # for the GM to read before the fight
        self.guesses: dict[tuple[str, str], str] = {}  # for each narrow level, by list and name: the clue, if any
        self.attacks: list[tuple[Item, str]] = []  # each with its name on the sheet
        self.maneuvers: list[tuple[Item, str]] = []
        self.skills: list[tuple[Item, str]] = []
        self.frameworks: dict[Item | None, str] = {}  # None stands for Unified Power

    @property
    def deflections(self) -> list[tuple[Item, str]]:
        entered = ((each.item, each.entry) for each in self.builds if each.entry)
        return [(item, entry["name"]) for item, entry in entered if entry.get("power") in ("deflection", "reflection")]

    def add(self, key: str, label: str, values: Values, taken: Iterable[str] = ()) -> Values:
        """Add to a list under a name of its own, leaving out the values that say nothing."""
        rivals = [table for each in (_SWITCHED if key in _SWITCHED else [key]) for table in self.table.get(each, ())]
        names = {name.casefold() for name in (*taken, *(table["name"] for table in rivals[:MOST_ITEMS]))}
        name = next(name for name in _numbered(as_name(label)) if name.casefold() not in names)
        table = {"name": name} | {key: value for key, value in values.items() if value}
        self.table.setdefault(key, []).append(table)
        return table

    def increase(self, key: str, amount: int) -> None:
        if amount:
            self.table[key] = self.table.get(key, 0) + amount

    def extend(self, key: str, names: Iterable[str]) -> None:
        if whole := [*dict.fromkeys((*self.table.get(key, ()), *names))]:
            self.table[key] = whole[:MOST_ITEMS]

    def note(self, text: str) -> None:
        self.notes.append(clipped(text))

    def note_all(self, heading: str, names: Iterable[str]) -> None:
        self.notes += [f"{line}." for line in packed(f"{heading}: ", names)]

    def siblings(self, build: Build) -> list[Build]:
        """The other parts of its compound power."""
        compound = build.item.compound
        return [each for each in self.builds if compound and each.item.compound is compound and each is not build]


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))
