"""Writing a fight to a file, in the format that its ending names."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from phasekeeper.domain.dice import is_foreseeable
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.exports.account import Account
from phasekeeper.exports.markdown import markdown
from phasekeeper.exports.page import page
from phasekeeper.exports.spreadsheet import holds_another_table, spreadsheet
from phasekeeper.store.chain import Progress
from phasekeeper.store.history import History
from phasekeeper.store.logfile import first_break, lines_of
from phasekeeper.store.records import Damaged

LOG = ".jsonl"
WRITERS: dict[str, Callable[[Account], Iterator[str]]] = {".md": markdown, ".csv": spreadsheet, ".html": page}


def export_to(history: History, path: Path, *, players: bool = False, progress: Progress | None = None) -> list[str]:
    """Returns what to tell the GM. `players` leaves out his secrets. The file is whole, or stays as it was."""
    ending, broken = path.suffix.casefold(), first_break(history)
    damage = f"{history.name} is damaged at entry {broken}; `phasekeeper verify` says more."
    if broken and os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        raise Damaged(f"{damage} {path} may be a sound copy, and is left as it is. Choose another name.")
    if ending == ".csv" and holds_another_table(path):
        raise BadInput(f"{path} is not an earlier export, and may be a roster. Choose another name, or delete it.")
    if ending in WRITERS:
        _write(path, (text.encode() for text in WRITERS[ending](Account(history, players=players, progress=progress))))
    elif ending != LOG:
        raise BadInput(f'"{path.name}" does not say which format to write. End it in {LOG}, {", ".join(WRITERS)}.')
    elif players:
        raise BadInput(f"A {LOG} log holds everything, the seed too. For the players, use {', '.join(WRITERS)}.")
    else:
        _write(path, lines_of(history))
    if broken:
        raise Damaged(f"{damage} {path} was written all the same, damage included.")
    lines = [f"Wrote {path}: {history.fight.version} entries, head {history.head}."]
    if ending == LOG:
        holds = "the seed of the engine's dice" if is_foreseeable(history.fight.seed) else "every foe's sheet"
        lines.append(f"It holds {holds}, so keep it from the players until the fight is over.")
    return [*lines, *filter(None, [history.warning])]


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))  # so that a link is followed, not replaced
    draft = target.with_name(f".phasekeeper-{secrets.token_hex(4)}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInput(f"{path} is not a file that can be written. Choose another name.")
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise BadInput(f"{path} cannot be written: {reason}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
