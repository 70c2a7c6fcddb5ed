"""A sheet as `check` shows it."""

from collections.abc import Sequence

from msgspec import Struct

from phasekeeper.domain.plural import counted
from phasekeeper.domain.state import Sheet
from phasekeeper.projections.view import Json
from phasekeeper.text import columns


class Summary(Struct, frozen=True):
    data: Json
    lines: Sequence[str]


def section(title: str, rows: Sequence[Sequence[str]]) -> list[str]:
    return [title, *(f"  {line}" for line in columns(rows))] if rows else []


def listed(*parts: object) -> str:
    """The parts that there are, with commas between."""
    return ", ".join(str(part) for part in parts if part)


def wounds_of(sheet: Sheet) -> list[str]:
    return [f"{lost} {gauge.upper()} lost" for gauge, lost in sheet.wounds.items()]


def points(amount: int) -> str:
    return counted(amount, "point")
