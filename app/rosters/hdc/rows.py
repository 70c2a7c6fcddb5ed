"""The shape of the importer's tables: what an entry of Hero Designer's templates costs, and how it is treated."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from fractions import Fraction
from math import ceil

from msgspec import Struct

from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.hdc.tree import Item


class Unplayed(Enum):
    SHOWN = auto()  # to the GM, beside whatever has it
    NO_BEARING = auto()  # on a fight


SHOWN, NO_BEARING = Unplayed.SHOWN, Unplayed.NO_BEARING


class Played(Struct, frozen=True):
    """Played as a roster key. On a purchase that has no use for the key, a modifier or an adder is shown instead.

    For a purchase, the key picks its reader, and the value is what that reader starts from. For a modifier or an
    adder, the value is the key's, or a function that finds it; if there is none, the purchase's reader works it out.
    """

    key: str
    value: object = None

    def value_for(self, item: Item) -> object:
        return self.value(item) if callable(self.value) else self.value


class Price(Struct, frozen=True):
    """In points, or for a modifier and its adders as a share of them. The file's own BASECOST goes before `flat`."""

    flat: float | None = 0  # None if it depends on the option, so that only the file can tell
    level: float | Callable[[Item], float] = 0
    per: int = 1  # so many levels are bought at a time
    count: Callable[[Item], int] | None = None  # the levels that are paid for, if not LEVELS
    more: Callable[[Item], Fraction | int] | None = None

    def rate(self, item: Item) -> Fraction:
        return Fraction(self.level(item) if callable(self.level) else self.level)

    def of(self, item: Item) -> Fraction:
        flat = item.number("BASECOST") if item["BASECOST"] else Fraction(self.flat or 0)
        levels = max(self.count(item) if self.count else item.levels, 0)
        return flat + self.rate(item) * ceil(Fraction(levels, self.per)) + (self.more(item) if self.more else 0)


STATED = Price(None)


class Row(Struct, frozen=True):
    ids: str  # XMLIDs with spaces between. PARENT.ID is for an id that means something else under that parent
    treatment: Played | Unplayed
    price: Price = Price()
    edition: Edition | None = None  # if the other edition has a row of its own
    end: bool = False  # a power that costs END
    classes: bool = False  # an Advantage that makes each Damage Class dearer
    sometimes: bool = False  # a modifier that keeps its power from working all the time


UNKNOWN = Row("", SHOWN, STATED)


class Table:
    def __init__(self, *rows: Row) -> None:
        self.rows = rows
        self._rows = {
            (edition, xmlid): row
            for row in rows
            for xmlid in row.ids.split()
            for edition in (5, 6)
            if row.edition in (None, edition)
        }

    def row(self, item: Item, edition: Edition, parent: str = "") -> Row:
        return self._rows.get((edition, f"{parent}.{item.kind}")) or self._rows.get((edition, item.kind), UNKNOWN)


def by_option(values: Mapping[str, object], otherwise: object = None) -> Callable[[Item], object]:
    return lambda item: values.get(item.option, otherwise)


def rate(rates: Mapping[str, float], otherwise: float) -> Callable[[Item], float]:
    return lambda item: rates.get(item.option, otherwise)


def doublings(size: int, smallest: int) -> int:
    """How often the smallest must be doubled to reach this size."""
    return (max(size - 1, 0) // smallest).bit_length()


def total(attributes: Iterable[str], item: Item) -> int:
    return sum(int(item.number(each)) for each in attributes)
