"""A fight as CSV, one row an entry."""

import csv
import re
from collections.abc import Iterator, Sequence
from types import SimpleNamespace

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

# Where a formula could begin: a cell's start or, as spreadsheets in many countries split on it, after a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def inert(text: str) -> str:
    text = printable(text)
    return text if text[:1].isalnum() and ";" not in text else _FORMULA.sub(r"\1'", text)


def spreadsheet(account: Account) -> Iterator[str]:
    writer = csv.writer(SimpleNamespace(write=str))  # so it returns each line

    def row(cells: Sequence[str]) -> str:
        return str(writer.writerow([cell and inert(cell) for cell in cells]))

    # Without the byte order mark, Excel does not read it as UTF-8.
    yield "\ufeff" + row(COLUMNS)
    for scene in account.scenes():
        found, told = scene.explanation, scene.explanation.told
        yield row(
            [
                str(told.number),
                found.time.isoformat(),
                scene.clock,
                told.status,
                "yes" if told.disputed else "no",
                found.typed,
                told.text,
                " | ".join(map(str, found.dice)),
                " | ".join(str(value) for ruling in found.rulings for value in ruling.sums),
                " | ".join(map(str, found.effects)),
                " ".join(found.rules),
                " | ".join(map(str, (found.first.text, *found.first.dice, *found.first.sums))) if found.first else "",
                str(found.tries),
                account.warning,
                told.sender,
            ]
        )
