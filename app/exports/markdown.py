"""A fight for a forum post: the story by the clock, then the disputes with their sums, and where it ended."""

import re
from collections.abc import Iterator, Sequence

from phasekeeper.exports.account import Account, board_cells
from phasekeeper.projections.explanation import Explanation
from phasekeeper.text import printable

# Markup of any common dialect, and what a forum turns into a link or a mention by itself.
_LIVE = re.compile(r"[\\`*_\[\]#|~$^{}@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK = re.compile(r"^([0-9]*)([-+.)=])")  # a name may begin as an item of a list does
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def plain(text: str) -> str:
    """Text that stays text. It must not begin a line, where digits and dashes would make a list."""
    return _LIVE.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def in_item(text: str, *, depth: int = 1, struck: bool = False) -> str:
    """A story in an item of a list. A volley keeps a line for each attacker."""
    lines = (_LIST_MARK.sub(r"\1\\\2", plain(line).strip()) for line in text.split("\n"))
    return f"  \n{'  ' * depth}".join(f"~~{line}~~" if struck else line for line in lines if line)


def markdown(account: Account) -> Iterator[str]:
    yield f"# {plain(account.name)}\n\n{plain(account.caption)}\n\nHead hash: `{account.head}`\n"
    if account.warning:
        yield f"\n**{plain(account.warning)}**\n"
    clock = None
    for scene in account.scenes():
        if (now := scene.clock) != clock:
            yield f"\n## {plain(clock := now)}\n\n"
        told = scene.told
        marks = "".join(f" *({plain(mark)})*" for mark in told.marks)
        yield f"- **{told.number}** {in_item(told.text, struck=told.status == 'struck')}{marks}\n"
        if told.status == "amended":
            yield from _first(scene.explanation)

    for case, told in account.cases():
        found = account.explain(case.about)
        assert found, "what is told can be explained"
        yield f"\n## Dispute over entry {case.about} ({'open' if case.open else 'closed'})\n\n"
        yield f"- **{case.about}** {in_item(told.text)}\n"
        yield from (f"  - *Dice,* {plain(str(throw))}\n" for throw in found.dice)
        yield from (f"  - *Sum:* {plain(str(value))}\n" for ruling in found.rulings for value in ruling.sums)
        yield from _first(found)
        yield from (f"- **{number}** {in_item(story)}\n" for number, story in case.course)

    yield f"\n## How things stand\n\n{_table(board_cells(account.board))}"
    if sections := account.statistics():
        yield "\n## Statistics\n"
        yield from (f"\n{_table(each.cells())}\n{plain(each.legend)}\n" for each in sections)


def _first(found: Explanation) -> Iterator[str]:
    if first := found.first:
        yield f"  - *At first:* {in_item(first.text, depth=2)}\n"
        yield from (f"    - *Dice,* {plain(str(throw))}\n" for throw in first.dice)
        yield from (f"    - *Sum:* {plain(str(value))}\n" for value in first.sums)


def _table(rows: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(map(plain, row))} |\n" for row in rows)
    return "".join((heading, f"|{'---|' * len(rows[0])}\n", *body))
