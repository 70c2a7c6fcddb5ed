"""Writing combatants as a TOML roster."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from phasekeeper.domain.games import AnyState
from phasekeeper.rosters import tomlfile
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.party import table_of

HEADING = "# Written by Phasekeeper, which replaces this file if it is saved again.\n"


def cast_of(state: AnyState) -> list[Values]:
    """Everyone's sheet. A whole group whose members are alike is one table with a count."""
    tables = []
    for group, members in groupby((table_of(state, who) for who in state.combatants), lambda each: each.get("group")):
        rows = list(members)
        whole = [rows[0] | {"name": f"{group} {number}"} for number in range(1, len(rows) + 1)]
        if group and rows[1:] and rows == whole:
            rows = [
                {key: value for key, value in rows[0].items() if key != "group"} | {"name": group, "count": len(rows)}
            ]
        tables += rows
    return tables


def roster_text(state: AnyState, tables: list[Values], *, all_moves: bool = False) -> str:
    """With what the sheets rely on in this state, such as Moves from the table's own cards."""
    named = {text.casefold() for text in _texts(tables)}
    lists = {
        key: needed
        for key, each in READERS[state.rules].tables(state).items()
        if (needed := [table for table in each if all_moves or table["name"].casefold() in named])
    }
    return HEADING + tomlfile.write({"rules": state.rules, **lists, "combatant": tables})


def is_anothers(path: Path) -> bool:
    """Whether a file is there that `roster_text` did not begin."""
    try:
        with path.open("rb") as file:
            return not file.readline(200).startswith(HEADING.rstrip().encode())
    except OSError:
        return os.path.lexists(path)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
