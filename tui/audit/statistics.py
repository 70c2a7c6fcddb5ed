"""The statistics, as tables in which each column's highest figure stands out."""

from collections.abc import Iterator

from rich.cells import cell_len

from phasekeeper.projections.statistics import Section, Statistics
from phasekeeper.tui.paint import Line, Span, fit, line
from phasekeeper.tui.panel import Page

WIDEST_NAME = 14


class StatisticsPanel(Page):
    def __init__(self, found: Statistics) -> None:
        names = (name for section in found.sections for name in (section.title, *section.rows))
        width = min(max(map(cell_len, names), default=0), WIDEST_NAME)
        lines = [each for section in found.sections for each in _table(section, width)]
        super().__init__("Statistics", lines[:-1] or [line("There is nothing to count yet.")])


def _table(section: Section, name_width: int) -> Iterator[Line]:
    (title, *headings), *rows = section.cells()
    widths = [max(len(heading), 4) + 2 for heading in headings]
    highest = [max(column) for column in zip(*section.rows.values(), strict=True)]
    yield line(
        Span(fit(title, name_width), "bold accent"),
        *(Span(heading.rjust(width), "bold") for heading, width in zip(headings, widths, strict=True)),
    )
    for (who, *cells), values in zip(rows, section.rows.values(), strict=True):
        figures = (
            Span(cell.rjust(width), "dim" if not value else "bold good" if value == most else "")
            for cell, width, value, most in zip(cells, widths, values, highest, strict=True)
        )
        yield line(fit(who, name_width), *figures)
    yield line(Span(section.legend, "dim"))
    yield ()
