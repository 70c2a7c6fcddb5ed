"""The cells of a form: numbers side by side, and each attack, level or weapon on a line of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from phasekeeper.rosters.fields import Key, Values, as_cell
from phasekeeper.tui.paint import Line, Span, fit, line
from phasekeeper.tui.widgets.painted import Painted

UNIT = 12  # cells are as wide as a whole number of these, so that they stand in columns
_SHORT_FORMS = re.compile(
    "str|dex|con|body|int|ego|pre|com|chr|will|wis|spd|rec|end|stun|def|r[pe]d|.m?cv|ctn|(?!on|by|up).."
)


class Slot(NamedTuple):
    key: Key
    item: int | None = None  # in a list; None stands for a new one


def label_of(key: str) -> str:
    words = [word.upper() if _SHORT_FORMS.fullmatch(word) else word for word in key.split("_")]
    return " ".join([words[0][:1].upper() + words[0][1:], *words[1:]])


class Cells(Painted):
    """A click sends the place of a slot. So does the wheel, with button 0."""

    DEFAULT_CSS = "Cells { height: 1fr; padding: 0 1; }"

    def __init__(self, keys: Mapping[str, Key], usual: Sequence[str], table: Values) -> None:
        super().__init__()
        self.cursor = 0
        self.figured: Mapping[str, object] = {}
        self._keys, self._usual, self._table = keys, usual, table
        self._places: list[tuple[int, int]] = []  # the row and column of each slot, as last painted
        self._top = 0
        self.lay_out()

    @property
    def slot(self) -> Slot:
        return self.slots[self.cursor]

    def lay_out(self) -> None:
        """The keys that its power needs come after the usual ones."""
        keys, power = self._keys, as_cell(self._table.get("power")).casefold()
        self._first = [keys[name] for name in self._usual if name in keys]
        self._first += [key for key in keys.values() if power in key.powers and key not in self._first]
        self._rest = sorted((key for key in keys.values() if key not in self._first), key=lambda k: k.kind != "tables")
        self.slots = [slot for key in (*self._first, *self._rest) for slot in self._slots_of(key)]
        self.cursor = min(self.cursor, len(self.slots) - 1)

    def above_or_below(self, rows: int) -> int:
        if self.cursor >= len(self._places):
            return self.cursor
        y, x = self._places[self.cursor]
        beyond = [
            (abs(row - y), abs(column - x), place)
            for place, (row, column) in enumerate(self._places)
            if (row - y) * rows > 0
        ]
        return min(beyond)[2] if beyond else self.cursor

    def paint(self, width: int, height: int) -> Sequence[Line]:
        rows: list[list[Span]] = [[]]
        self._places, used, across = [], 0, max(1, width // UNIT)
        for place, slot in enumerate(self.slots):
            if self._first and self._rest and slot == next(self._slots_of(self._rest[0])):
                rows += [[Span("─ Less often ".ljust(width, "─"), "dim")], []]
                used = 0
            units = min(self._units(slot), across)
            if used + units > across:
                rows.append([])
                used = 0
            self._places.append((len(rows) - 1, used))
            rows[-1] += self._cell(slot, place, width if units == across else units * UNIT)
            # The characteristics begin on a line of their own.
            used = across if slot.key.name == "count" and "side" in self._keys else used + units
        y = self._places[self.cursor][0]
        self._top = max(0, min(max(self._top, y - height + 2), y - 1, len(rows) - height))
        shown = [line(*row) for row in rows[self._top :]]
        if len(shown) > height > 2:
            shown[height - 1 :] = [line(Span("↓ more", "accent"))]
        return shown

    def on_mouse_scroll_down(self) -> None:
        self.clicked(self.above_or_below(1), 0)

    def on_mouse_scroll_up(self) -> None:
        self.clicked(self.above_or_below(-1), 0)

    def _slots_of(self, key: Key) -> Iterator[Slot]:
        if key.kind == "tables":
            yield from (Slot(key, index) for index in range(len(self._table.get(key.name, ()))))
        yield Slot(key)

    def _units(self, slot: Slot) -> int:
        key = slot.key
        if slot.item is not None or (key.kind == "texts" and key in self._first):
            return 99
        if key.kind == "tables":
            return 99 if key in self._first else 2
        return (
            1 if key.kind == "number" and len(key.name) <= 5 else 3 if key.name == "name" or len(key.name) > 16 else 2
        )

    def _cell(self, slot: Slot, place: int, width: int) -> list[Span]:
        key, here = slot.key, place == self.cursor
        label, look = label_of(key.name), "bold"
        if slot.item is not None:
            item = self._table[key.name][slot.item]
            details = (f"{name} {as_cell(value)}" for name, value in item.items() if name != "name")
            label, value = label_of(key.singular), " · ".join(filter(None, (as_cell(item.get("name")), *details)))
        elif key.kind == "tables":
            return [
                Span(fit(f"+ {label_of(key.singular)}", width - 1), "selected" if here else "accent", place),
                Span(" "),
            ]
        elif not (value := as_cell(self._table.get(key.name))):
            value, look = as_cell(self.figured.get(key.name)) or "·", "dim"
        label = label.ljust(5 if width == UNIT else 0) + " "
        return [
            Span(label, "accent" if here else "", place),
            Span(fit(value, width - len(label) - 1), "bold selected" if here else look, place),
            Span(" "),
        ]
