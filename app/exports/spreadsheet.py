"""A fight as CSV, one row an entry."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from types import SimpleNamespace

from phasekeeper.domain.terms import Sum
from phasekeeper.exports.account import Account
from phasekeeper.text import printable

COLUMNS: tuple[str, ...] = (
    "entry",
    "time",
    "clock",
    "status",
    "disputed",
    "command",
    "story",
    "dice",
    "sums",
    "effects",
    "rules",
    "first_ruling",
    "tries",
    "warning",
    "sender",
)
LOT = 100  # rows that are written together
SUMS_KEPT = 1000  # a long log has the same few again and again

# Where a formula could begin: a cell's start or, as spreadsheets in many countries split on it, after a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def inert(text: str) -> str:
    text = printable(text)
    return text if text[:1].isalnum() and ";" not in text else _FORMULA.sub(r"\1'", text)


def spreadsheet(account: Account) -> Iterator[str]:
    writer = csv.writer(SimpleNamespace(write=str))  # so it returns each line
    lines = map(writer.writerow, _rows(account))
    # Without the byte order mark, Excel does not read it as UTF-8.
    yield "\ufeff" + writer.writerow(COLUMNS)
    while lot := "".join(islice(lines, LOT)):
        yield lot


def _rows(account: Account) -> Iterator[tuple[object, ...]]:
    """Every cell that may hold what somebody typed is made inert."""
    in_words, warning = lru_cache(SUMS_KEPT)(Sum.__str__), inert(account.warning)
    for scene in account.scenes():
        found, told = scene.explanation, scene.explanation.told
        first = (found.first.text, *found.first.dice, *found.first.sums) if found.first else ()
        yield (
            told.number,
            found.time.isoformat(),
            scene.clock,
            told.status,
            "yes" if told.disputed else "no",
            inert(found.typed),
            inert(told.text),
            _listed(found.dice),
            _listed([in_words(value) for ruling in found.rulings for value in ruling.sums]),
            _listed(found.effects),
            inert(" ".join(found.rules)),
            _listed(first),
            found.tries,
            warning,
            told.sender and inert(told.sender),
        )


def _listed(items: Sequence[object]) -> str:
    return inert(" | ".join(map(str, items))) if items else ""
