"""A fight from end to end on one line, and everyone's health along it."""

from collections import Counter
from collections.abc import Sequence

from phasekeeper.projections.outline import Landmark, Outline
from phasekeeper.tui.paint import Line, Span, fit, line, spark
from phasekeeper.tui.widgets.painted import Painted

MARGIN = 19  # room for a name and a value, the same in both so that their columns agree

# When several fall in one column, the later in this table shows.
GLYPHS: dict[Landmark, Span] = {
    "turn": Span("│"),
    "amendment": Span("±", "accent"),
    "dispute": Span("?", "bold warn"),
    "knockout": Span("×", "bold bad"),
}


class ClickableStrip(Painted):
    """A click sends the entry at that column."""

    def __init__(self, outline: Outline) -> None:
        super().__init__()
        self.outline = outline
        self.at = self.last = 1

    def show(self, at: int, last: int) -> None:
        self.at, self.last = at, last
        self.repaint()

    def columns(self, width: int) -> list[int]:
        """The entry that each column shows."""
        count = max(2, width - MARGIN - 1)
        return [1 + round(column * (self.last - 1) / (count - 1)) for column in range(count)]

    def column_of(self, number: int, count: int) -> int:
        return round((number - 1) * (count - 1) / max(1, self.last - 1))


class Timeline(ClickableStrip):
    def paint(self, width: int, height: int) -> Sequence[Line]:
        columns = self.columns(width)
        cells = [
            Span("━" if number <= self.at else "─", "accent" if number <= self.at else "dim") for number in columns
        ]
        for kind, glyph in GLYPHS.items():
            for number in (number for number, each in self.outline.landmarks.items() if each == kind):
                cells[self.column_of(number, len(cells))] = glyph
        here = self.column_of(self.at, len(cells))
        cells[here] = Span("●" if cells[here].text in "━─" else cells[here].text, "bold selected")
        track = (cell._replace(target=number) for cell, number in zip(cells, columns, strict=True))
        legend = (span for kind, glyph in GLYPHS.items() for span in (glyph, Span(f" {kind}  ", "dim")))
        return [line(Span(fit(f" {self.at} of {self.last}", MARGIN), "bold"), *track), line(" " * MARGIN, *legend)]


class Chart(ClickableStrip):
    """Health is drawn faintly until it is low, so that what stands out is who fell, and when."""

    selected: str | None = None

    def paint(self, width: int, height: int) -> Sequence[Line]:
        bands, health = self.outline.bands, self.outline.health
        shown = list(bands)
        if len(shown) >= height:  # the selected one and those who fell keep their places
            kept = sorted(
                shown, key=lambda b: (self.selected not in bands[b], not any(health[w].falls for w in bands[b]))
            )
            shown = [band for band in shown if band in kept[: height - 1]]
        legend = "▇▄▁ health  × falls here  2 so many of a group do  · is down"
        more = f" +{len(bands) - len(shown)} more" if len(shown) < len(bands) else ""
        return [
            *(self._band(band, self.columns(width)) for band in shown),
            line(Span(fit(more, MARGIN) + legend, "dim")),
        ]

    def _band(self, band: str, columns: Sequence[int]) -> Line:
        names = self.outline.bands[band]
        members, here = [self.outline.health[who] for who in names], self.column_of(self.at, len(columns))
        falls = Counter(self.column_of(number, len(columns)) for each in members for number in each.falls)
        cells = []
        for column, number in enumerate(columns):
            values = [(value, each.full) for each in members if (value := each.at(number)) is not None]
            left = sum(max(value, 0) for value, _ in values)
            if count := falls[column]:
                fall = min(n for each in members for n in each.falls if self.column_of(n, len(columns)) == column)
                cells.append(Span("×" if count == 1 else str(min(count, 9)), "bold bad selected", fall))
            elif left:
                cell = spark(left, sum(full for _, full in values))
                cells.append(Span(cell.text, "dim" if column > here or cell.look == "good" else cell.look, number))
            else:
                cells.append(Span("·" if values else " ", "dim", number))
        now = [value for each in members if (value := each.at(self.at)) is not None]
        figure = f"{sum(value > 0 for value in now)} up" if names[1:] else "".join(map(str, now))
        name = Span(fit(f" {band}", MARGIN - 6), "bold" if self.selected in names else "")
        return line(name, fit(f"{figure} ", 6, right=True), *cells)
