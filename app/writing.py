"""Writing a user's file: whole or not at all, and never at the cost of a file that is somebody else's."""

import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from filecmp import cmp
from itertools import count
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput

_drafts: set[Path] = set()


def write_whole(path: Path, chunks: Iterable[bytes], is_ours: Callable[[Path], bool] = lambda _: True) -> Path | None:
    """A file that is there already is replaced if it `is_ours`. If not, it gets another name, which is returned."""
    target, kept = Path(os.path.realpath(path)), None  # so that a link is followed, not replaced
    _drafts.add(draft := target.with_name(f".phasekeeper-{secrets.token_hex(4)}.part"))
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInput(f"{path} is not a file that can be written. Choose another name.")
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and target.stat().st_size and not (is_ours(target) or cmp(target, draft, shallow=False)):
            kept = target.replace(_free_name(target))
        draft.replace(target)
    except OSError as error:
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        outcome = f"The file that was there is now {kept}" if kept else "Nothing was changed"
        raise BadInput(f"{path} cannot be written: {reason}. {outcome}.") from error
    finally:
        _discard(draft)
    return kept


def discard_drafts() -> None:
    """For a process that is being ended in the middle of a file."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


def _free_name(path: Path) -> Path:
    """The ending stays last, so that the file still opens with a double click."""
    names = (path.with_suffix(f".kept{f'-{number}' if number > 1 else ''}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
