"""A sheet as `check` shows it."""

from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import wrap

from msgspec import Struct

from phasekeeper.domain.plural import counted
from phasekeeper.domain.state import Sheet
from phasekeeper.projections.view import Json
from phasekeeper.rosters.document import Document
from phasekeeper.text import columns


class Summary(Struct, frozen=True):
    data: Json
    lines: Sequence[str]


class Tally(Struct, frozen=True):
    """A character's combat purchases, by how much of each the engine plays."""

    whole: tuple[str, ...] = ()
    partly: tuple[str, ...] = ()  # with something on them for the GM
    unplayed: tuple[str, ...] = ()

    @property
    def data(self) -> Json:
        played = len(self.whole) + len(self.partly)
        return {
            "total": played + len(self.unplayed),
            "played": played,
            "with_note": [*self.partly],
            "not_played": [*self.unplayed],
        }

    def __str__(self) -> str:
        played, total = self.data["played"], self.data["total"]
        noted = f", {len(self.partly)} of them with a note for the GM" if self.partly else ""
        return f"Played: {played} of {counted(total, 'combat purchase')}{noted}."


class Tallied(Document, frozen=True):
    """One character, from a file that lists purchases."""

    tally: Tally = Tally()


class RunOn(str):
    """A line that carries on from the one before."""


def section(title: str, rows: Sequence[Sequence[str]]) -> list[str]:
    return [title, *(f"  {line}" for line in columns(rows))] if rows else []


def remarks(title: str, texts: Sequence[str]) -> list[str]:
    return [title, *(line for text in texts for line in wrapped(text, "  - "))] if texts else []


def wrapped(text: str, bullet: str = "") -> list[str]:
    width = max(get_terminal_size((120, 24)).columns - 3, 40)
    lines = wrap(text, width, initial_indent=bullet, subsequent_indent=" " * (len(bullet) or 2), break_on_hyphens=False)
    return [*lines[:1], *map(RunOn, lines[1:])]


def listed(*parts: object) -> str:
    """The parts that there are, with commas between."""
    return ", ".join(str(part) for part in parts if part)


def wounds_of(sheet: Sheet) -> list[str]:
    return [f"{lost} {gauge.upper()} lost" for gauge, lost in sheet.wounds.items()]


def points(amount: int) -> str:
    return counted(amount, "point")
