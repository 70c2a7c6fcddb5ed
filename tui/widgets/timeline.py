"""A fight from end to end on one line, and everyone's health along it."""

from collections.abc import Sequence

from phasekeeper.projections.outline import Landmark, Outline
from phasekeeper.tui.paint import Line, Span, fit, line, spark
from phasekeeper.tui.widgets.painted import Painted

MARGIN = 17  # room for a name and a value, the same in both so that their columns agree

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
    selected: str | None = None

    def paint(self, width: int, height: int) -> Sequence[Line]:
        columns, names = self.columns(width), list(self.outline.courses)
        here = self.column_of(self.at, len(columns))
        first = max(0, names.index(self.selected) - height + 1) if self.selected in names else 0
        lines = []
        for who in names[first : first + height]:
            course = self.outline.courses[who]
            cells = []
            for column, number in enumerate(columns):
                value = course.at(self.at if column == here else number)
                cell = Span(" ") if value is None else spark(value, course.full)
                cells.append(Span(cell.text, cell.look if column <= here else "dim", number))
            now = course.at(self.at)
            name = Span(fit(f" {who}", MARGIN - 5), "bold" if who == self.selected else "")
            lines.append(line(name, fit("" if now is None else f"{now} ", 5, right=True), *cells))
        return lines
