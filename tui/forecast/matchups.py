"""The matchups as a grid, with the chosen cell told in full."""

from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.language.forecast_answers import cell_texts
from phasekeeper.projections import forecast_words as words
from phasekeeper.projections.matchups import Alike, Matchups, fells, hurts
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.paint import Line, Span, fit, line, width_of, wrapped
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.painted import Painted, Text

CELL, WIDEST_NAME, WIDEST_PANEL = 19, 16, 120


class Grid(Painted):
    """A block of rows for each side, under the names of its foes."""

    def __init__(self, found: Matchups) -> None:
        super().__init__(id="grid")
        self.found = found
        sides = list(dict.fromkeys(row.side for row in found.rows))
        self.rows = sorted(found.rows, key=lambda row: sides.index(row.side))
        self.row = self.column = self._top = self._left = 0

    @property
    def chosen(self) -> tuple[Alike, Alike]:
        return self.rows[self.row], self.found.foes(self.rows[self.row])[self.column]

    def choose(self, row: int, column: int) -> None:
        self.row = max(0, min(row, len(self.rows) - 1))
        self.column = max(0, min(column, len(self.found.foes(self.rows[self.row])) - 1))
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        margin = min(WIDEST_NAME, max(cell_len(text) for row in self.rows for text in (row.label, row.side))) + 2
        across = max(1, (width - margin - 1) // CELL)
        self._left = min(max(self._left, self.column - across + 1), self.column)
        lines: list[Line] = []
        headings: list[Line] = []  # that of each line's block
        for index, row in enumerate(self.rows):
            foes = list(enumerate(self.found.foes(row)))
            left = max(0, min(self._left, len(foes) - across))
            shown = foes[left : left + across]
            if not index or row.side != self.rows[index - 1].side:
                names = (Span(fit(foe.label, CELL - 2) + "  ", "bold") for _, foe in shown)
                more = "←" * bool(left), "→" * bool(foes[left + across :])
                heading = line(
                    Span(f"{fit(row.side, margin - 2)}{more[0]:2}", "accent"), *names, Span(more[1], "accent")
                )
                lines += [(), heading] if index else [heading]
            lines += self._row(index, shown, margin)
            headings += [heading] * (len(lines) - len(headings))
            if index == self.row:
                self._top = min(max(self._top, len(lines) - height), len(lines) - 3)
        shown_lines = [headings[self._top + 1], *lines[self._top + 1 : self._top + height]]  # the foes stay in sight
        if lines[self._top + height :]:
            last = shown_lines[-1]
            shown_lines[-1] = (*last, Span("↓".rjust(width - width_of(last)), "bold accent"))
        return shown_lines

    def _row(self, index: int, foes: Sequence[tuple[int, Alike]], margin: int) -> Iterator[Line]:
        row = self.rows[index]
        for part in (0, 1):
            spans = [Span(fit("" if part else row.label, margin - 2) + "  ", "bold")]
            for column, foe in foes:
                cell = self.found.cells[row, foe]
                look = "bad" if fells(cell) else "warn" if not hurts(cell) else "" if part else "dim"
                look = "bold selected" if (index, column) == (self.row, self.column) else look
                spans += Span(fit(cell_texts(self.found, row, foe)[part], CELL - 1), look, (index, column)), Span(" ")
            yield tuple(spans)

    def clicked(self, target: Hashable, button: int) -> None:
        if isinstance(target, tuple):
            self.choose(*target)
        super().clicked(target, button)


class MatchupsPanel(Panel[Draft]):
    DEFAULT_CSS = """
    MatchupsPanel #grid { height: 1fr; padding: 0 1; }
    MatchupsPanel #cell { height: 4; padding: 0 1; border-top: solid $foreground 25%; }
    MatchupsPanel #flags { height: 4; padding: 0 1; }
    """
    KEYS = (("down", "attacker"), ("right", "target"), ("space", "the other way"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1, 0)"),
        Binding("up", "move(-1, 0)"),
        Binding("right", "move(0, 1)"),
        Binding("left", "move(0, -1)"),
        Binding("space", "turn"),
    ]

    def __init__(self, found: Matchups) -> None:
        super().__init__("Matchups")
        self.add_class("tall")
        self.grid, self.cell = Grid(found), Text(id="cell", indent=0)
        flags = (line(Span(each, "warn")) for each in words.flags(found))
        self.flags = Text([*flags, line(Span(words.legend(found), "dim"))], id="flags", indent=0)

    def body(self) -> ComposeResult:
        yield from (self.grid, self.cell, self.flags)

    def on_mount(self) -> None:
        self._tell()

    def on_resize(self) -> None:
        width = min(self.size.width, WIDEST_PANEL) - 4
        self.flags.styles.height = min(self.size.height // 3, len(wrapped(self.flags.content, width, 0)))

    def on_painted_clicked(self) -> None:
        self._tell()

    def action_move(self, down: int, right: int) -> None:
        self.grid.choose(self.grid.row + down, self.grid.column + right)
        self._tell()

    def action_turn(self) -> None:
        row, foe = self.grid.chosen
        self.grid.choose(self.grid.rows.index(foe), self.grid.found.foes(foe).index(row))
        self._tell()

    def _tell(self) -> None:
        found, (row, foe) = self.grid.found, self.grid.chosen
        self.cell.show([line(words.in_full(found, row.names[0], foe.names[0], found.cells[row, foe]))])
