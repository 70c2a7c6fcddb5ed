"""The GM's own catalogue: a roster of Moves in the user's data folder, which every Novus fight begins with."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from phasekeeper.domain.novus.catalogue import Move
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters import tomlfile
from phasekeeper.rosters.decoding import read_text
from phasekeeper.rosters.novus.moves import move_table, read_move
from phasekeeper.writing import write_whole

_HEADING = "# Your own Novus Moves. Every new fight has them.\n"
_NEXT_MOVE = re.compile(r"^(?=\[\[move\]\])", re.MULTILINE)


class Kept(NamedTuple):
    moves: Sequence[Move] = ()
    text: str = ""
    problem: str = ""  # if there is one, it gives no Moves


def catalogue_path() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("PHASEKEEPER_MOVES") or user_data_path("phasekeeper", appauthor=False) / "moves.toml")


def kept() -> Kept:
    path, text = catalogue_path(), ""
    if not os.path.lexists(path):
        return Kept()
    try:
        text = read_text(path)
        fields = tomlfile.read(text, str(path)).fields()
    except BadInput as error:
        return Kept(text=text, problem=error.message)
    fields.choice("rules", ["novus"], "")
    moves = fields.each("move", read_move)
    fields.distinct("move", (move.name for move in moves))
    fields.finish()
    return Kept(text=text, problem=fields.source.problems[0]) if fields.source.problems else Kept(moves, text)


def keep(move: Move) -> None:
    _rewrite(move.name, move)


def forget(name: str) -> None:
    _rewrite(name, None)


def _rewrite(name: str, new: Move | None) -> None:
    """The other Moves stay as they were typed, and no comment is lost."""
    old, path = kept(), catalogue_path().resolve()
    if old.problem:
        raise BadInput(f"Your catalogue is not changed until this is mended. {old.problem}")
    head, *blocks = _NEXT_MOVE.split(old.text or _HEADING)
    if len(blocks) != len(old.moves):
        head, blocks = "\n".join(tomlfile.comments(old.text)) or _HEADING, [*map(_block, old.moves)]
    by_name = {move.name.casefold(): block for move, block in zip(old.moves, blocks, strict=True)}
    comments = "\n".join(tomlfile.comments(by_name.get(name.casefold(), "")))  # the last may head the next Move
    by_name[name.casefold()] = (_block(new) if new else "") + comments
    text = "\n\n".join(filter(None, (part.strip() for part in (head, *by_name.values())))) + "\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
    write_whole(path, [text.encode()])


def _block(move: Move) -> str:
    return f"[[move]]\n{tomlfile.write(move_table(move))}"
