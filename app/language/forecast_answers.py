"""Forecasts and matchups, as JSON and as plain lines."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import Struct, to_builtins
from rich.cells import cell_len

from phasekeeper.domain.forecast import Setup
from phasekeeper.domain.games import AnyState
from phasekeeper.forecasts.asked import Asked
from phasekeeper.forecasts.run import Run
from phasekeeper.forecasts.sample import branches_at, setup_at
from phasekeeper.language.verb import Answer
from phasekeeper.progress import Interrupted, Progress
from phasekeeper.projections import forecast_words as words
from phasekeeper.projections.comparison import Comparison, compare
from phasekeeper.projections.forecast import Forecast, Shifts, ShiftTally, Tally
from phasekeeper.projections.games import view_of
from phasekeeper.projections.matchups import Alike, Matchups, fells, matchups
from phasekeeper.projections.view import Json
from phasekeeper.store.history import History
from phasekeeper.text import columns

PAGE_WIDTH = 100

T = TypeVar("T")


class Forecasting(Struct, frozen=True):
    """One that has yet to be played."""

    setup: Setup
    asked: Asked

    def run(self) -> Run[Forecast]:
        return Run(Tally(self.setup), self.asked.fights, self.asked.cores)


class Shifting(Struct, frozen=True):
    """The same for a what-if."""

    found: Comparison
    next_entry: int
    asked: Asked

    def run(self) -> Run[Shifts]:
        found, asked = self.found, self.asked
        states = {f"just after entry {found.change.about}": found.just_after} if found.just_after else {}
        if (last := (found.was, found.would)) != found.just_after:
            states[f"just before entry {found.stopped.entry}" if found.stopped else "now"] = last
        setup = partial(Setup, next_entry=self.next_entry + 1, seed=asked.seed, spread=asked.spread)
        pairs = {when: (setup(was), setup(would)) for when, (was, would) in states.items()}
        return Run(ShiftTally(pairs), asked.fights, asked.cores)


def forecast(history: History, asked: Asked) -> Answer:
    if asked.change:
        shifting = Shifting(compare(history, history.fight, asked.change), history.fight.next_entry, asked)
        return Answer({}, (), shifting, partial(_played, shifting.run(), _shifts))
    setup = setup_at(history, asked.at, asked.seed, asked.spread)
    job = Forecasting(setup, asked)
    return Answer({}, (), job, partial(_played, job.run(), partial(_forecast, setup)))


def _played(run: Run[T], tell: Callable[[T, str], Answer], progress: Progress | None) -> Answer:
    with suppress(Interrupted):
        run.play(progress)
    answer = tell(run.tally.result(), words.fights_played(run.tally.fights, run.fights))
    return Answer(answer.data | {"interrupted": run.tally.fights < run.fights}, answer.lines, answer.subject)


def origin(setup: Setup) -> str:
    return f"entry {branches_at(setup)}" if setup.state.started else "the start"


def groups_in(state: AnyState) -> dict[str, str]:
    return {who: each.sheet.group or who for who, each in state.combatants.items()}


def _forecast(setup: Setup, found: Forecast, played: str) -> Answer:
    at, percent = branches_at(setup), words.percent
    chances = [[name, percent(side.wins), f"({words.between(side)})"] for name, side in found.sides.items()]
    chances += [[words.UNDECIDED, percent(found.undecided), ""]] if found.undecided else []
    fates = [[who, fate.side, percent(fate.falls), percent(fate.dies)] for who, fate in found.combatants.items()]
    notes = words.left_out(found, groups_in(setup.state)) | {"Assumed": words.assumptions(found)}
    lines = [
        f"Who wins, in {played} from {origin(setup)} (95% interval):",
        *(f"  {each}" for each in columns(chances)),
        words.lasting(found),
        *words.costs(found),
        *columns([["", "Side", "Falls", "Dies"], *fates]),
    ]
    for heading, texts in notes.items():
        lines += [f"{heading}:", *(f"  {each}" for each in texts)]
    return Answer(view_of(setup.state).clock(setup.state) | {"at": at} | to_builtins(found), lines, found)


def _shifts(found: Shifts, played: str) -> Answer:
    rows = [["", "", "As it went", "As it would go", ""]]
    for when, shifts in found.shifts.items():
        for index, (side, shift) in enumerate(shifts.items()):
            chances = map(words.percent, (shift.was, shift.would))
            rows.append(["" if index else when.capitalize(), side, *chances, words.points(shift)])
    data = to_builtins(found) | {"shifts": [{"when": x, "sides": to_builtins(y)} for x, y in found.shifts.items()]}
    return Answer(data, [f"Who wins, in {played} of each course (95% interval):", *columns(rows)], found)


def grid(state: AnyState) -> Answer:
    found = matchups(state)
    cells: Json = {}
    for (row, foe), cell in found.cells.items():
        for who in row.names:
            cells.setdefault(who, {}).update(dict.fromkeys(foe.names, to_builtins(cell)))
    data = {
        "matchups": cells,
        "unit": found.action,
        "cannot_be_hurt": _names(found.cannot_be_hurt),
        "harmless": _names(found.harmless),
        "one_blow": {who: _names(foes) for row, foes in found.one_blow.items() for who in row.names},
    }
    lines = [*_grid_lines(found), words.legend(found), *words.flags(found)]
    return Answer(view_of(state).clock(state) | data, lines, found)


def _names(rows: Sequence[Alike]) -> list[str]:
    return [who for row in rows for who in row.names]


def _grid_lines(found: Matchups) -> Iterator[str]:
    """A block for each side's attacks, in as many parts as the page needs."""
    for side in dict.fromkeys(row.side for row in found.rows):
        rows = [row for row in found.rows if row.side == side]
        heads = [f"{side} against", *(text for row in rows for text in (row.label, ""))]
        part = [heads]
        for foe in found.foes(rows[0]):
            column = [foe.label, *(text for row in rows for text in cell_texts(found, row, foe))]
            if part[1:] and sum(max(map(cell_len, each)) + 3 for each in (*part, column)) > PAGE_WIDTH:
                yield from (*columns(list(zip(*part, strict=True))), "")
                part = [heads]
            part.append([f" {text}" for text in column])
        yield from (*columns(list(zip(*part, strict=True))), "")


def cell_texts(found: Matchups, row: Alike, foe: Alike) -> tuple[str, str]:
    cell = found.cells[row, foe]
    if cell is None or not (figures := words.figures(cell)):
        return "cannot hurt", ""
    return f"{cell.attack}{' !' * fells(cell)}", " ".join(each.rjust(4 if "%" in each else 3) for each in figures)
