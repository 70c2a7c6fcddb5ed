"""From paths to a roster."""

import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters import hero
from phasekeeper.rosters.fields import Fields, Source
from phasekeeper.rosters.roster import Roster

READERS: dict[str, Callable[[Sequence[Fields], str], Roster]] = {"hero5": hero.read, "hero6": hero.read}


def read_rosters(paths: Sequence[Path], rules: str) -> Roster:
    documents = [_document(path) for path in paths]
    roster = READERS[rules](documents, rules)
    for document in documents:
        document.finish()
    if problems := [problem for document in documents for problem in document.source.problems]:
        raise BadInput("\n".join(problems))
    return roster


def _document(path: Path) -> Fields:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise BadInput(f"{path.name} is not valid TOML: {error}.") from error
    return Fields(values, Source(lambda where: f"{path.name}, {'.'.join(map(str, where))}"))
