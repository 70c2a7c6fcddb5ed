"""Combatants that are kept between fights: the rosters in a folder of the user's, and the stock foes."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.rosters.document import CORRECTIONS, Document, typed_in
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.files import games_for, open_documents, read_documents, understood
from phasekeeper.rosters.formats import ENDINGS
from phasekeeper.rosters.party import table_of
from phasekeeper.rosters.saving import is_anothers, roster_text
from phasekeeper.text import as_sought
from phasekeeper.writing import write_whole

_ONE_FIGHT = ("count", "group", "hidden")  # keys that are not kept


class Kept(NamedTuple):
    name: str
    rules: str
    table: Values
    source: Document  # its file, which may hold what the table relies on
    path: Path
    is_stock: bool

    def document(self, **keys: object) -> Document:
        """A roster of just this one."""
        one = self.source.having([self.table | keys])
        return replace(one, values=one.values | {"rules": self.rules}, guesses=(), correct=None)


class Library(NamedTuple):
    kept: Sequence[Kept]  # the user's own first
    problems: Sequence[str]  # one for each file that cannot be read

    def matching(self, words: str, rules: str | None = None) -> list[Kept]:
        """Those whose name has all the words, the best fit first. One of the user's hides a stock foe of its name."""
        wanted, found = as_sought(words), dict[tuple[str, str], Kept]()
        for each in self.kept:
            if rules in (None, each.rules) and all(word in as_sought(each.name) for word in wanted.split()):
                found.setdefault((each.name.casefold(), each.rules), each)
        return sorted(found.values(), key=lambda each: not as_sought(each.name).startswith(wanted))


def folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("PHASEKEEPER_LIBRARY") or user_data_path("phasekeeper", appauthor=False) / "library")


def library() -> Library:
    stock = sorted(Path(str(files("phasekeeper.rosters") / "stock")).glob("*.toml"))
    read = [_read(path, _stamp(path), path in stock) for path in (*_own_files(), *stock)]
    return Library([each for one in read for each in one.kept], [each for one in read for each in one.problems])


def combatants_in(path: Path) -> Sequence[Kept]:
    return _read(path, _stamp(path), False).kept


def save(state: AnyState, who: str, name: str = "") -> str:
    """Keep someone's sheet, without his wounds. Returns what to tell the GM."""
    sheet = state[who].sheet
    table = {key: value for key, value in table_of(state, who).items() if key not in _ONE_FIGHT}
    name = table["name"] = name or sheet.group or sheet.name
    if any(each.name.casefold() == name.casefold() and is_anothers(each.path) for each in _own(state.rules)):
        raise BadInput(f"A file of your own in {folder()} already has {name}. Save this one under another name.")
    earlier = [each.path for each in _own(state.rules) if each.name.casefold() == name.casefold()]
    path = earlier[0] if earlier else _free_path(name, state.rules)
    if earlier and len(combatants_in(path)) > 1:
        raise BadInput(f"{path} has {name} among others. Save this one under another name.")
    text = roster_text(state, [table])
    read_documents([typed_in({"name": name})], state.rules)  # a name that could not be read back is refused now
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path.parent} cannot be made: {error.strerror}.") from error
    write_whole(path, [text.encode()])
    return f"{name} is saved in the library{', in place of the earlier one' if earlier else ''}: {path}"


def _own(rules: str) -> list[Kept]:
    return [each for each in library().kept if each.rules == rules and not each.is_stock]


def _own_files() -> Iterator[Path]:
    for path in sorted(folder().rglob("*"), key=lambda each: each.name.casefold()):
        is_roster = path.name.casefold().endswith(ENDINGS) and not path.name.endswith(CORRECTIONS)
        if is_roster and path.name[0] not in ".~" and path.is_file():
            yield path


def _free_path(name: str, rules: str) -> Path:
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-")[:40] or "combatant"
    paths = (folder() / f"{stem}{f'-{number}' if number > 1 else ''}-{rules}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _stamp(path: Path) -> object:
    """Changes when the file does, or the corrections that are kept beside it."""
    both = (path, path.with_name(path.stem + CORRECTIONS))
    return tuple((each.stat().st_mtime_ns, each.stat().st_size) for each in both if each.is_file())


@lru_cache(maxsize=2048)  # a name is looked up at every key that is typed
def _read(path: Path, stamp: object, is_stock: bool) -> Library:
    [document] = open_documents([path])
    try:
        games = games_for([document])
        read_documents([document], games[0])
    except Refusal as refusal:
        return Library([], [refusal.message.splitlines()[0]])
    tables = ((rules, table) for rules in games for table in understood(document, rules).get("combatant", ()))
    return Library(
        [
            Kept(
                table["name"], rules, {k: v for k, v in table.items() if k not in _ONE_FIGHT}, document, path, is_stock
            )
            for rules, table in tables
        ],
        [],
    )
