"""One purchase while it is being read: its price, and which of its modifiers and adders have been played."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc import prices
from phasekeeper.rosters.hdc.adder_table import ADDERS
from phasekeeper.rosters.hdc.modifier_table import MODIFIERS
from phasekeeper.rosters.hdc.purchase_table import PURCHASES
from phasekeeper.rosters.hdc.rows import NO_BEARING, UNKNOWN, Played, Row
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import told, typed

_ROLLED = Row("", Played("skills"))  # any skill that has no row of its own
_CUSTOM = ("MODIFIER", "GENERIC_OBJECT")


class Build:
    """Whatever no reader takes is shown to the GM, so nothing can be dropped by being forgotten."""

    def __init__(self, item: Item, edition: Edition, added: Sequence[Item] = ()) -> None:
        self.item = item
        self.edition = edition
        row = PURCHASES.row(item, edition)
        self.row = _ROLLED if row is UNKNOWN and item.tag == "SKILL" else row
        self.modifiers = [*item.modifiers, *added]
        self.bears = self.row.treatment is not NO_BEARING and self.row is not _ROLLED  # on a fight
        self.dearer = 1  # times the usual price
        self.played = False
        self.entry: Values | None = None  # its table on the sheet, if that can hold a note
        self._taken: set[Item] = set()
        self._remarks: list[str] = []

    @property
    def key(self) -> str:
        return self.row.treatment.key if isinstance(self.row.treatment, Played) else ""

    @property
    def value(self) -> object:
        return self.row.treatment.value if isinstance(self.row.treatment, Played) else None

    @property
    def base_points(self) -> Fraction:
        return self.dearer * prices.base_points(self.item, self.edition)

    @property
    def active_points(self) -> int:
        return prices.active_points(self.base_points, self.modifiers, self.edition)

    def has(self, *kinds: str) -> Item | None:
        return next((each for each in self.modifiers if each.kind in kinds), None)

    def take(self, *kinds: str) -> Item | None:
        return self.play(self.has(*kinds))

    def take_adder(self, *kinds: str, of: Item | None = None) -> Item | None:
        return self.play((of or self.item).adder(*kinds))

    def play(self, part: Item | None) -> Item | None:
        if part:
            self._taken.add(part)
        return part

    def show(self, remark: str) -> None:
        self._remarks.append(remark)

    def row_of(self, part: Item, parent: Item | None = None) -> Row:
        table = ADDERS if part.tag == "ADDER" else MODIFIERS
        return table.row(part, self.edition, (parent or self.item).kind)

    def tabled(self, keys: Collection[str]) -> Values:
        """Play each modifier and adder whose row gives the value of one of these keys."""
        values: Values = {}
        for part, row in self._open_parts():
            played = row.treatment
            if isinstance(played, Played) and played.key in keys and (value := played.value_for(part)) is not None:
                self._taken.add(part)
                values[played.key] = [*values.get(played.key, ()), *value] if isinstance(value, list) else value
        return values

    def left_to_gm(self) -> list[str]:
        parts = [self._told(part) for part, _ in self._open_parts() if self._says_something(part)]
        unpriced = [each for each in self.modifiers if not each["BASECOST"] and self.row_of(each).price.flat is None]
        doubts = [f"the file gives no value for {told(each)}" for each in unpriced if self.row.end]
        return [*dict.fromkeys((*self._remarks, *parts, *doubts))]

    def _open_parts(self, parent: Item | None = None) -> Iterator[tuple[Item, Row]]:
        """The parts that are not played. Those inside one count as open only once it has been played itself."""
        for part in _parts_of(parent) if parent else (*self.item.tagged("ADDER"), *self.modifiers):
            row = self.row_of(part, parent)
            if part not in self._taken and row.treatment is not NO_BEARING:
                yield part, row
            if part in self._taken or row.treatment is NO_BEARING:
                yield from self._open_parts(part)

    def _told(self, part: Item) -> str:
        inner = (each for each in _parts_of(part) if self.row_of(each, part).treatment is not NO_BEARING)
        return told(part, *(typed(each["OPTION_ALIAS"]) or typed(each["ALIAS"]) for each in inner if _chosen(each)))

    def _says_something(self, part: Item) -> bool:
        """A custom adder with no words only adjusts a price."""
        return _chosen(part) and not (part.tag == "ADDER" and part.kind in _CUSTOM and not typed(part["ALIAS"]))


def _parts_of(item: Item) -> list[Item]:
    return [*item.tagged("ADDER"), *item.tagged("MODIFIER")]


def _chosen(part: Item) -> bool:
    return part.option != "DEFAULT"
