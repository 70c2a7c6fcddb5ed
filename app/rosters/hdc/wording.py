"""Reading what players type and what Hero Designer's option ids spell, and telling it to the GM."""

import re
from collections.abc import Iterable, Iterator
from textwrap import shorten

from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.limits import LONGEST_NAME, LONGEST_TEXT

_NUMBERS = {"": 1, "ONE": 1, "FIVE": 5, "SIX": 6, "TWENTY": 20, "TWENTYFIVE": 25}
_UNITS = {"SEASON": (3, "month"), "CENTURY": (100, "year")}
_TIME = re.compile(r"([0-9]{0,2}|[A-Z]*?)(SEGMENT|TURN|MINUTE|HOUR|DAY|WEEK|MONTH|SEASON|YEAR|CENTURY)S?")
_GROUPS = {f"{group.upper()}GROUP": group for group in ("sight", "hearing", "smell", "touch", "radio", "mental")}
# What Hero Designer writes until the player types something.
_STOCK = re.compile(r"\[.*]|Power (loses|does not work in \w+ ?\w* Circumstances).*|Custom (Adder|Modifier)")


_LEADING = re.compile(r"^(?:(?:affected by|from|by|to|against|vs\.?|all|any) )+", re.IGNORECASE)
# Hero Designer's longest phrases, which would be in the log at every blow.
_SHORTER = {
    "Side Effect occurs automatically whenever Power is used": "always",
    "Side Effect only affects the recipient of the benefits of the Power": "on the recipient",
    "Side Effect only affects the environment near the character": "on his surroundings",
}


def as_name(label: str) -> str:
    """Short enough to take a number, and without the quotes that commands put around it."""
    return label[: LONGEST_NAME - 5].strip().translate(str.maketrans('"“”„', "''''"))


def clipped(text: str) -> str:
    return shorten(text, LONGEST_TEXT, placeholder=" …")


def packed(heading: str, names: Iterable[str]) -> Iterator[str]:
    """As few texts as will hold them under the heading, with no name split between two."""
    heading, line = heading[: LONGEST_TEXT // 2], ""
    for name in dict.fromkeys(names):
        if line and len(f"{heading}{line}; {name}") >= LONGEST_TEXT:
            yield clipped(heading + line)
            line = ""
        line = f"{line}; {name}" if line else name
    if line:
        yield clipped(heading + line)


def typed(text: str) -> str:
    """The text, if it is the player's own."""
    return "" if _STOCK.fullmatch(text) else text.strip("()")


def told(part: Item, *more: str) -> str:
    """A modifier, an adder or a purchase in the player's words."""
    title = part["ALIAS"] or part.kind.title()
    detail = part["COMMENTS"] or typed(part["OPTION_ALIAS"]) or part["INPUT"]
    if detail.startswith(title):
        title, detail = detail, part["INPUT"]
    levels = (
        f"×{part.levels}" if part.levels > 1 and part.kind != "CUSTOMPOWER" and not re.search("[0-9]", title) else ""
    )
    more = tuple(_SHORTER.get(each, each) for each in more)
    details = ", ".join(each for each in (detail, levels, *more) if each and each not in title)
    return f"{title} ({details})" if details else title


def first_number(text: str) -> int | None:
    found = re.search("[0-9]{1,4}", re.sub("(?<=[0-9]),(?=[0-9]{3})", "", text))
    return int(found[0]) if found else None


def bare(cause: str) -> str:
    """Without the words that lead up to it, as in "affected by Sonics"."""
    return _LEADING.sub("", cause)


def listed_in(text: str) -> list[str]:
    """ "Fire, heat and/or cold attacks" lists Fire, heat and cold."""
    parts = re.split(r"[,;/&+]|\b(?:and|or)\b", text, flags=re.IGNORECASE)
    names = (re.sub(r"(?i)[ -]*\b(based|attacks?|powers?|damage|effects?)\W*$", "", part.strip()) for part in parts)
    return [as_name(bare(each)) for each in names if each]


def time_of(item: Item) -> str | None:
    """Its option as a time in a roster: FIVEMINUTES is "5 minutes"."""
    if not (found := _TIME.fullmatch(item.option)):
        return None
    times, unit = _UNITS.get(found[2], (1, found[2].lower()))
    count = times * (int(found[1]) if found[1].isdecimal() else _NUMBERS.get(found[1], 0))
    return None if not count else unit if count == 1 else f"{count} {unit}s"


def sense_group(xmlid: str) -> str | None:
    return "unusual" if xmlid in ("UNUSUALGROUP", "MYSTICGROUP") else _GROUPS.get(xmlid)
