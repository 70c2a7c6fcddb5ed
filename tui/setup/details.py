"""What the new-fight screen says about the line that its cursor is on."""

import re
from collections.abc import Iterable

from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import TITLES, Refusal
from phasekeeper.domain.state import PARTY, Sheet
from phasekeeper.rosters.files import Checked
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.summary import RunOn, listed, wounds_of
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.setup.plan import Entrant, Plan


def problem_lines(refusal: Refusal | None) -> list[Line]:
    return [line(Span("✗ ", "bold bad"), text) for text in refusal.message.splitlines()] if refusal else []


def about(plan: Plan, entrant: Entrant | None = None, width: int = 80) -> list[Line]:
    """A combatant's sheet and notes, or else the whole fight in brief."""
    if plan.checked is None:
        return problem_lines(plan.refusal)
    sheets = plan.checked.roster.sheets
    if entrant is None:
        doubts = sum(not guess.settled for document in plan.documents for guess in document.guesses)
        noted = dict.fromkeys(sheet.group or sheet.name for sheet in sheets if sheet.notes)
        advice = [
            f"{len(sheets)} to fight, under {listed(TITLES[plan.rules], *plan.options)}.",
            *plan.checked.roster.notes,
            doubts and "Each ? is a guess at what a level covers. Enter on it corrects it.",
            noted and f"There are notes on {listed(*noted)}: what was skipped or left to you.",
            all(sheet.side != PARTY for sheet in sheets) and "Nobody is in the party. Press p on the players' own.",
        ]
        return [part for text in advice if isinstance(text, str) for part in (line(text), ())]
    name = plan.table(entrant)["name"].casefold()
    sheet = next((each for each in sheets if name in (each.name.casefold(), each.group.casefold())), None)
    return sheet_lines(plan.checked, sheet, width) if sheet else []


def sheet_lines(checked: Checked, sheet: Sheet, width: int) -> list[Line]:
    summary = READERS[checked.roster.rules].summary(sheet, checked.state)
    notes = (*sheet.notes, *checked.remarks[sheet.name])
    count = notes and f"{counted(len(notes), 'note')} below"
    return [
        line(Span(sheet.group or sheet.name, "bold"), Span(f"  {listed(*wounds_of(sheet), count)}", "warn")),
        *(part for text in _unwrapped(summary.lines) for part in _flowed(text, width)),
        *([line(Span("Notes", "accent"))] if notes else []),
        *(line(Span("• ", "warn"), note) for note in notes),
    ]


def _unwrapped(lines: Iterable[str]) -> list[str]:
    """Prose comes wrapped for the whole terminal, and the pane is narrower."""
    whole: list[str] = []
    for text in lines:
        if isinstance(text, RunOn):
            whole[-1] += f" {text.strip()}"
        else:
            whole.append(text)
    return whole


def _flowed(text: str, width: int) -> list[Line]:
    """A line of columns in a narrow pane, broken between them so that STR stays with its 18."""
    first, *rest = re.split(" {2,}", text.strip())
    indent = "  " if text.startswith(" ") else ""
    rows = [indent + first]
    for part in rest:
        if len(rows[-1]) + 2 + len(part) > width:
            rows.append(2 * indent + part)
        else:
            rows[-1] += f"  {part}"
    return [*map(line, rows)]
