"""Statistics, folded from the play that stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from phasekeeper.domain.play import Past
from phasekeeper.domain.timeline import Fight
from phasekeeper.projections.amendment import standing_play
from phasekeeper.projections.games import view_of
from phasekeeper.projections.tally import Column


class Section(Struct, frozen=True):
    title: str
    columns: Sequence[Column]
    rows: Mapping[str, Sequence[float]]
    legend: str

    def cells(self) -> list[list[str]]:
        """As text, with the headings first."""
        rows = (
            [who, *(f"{value:.{0 if column.exact else 1}f}" for column, value in zip(self.columns, row, strict=True))]
            for who, row in self.rows.items()
        )
        return [[self.title, *(column.heading for column in self.columns)], *rows]


class Statistics(Struct, frozen=True):
    sections: Sequence[Section]  # those with anything to show
    totals: Mapping[str, Mapping[str, float]]  # by combatant, then by column key


def statistics(past: Past, fight: Fight, who: str | None = None) -> Statistics:
    """Struck steps and replaced versions do not count."""
    counts: dict[str, dict[Column, float]] = defaultdict(lambda: defaultdict(int))
    tally = view_of(fight.state).tally
    for step in standing_play(past, fight):
        for name, column, amount in tally.count(step.events):
            counts[name][column] += amount
    names = [name for name in dict.fromkeys((*fight.state.combatants, *counts)) if who in (None, name)]
    totals = {name: {column.key: round(counts[name][column], 4) for column in tally.columns} for name in names}
    sections = []
    for title in dict.fromkeys(column.section for column in tally.columns):
        columns = [column for column in tally.columns if column.section == title]
        rows = {name: [counts[name][column] for column in columns] for name in names}
        if rows := {name: row for name, row in rows.items() if any(row)}:
            sections.append(Section(title, columns, rows, tally.legends.get(title, "")))
    return Statistics(sections, totals)
