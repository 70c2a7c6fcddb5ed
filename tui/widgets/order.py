"""The order of play, with minions folded into one row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, groupby

from msgspec.structs import replace
from rich.cells import cell_len

from phasekeeper.domain.state import PARTY
from phasekeeper.projections.view import MARKS, Board, Row
from phasekeeper.tui.paint import Line, Span, bar, fit, health_look, line, looking, spark, width_of
from phasekeeper.tui.widgets.painted import Painted

BAR = 6
NAME_WIDTHS = (9, 22)
TAG_ROOM = 9
INDENT = 7
MOST_SPARKS = 6
GRAVEST = ("dead", "dying", "unconscious", "stunned")
SHORT_TAGS = {"unconscious": "KO", "stunned": "Stun", "entangled": "bound", "grabbed": "held", "blinded": "blind"}
SHORT_TAGS |= {"holding": "holds", "aborted": "Abort", "surprised": "caught", "grabbing": "grabs"}

_NUMBER = re.compile(r"-?[0-9]+")


def _figures(row: Row) -> list[str]:
    return [*(str(gauge.now) for gauge in row.gauges), *row.values]


class OrderTable(Painted):
    """A click on a row sends that combatant's name."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._board: Board | None = None
        self._before: dict[str, list[str]] = {}
        self._selected: str | None = None
        self._unfolded = ""
        self._sides: dict[str, Span] = {}
        self._top = 0
        self._follow = True
        self._has_wide_ranks = False

    def show(self, board: Board, selected: str | None, *, before: Board | None = None, unfold: str = "") -> None:
        """Figures that differ from `before` stand out."""
        self._board, self._selected, self._unfolded, self._follow = board, selected, unfold, True
        self._before = {row.name: _figures(row) for row in before.rows} if before else {}
        self._sides = side_marks(board.rows)
        self.entitle(f"Order · {board.legend}" if board.legend else "Order")
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        board = self._board
        if board is None or not board.rows:
            return [line(Span("Nobody is here yet.", "dim"))]
        folds = [list(rows) for _, rows in groupby(board.rows, self._fold_key)]
        gauges = max((row.gauges for row in board.rows), key=len)
        headings = [*(gauge.name.upper() for gauge in gauges), *board.columns]
        figures = [_figures(_as_one(rows)) for rows in folds]
        sizes = [
            max(len(heading), *(cell_len(cells[i]) for cells in figures if i < len(cells)), 1) + 1
            for i, heading in enumerate(headings)
        ]
        if gauges:  # a group's health takes a cell for each member, or else "12 up"
            wanted = max(len(rows) if len(rows) <= MOST_SPARKS else len(f"{len(rows)} up") for rows in folds) + 1
            sizes[0] += max(0, wanted - sum(sizes[: len(gauges)]))
        room = width - 6 - sum(sizes) - TAG_ROOM
        longest = max(cell_len(self._label(rows)) for rows in folds)
        name_width = max(NAME_WIDTHS[0], min(longest, room, NAME_WIDTHS[1]))
        bar_width = BAR if room - name_width > BAR else 0
        self._has_wide_ranks = any(len(str(row.rank or 0)) > 2 for row in board.rows)
        head = fit(board.rank, 4 + self._has_wide_ranks, right=True) + " " * (
            2 + name_width + bar_width + bool(bar_width)
        )
        head += "".join(fit(heading, size, right=True) for heading, size in zip(headings, sizes, strict=True))

        visible = height - 1
        at = next((i for i, rows in enumerate(folds) if any(row.name == self._selected for row in rows)), 0)
        if self._follow:
            self._top = min(max(self._top, at - visible + 2), max(0, at - 1))
        self._top = max(0, min(self._top, len(folds) - visible))
        shown = folds[self._top : self._top + visible]
        hidden = [
            f"{arrow} {n} more" for arrow, n in (("↑", self._top), ("↓", len(folds) - self._top - visible)) if n > 0
        ]
        sides = (f"{mark.text} {side or 'foes'}" for side, mark in self._sides.items())
        self.entitle(self._title, "  ".join((*hidden, *sides)))
        lines, spare = [line(Span(head, "dim"))], visible - len(shown)
        for rows in shown:
            tagged = _tagged(self._line(rows, name_width, bar_width, sizes), rows, width, may_run_on=spare > 0)
            spare -= len(tagged) - 1
            lines += (looking(each, "", _lead(rows).name) for each in tagged)
        return lines

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def _scroll(self, rows: int) -> None:
        self._top, self._follow = self._top + rows, False
        self.repaint()

    def _fold_key(self, row: Row) -> tuple[str, object]:
        return (row.group, row.rank) if row.group and row.group != self._unfolded else (row.name, "alone")

    def _label(self, rows: list[Row]) -> str:
        acting = next((row for row in rows if row.standing == "acting"), None)
        if len(rows) == 1:
            return rows[0].name
        return f"{acting.name}/{len(rows)}" if acting else f"{rows[0].group} ×{len(rows)}"

    def _line(self, rows: list[Row], name_width: int, bar_width: int, sizes: list[int]) -> Line:
        lead = _lead(rows)
        selected = any(row.name == self._selected for row in rows)
        look = "bold" if lead.standing == "acting" else "dim" if lead.standing in ("out", "idle", "done") else ""
        spans = [
            Span(f"{MARKS[lead.standing]} ", "bold accent" if lead.standing == "acting" else "dim"),
            Span(fit("" if lead.rank is None else str(lead.rank), 2 + self._has_wide_ranks, right=True) + " ", "dim"),
            self._sides.get(lead.side, Span(" ")),
            Span(_shortened(self._label(rows), name_width), f"{look} {'selected' if selected else ''}"),
        ]
        cells = self._cells(_as_one(rows), sizes)
        if len(rows) > 1 and lead.gauges:
            room = bar_width + bool(bar_width) + sum(sizes[: len(lead.gauges)]) - 1
            cells[: len(lead.gauges)] = [Span(" "), *_health_of_each(rows, room)]
        elif bar_width:
            first = lead.gauges[0] if lead.gauges else None
            spans += [Span(" "), bar(first.now, first.full, bar_width) if first else Span(" " * bar_width)]
        return (*spans, *cells)

    def _cells(self, row: Row, sizes: list[int]) -> list[Span]:
        figures = _figures(row)
        before = self._before.get(row.name, figures)
        looks = [health_look(gauge.now, gauge.full).replace("good", "") for gauge in row.gauges]
        cells = []
        for index, (text, size) in enumerate(zip(figures, sizes, strict=False)):
            look = looks[index] if index < len(looks) else ""
            changed = before[index : index + 1] != [text] and text.lstrip("-")[:1].isdigit()
            marked = f"*{text}" if changed else text
            cells.append(Span(fit(marked, size, right=True), f"{look or 'accent'} bold" if changed else look))
        return cells


def _lead(rows: list[Row]) -> Row:
    return min(rows, key=lambda row: list(MARKS).index(row.standing))


def _tagged(figures: Line, rows: list[Row], width: int, *, may_run_on: bool) -> list[Line]:
    """A row with its conditions, which take a line of their own if they must and one is spare."""
    tags = Counter(tag for row in rows for tag in (row.tags if len(rows) == 1 else row.tags[:1]))
    tags.update("hidden" for row in rows if row.hidden)
    counted = [("" if count == len(rows) else f"{count} ", tag) for tag, count in tags.items()]
    counted.sort(key=lambda each: GRAVEST.index(each[1]) if each[1] in GRAVEST else len(GRAVEST))
    room = max(0, width - width_of(figures))
    beside = whole_words(counted, room - 1)
    if may_run_on and beside.endswith("…"):
        return [figures, line(Span(fit(" " * INDENT + whole_words(counted, width - INDENT), width), "warn"))]
    return [(*figures, Span(fit(f" {beside}", room), "warn"))]


def _shortened(label: str, width: int) -> str:
    """The number at its end is kept, since that tells one minion or group from the next."""
    stem, _, number = label.rpartition(" ")
    if cell_len(label) > width and stem and number[-1:].isdecimal() and cell_len(number) < width - 2:
        return fit(stem, width - cell_len(number)) + number
    return fit(label, width)


def side_marks(rows: Sequence[Row]) -> dict[str, Span]:
    """A shape for each side, if there is more than one."""
    others = sorted({row.side for row in rows} - {PARTY})
    marks = {PARTY: Span("◆", "accent")} if any(row.side == PARTY for row in rows) else {}
    marks |= {side: Span(shape, "bad") for side, shape in zip(others, cycle("△□▽☆"))}
    return marks if len(marks) > 1 else {}


def whole_words(tags: Sequence[tuple[str, str]], room: int) -> str:
    """As many as fit, each after its count. None is cut, and the card has them all."""
    for shown in range(len(tags), 0, -1):
        more = "…" if shown < len(tags) else ""  # a count, such as +1, would read as a modifier
        for names, gap in (({}, " "), (SHORT_TAGS, " "), (SHORT_TAGS, "")):
            text = f"{f',{gap}'.join(count + names.get(tag, tag) for count, tag in tags[:shown])}{gap}{more}".strip()
            if cell_len(text) <= room:
                return text
    return "…" if tags else ""


def _as_one(rows: list[Row]) -> Row:
    """A group's row. Where those who are still up differ in a figure, it has the lowest and the highest."""
    up = [row for row in rows if row.standing != "out"] or rows
    lead = next((row for row in up if row.standing == "acting"), up[0])
    if not up[1:]:
        return lead
    return replace(lead, values=[_spanning(own, [row.values[i] for row in up]) for i, own in enumerate(lead.values)])


def _spanning(own: str, values: Sequence[str]) -> str:
    numbers = [int(number) for value in values for number in _NUMBER.findall(value)]
    return f"{min(numbers)}–{max(numbers)}" if len(set(values)) > 1 and _NUMBER.match(own) else own


def _health_of_each(rows: list[Row], room: int) -> Line:
    if len(rows) > room:
        return line(fit(f"{sum(row.standing != 'out' for row in rows)} up", room))
    gap = " " if 2 * len(rows) <= room else ""
    sparks = [spark(0 if row.standing == "out" else row.gauges[0].now, row.gauges[0].full) for row in rows]
    spans = tuple(span._replace(text=span.text + gap) for span in sparks)
    return (*spans, Span(" " * (room - width_of(spans))))
