"""Writing a fight to a file, in the format that its ending names."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from phasekeeper.domain.dice import is_foreseeable
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.exports.account import Account
from phasekeeper.exports.destination import kept_as, write_export
from phasekeeper.exports.markdown import markdown
from phasekeeper.exports.page import page
from phasekeeper.exports.recap import recap_markdown
from phasekeeper.exports.spreadsheet import spreadsheet
from phasekeeper.progress import Progress
from phasekeeper.rosters.limits import LARGEST_TEXT
from phasekeeper.rosters.saving import cast_of, roster_text
from phasekeeper.store.history import History
from phasekeeper.store.logfile import first_break, lines_of
from phasekeeper.store.records import Damaged

LOG, ROSTER = ".jsonl", ".toml"
WRITERS: dict[str, Callable[[Account], Iterator[str]]] = {".md": markdown, ".csv": spreadsheet, ".html": page}
RECAP = {".md": recap_markdown}


class Exported(NamedTuple):
    lines: list[str]  # what to tell the GM
    kept: Path | None  # where another file of that name now is


def export_to(
    history: History, path: Path, *, players: bool = False, recap: bool = False, progress: Progress | None = None
) -> Exported:
    """`players` leaves out the GM's secrets. The file is whole, or stays as it was."""
    ending, broken = path.suffix.casefold(), first_break(history)
    damage = f"{history.name} is damaged at entry {broken}; `phasekeeper verify` says more."
    if broken and os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        raise Damaged(f"{damage} {path} may be a sound copy, and is left as it is. Choose another name.")
    if recap and ending not in RECAP:
        raise BadInput(f"A recap is written as Markdown. End its name in {', '.join(RECAP)}.")
    lines = [f"Wrote {path}: {counted(history.fight.version, 'entry', 'entries')}, head {history.head}."]
    if ending in WRITERS:
        account = Account(history, players=players or recap, progress=progress)
        chunks: Iterable[bytes] = (text.encode() for text in (RECAP if recap else WRITERS)[ending](account))
    elif ending == ROSTER:
        chunks = [_roster(history, players=players)]
        lines = [f"Wrote {path}: {counted(len(history.fight.state.combatants), 'combatant')}, without their wounds."]
    elif ending != LOG:
        raise BadInput(
            f'"{path.name}" does not say which format to write. End it in {LOG}, {ROSTER}, {", ".join(WRITERS)}.'
        )
    elif players:
        raise BadInput(f"A {LOG} log holds everything, the seed too. For the players, use {', '.join(WRITERS)}.")
    else:
        chunks = lines_of(history)
        holds = "the seed of the engine's dice" if is_foreseeable(history.fight.seed) else "every foe's sheet"
        lines.append(f"It holds {holds}, so keep it from the players until the fight is over.")
    if kept := write_export(history.stream, path, chunks):
        lines.append(kept_as(kept))
    if broken:
        raise Damaged(f"{damage} {path} was written all the same, damage included.")
    return Exported([*lines, *filter(None, [history.warning])], kept)


def _roster(history: History, *, players: bool) -> bytes:
    state = history.fight.state
    if players:
        raise BadInput(f"A {ROSTER} roster holds every foe's sheet. For the players, use {', '.join(WRITERS)}.")
    if not state.combatants:
        raise BadInput(f"Nobody is in {history.name}, so there is no roster to write.")
    if len(roster := roster_text(state, cast_of(state), all_moves=True).encode()) > LARGEST_TEXT:
        raise BadInput(f"A roster has at most {LARGEST_TEXT // 1_000_000} MB, and this would be more. Use {LOG}.")
    return roster
