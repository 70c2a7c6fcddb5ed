"""Writing a fight to a file, in the format that its ending names."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from phasekeeper.domain.dice import is_foreseeable
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.exports.account import Account
from phasekeeper.exports.markdown import markdown
from phasekeeper.exports.page import page
from phasekeeper.exports.recap import recap_markdown
from phasekeeper.exports.spreadsheet import holds_another_table, spreadsheet
from phasekeeper.rosters.saving import cast_of, is_anothers, roster_text, write_whole
from phasekeeper.store.chain import Progress
from phasekeeper.store.history import History
from phasekeeper.store.logfile import first_break, lines_of
from phasekeeper.store.records import Damaged

LOG, ROSTER = ".jsonl", ".toml"
WRITERS: dict[str, Callable[[Account], Iterator[str]]] = {".md": markdown, ".csv": spreadsheet, ".html": page}
RECAP = {".md": recap_markdown}


def export_to(
    history: History, path: Path, *, players: bool = False, recap: bool = False, progress: Progress | None = None
) -> list[str]:
    """Returns what to tell the GM. `players` leaves out his secrets. The file is whole, or stays as it was."""
    ending, broken = path.suffix.casefold(), first_break(history)
    damage = f"{history.name} is damaged at entry {broken}; `phasekeeper verify` says more."
    if broken and os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        raise Damaged(f"{damage} {path} may be a sound copy, and is left as it is. Choose another name.")
    if (ending == ".csv" and holds_another_table(path)) or (ending == ROSTER and is_anothers(path)):
        raise BadInput(f"{path} is not an earlier export, and may be a roster. Choose another name, or delete it.")
    if recap and ending not in RECAP:
        raise BadInput(f"A recap is written as Markdown. End its name in {', '.join(RECAP)}.")
    if ending == ROSTER:
        return _roster(history, path, players=players)
    if ending in WRITERS:
        account = Account(history, players=players or recap, progress=progress)
        write_whole(path, (text.encode() for text in (RECAP if recap else WRITERS)[ending](account)))
    elif ending != LOG:
        raise BadInput(
            f'"{path.name}" does not say which format to write. End it in {LOG}, {ROSTER}, {", ".join(WRITERS)}.'
        )
    elif players:
        raise BadInput(f"A {LOG} log holds everything, the seed too. For the players, use {', '.join(WRITERS)}.")
    else:
        write_whole(path, lines_of(history))
    if broken:
        raise Damaged(f"{damage} {path} was written all the same, damage included.")
    lines = [f"Wrote {path}: {history.fight.version} entries, head {history.head}."]
    if ending == LOG:
        holds = "the seed of the engine's dice" if is_foreseeable(history.fight.seed) else "every foe's sheet"
        lines.append(f"It holds {holds}, so keep it from the players until the fight is over.")
    return [*lines, *filter(None, [history.warning])]


def _roster(history: History, path: Path, *, players: bool) -> list[str]:
    state = history.fight.state
    if players:
        raise BadInput(f"A {ROSTER} roster holds every foe's sheet. For the players, use {', '.join(WRITERS)}.")
    if not state.combatants:
        raise BadInput(f"Nobody is in {history.name}, so there is no roster to write.")
    write_whole(path, [roster_text(state, cast_of(state), all_moves=True).encode()])
    wrote = f"Wrote {path}: {counted(len(state.combatants), 'combatant')}, without their wounds."
    return [wrote, *filter(None, [history.warning])]
