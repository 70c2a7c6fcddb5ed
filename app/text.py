"""Users' text stays text: nothing in it may move the cursor or change the terminal."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

# Control characters, line and paragraph separators, direction overrides, and lone surrogates.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# What word processors put in that nobody can type or see.
_AS_TYPED = str.maketrans("‘’", "''", "\u200b\ufeff\u00ad")


def printable(text: str) -> str:
    """One line that is safe to show."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)


def tidy(text: str) -> str:
    """Text as it is stored: printable, composed, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).translate(_AS_TYPED).split())


def as_sought(text: str) -> str:
    """For a search, in which zoe finds Zoë."""
    return "".join(
        each for each in unicodedata.normalize("NFKD", tidy(text).casefold()) if not unicodedata.combining(each)
    )


def run_together(name: str) -> str:
    """What Leg Sweep, leg-sweep and Legsweep have in common."""
    return "".join(name.casefold().replace("-", " ").split())


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of equal length, as lines in which the cells align. Rich's `Table` would add a tenth to every start."""
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]


def instead(wrong: str, valid: Iterable[str]) -> str:
    """What to say after naming a mistake: the nearest valid word, or else some of them."""
    by_fold = {word.casefold(): word for word in valid}
    if nearest := get_close_matches(wrong.casefold()[:100], by_fold, n=1):
        return f"Did you mean {by_fold[nearest[0]]}?"
    words = list(by_fold.values())
    return f"Choose from {', '.join(words[:12])}{', …' if words[12:] else '.'}" if words else "There is none."


def numbered(number: int, text: str, width: int = 0) -> list[str]:
    """An entry's lines, the first with its number."""
    first, *others = text.split("\n")
    margin = f"{number:>{width}}  "
    return [margin + first, *(" " * len(margin) + each for each in others)]
