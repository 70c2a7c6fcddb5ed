"""Move cards as the book prints them, and as they come out when pasted from it.

Wheeling Strike (4)
AB: -2   DEF: +1   AP: BMA + 1   Rng: --
Effects: What it does, on as many lines as that takes.
"""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from phasekeeper.domain.novus.catalogue import BASIC_MELEE, PUBLISHED
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.novus.moves import move_table, parse_ap, plain_dashes
from phasekeeper.rosters.novus.wording import first_reading
from phasekeeper.text import instead

_HEADING = re.compile(
    r"(?P<name>[^:]*?[^\s:]) ?[(\[] ?(?P<cost>[0-9]{1,3}) ?(?:cps?|points?|pts?)? ?[)\]]", re.IGNORECASE
)
_LABEL = re.compile(r"\b(ab|def|ap|rng|range|kind|effects?) ?:", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?[0-9]{1,4})(?:'|’|′|ft\.?|feet)?")
_NOTHING = re.compile(r"-+|n/a|none")
_TYPESET = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")  # ligatures, as in "Effects", and full-width forms
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff]|\\*\\*")
_COLOURS = re.compile(r"\x1b\[[0-9;:]*[mK]")  # as a terminal's text has them
_TITLE = re.compile(r"[A-Z][\w-]*(?: (?:[A-Z][\w-]*|and|of|&)){0,5}")
_FIGURES = ("AB", "DEF", "AP", "Rng", "Kind", "Effects")
_NUMBERED = {"ab": "AB", "def": "DEF", "ap": "AP", "rng": "Rng"}
_VARIES = re.compile(r"(?:varies|variable|var|special|see (?:below|text|effects?)|\*)[ ,;|.]*", re.IGNORECASE)
_LABELS = {"range": "rng", "effects": "effect"}
_SHAPE = "A card begins with its name and cost, like `Wheeling Strike (4)`"

Numbered = tuple[int, str]  # a line's number, and its text or what is wrong with it


class Card(Struct, frozen=True):
    line: int
    table: dict[str, object]  # in the shape of a [[move]]


def scan_cards(text: str) -> tuple[list[Card], list[Numbered]]:
    """The cards that are sound, and the problems of the others."""
    cards: list[Card] = []
    problems: list[Numbered] = []
    seen: dict[str, int] = {}
    for block in _blocks(text):
        found: list[Numbered] = []
        card = _card(block, found)
        name = str(card.table.get("name", ""))
        if name and (first := seen.setdefault(name.casefold(), card.line)) != card.line:
            found.append((card.line, f"{name} already has a card, at line {first}. Keep one."))
        cards += [] if found else [card]
        problems += found
    return cards, sorted(problems) if cards or problems else [(1, f"There is no card here. {_SHAPE}.")]


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text)


def _clean(line: str) -> str:
    plain = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), without_colours(line))
    return " ".join(_UNSEEN.sub("", plain).split())


def _has_figures(line: str) -> bool:
    label = _LABEL.match(line)
    return label is not None and not label[1].casefold().startswith("effect")


def _is_title(lines: list[Numbered], index: int) -> bool:
    """A few capitalised words that stand apart above a card, such as Ranged Moves."""
    number, line = lines[index]
    if _LABEL.search(line) or _HEADING.match(line):
        return False
    above_card = index + 1 < len(lines) and bool(_HEADING.fullmatch(lines[index + 1][1]))
    return above_card and number > lines[index - 1][0] + 1 and bool(_TITLE.fullmatch(line))


def _starts_card(line: str, following: str, *, in_effect: bool, apart: bool) -> bool:
    """`in_effect`: the card so far has come to its effect. `apart`: there is a blank line above."""
    if in_effect and len(_LABEL.findall(line)) > 2 and _has_figures(line):
        return True  # one that has lost its name, which is reported later
    if (heading := _HEADING.match(line)) and not _LABEL.match(line):
        if rest := line[heading.end() :].strip():
            return _has_figures(rest)
        return apart or not in_effect or bool(_LABEL.match(following))
    return (in_effect or apart) and not _LABEL.search(line) and _has_figures(following)


def _blocks(text: str) -> Iterator[list[Numbered]]:
    """The lines of each card. An effect may hold anything, so a card is known by figures that follow a line."""
    cleaned = [(number, _clean(line)) for number, line in enumerate(re.split("\r\n|\r|\n", text), 1)]
    lines = [(number, line) for number, line in cleaned if line and not line.startswith("#")]
    first = next((at for at, (_, line) in enumerate(lines) if _LABEL.search(line) or _HEADING.match(line)), 0)
    preface = first if lines and _HEADING.match(lines[first][1]) else 0
    lines = [each for index, each in enumerate(lines) if index >= preface and not _is_title(lines, index)]
    block: list[Numbered] = []
    in_effect = False
    for index, (number, line) in enumerate(lines):
        following = lines[index + 1][1] if index + 1 < len(lines) else ""
        apart = index > 0 and number > lines[index - 1][0] + 1
        if block and _starts_card(line, following, in_effect=in_effect, apart=apart):
            yield block
            block, in_effect = [], False
        block.append((number, line))
        in_effect = in_effect or any("effect" in label.casefold() for label in _LABEL.findall(line))
    if block:
        yield block


def _card(block: list[Numbered], problems: list[Numbered]) -> Card:
    start, first = block[0]
    heading = _HEADING.match(first)
    if heading is None:
        problems.append((start, f'{_SHAPE}, not "{first[:40]}".'))
        return Card(start, {})
    name = heading["name"]
    table: dict[str, object] = {"name": name, "cost": int(heading["cost"])}
    fields = _fields([(start, first[heading.end() :]), *block[1:]], problems)
    varying = {label: value for label, (_, value) in fields.items() if label in _NUMBERED and _VARIES.fullmatch(value)}
    for label, (number, value) in fields.items():
        try:
            if label in varying:
                table[label] = _usual(name, label)
                continue
            if (parsed := _value(label, value)) is not None:
                table[label] = parsed
        except BadInput as error:
            problems.append((number, error.message))
    if missing := [label.upper() for label in ("ab", "def", "ap") if label not in fields]:
        place = min((number for label, (number, _) in fields.items() if label != "effect"), default=start)
        problems.append((place, f"{name} has no {' or '.join(missing)}. Figures read `AB: -2  DEF: +1  AP: BMA + 1`."))
    if name.casefold() in PUBLISHED:
        table["like"] = PUBLISHED[name.casefold()].name
    elif varying or "effect" in table:
        text, defense = str(table.get("effect", "")), table.get("def")
        table |= first_reading(text, defense if isinstance(defense, int) else 0) | {"set_up": False}
        open_figures = (
            f"({_NUMBERED[label]}: {value.strip(' ,;|.')}, taken as {table[label]}.)"
            for label, value in varying.items()
        )
        table["effect"] = " ".join((text, *open_figures)).strip()
    return Card(start, table)


def _usual(name: str, label: str) -> object:
    """In place of a figure that varies: the published Move's, or else the plain attack's."""
    return move_table(PUBLISHED.get(name.casefold(), BASIC_MELEE)).get(label, 0)


def _fields(lines: list[Numbered], problems: list[Numbered]) -> dict[str, Numbered]:
    """Each label's text, with the line on which it stands. From `Effects:` on, everything is the effect."""
    fields: dict[str, Numbered] = {}
    label = ""
    for number, line in lines:
        while True:
            found = None if label == "effect" else _LABEL.search(line)
            part = (line[: found.start()] if found else line).strip()
            if label:
                fields[label] = (fields[label][0], _joined(fields[label][1], part))
            elif part:
                problems.append(
                    (number, f'"{part[:40]}" is not a figure. AB, DEF, AP, Rng and Effects each take a colon.')
                )
            if found is None:
                break
            label, line = _LABELS.get(found[1].casefold(), found[1].casefold()), line[found.end() :]
            if label in fields:
                problems.append((number, f"{found[1]} is given twice. If a new card starts here, it lacks its name."))
            fields[label] = (number, "")
    return fields


def _joined(text: str, more: str) -> str:
    """A word that the printer broke is made whole."""
    if text.endswith("\u00ad") or (re.search("[a-z]{2}-$", text) and more[:1].islower()):
        return text[:-1] + more
    return f"{text} {more}".strip()


def _value(label: str, text: str) -> object:
    if label in ("effect", "kind"):
        return None if _NOTHING.fullmatch(plain_dashes(text).casefold()) else text.replace("\u00ad", "") or None
    if stray := re.search(r"([A-Za-z]+) ?:", text):
        raise BadInput(f'"{stray[1][:40]}" is not a figure of a card. {instead(stray[1], _FIGURES)}')
    text = text.strip(" ,;|")
    packed = "".join(plain_dashes(text).casefold().split())
    if label == "ap":
        ap, bma = parse_ap(text)
        return (f"BMA{ap:+}" if ap else "BMA") if bma else ap
    if _NOTHING.fullmatch(packed):
        return 0
    if (found := _NUMBER.fullmatch(packed)) and not re.search("[0-9] [0-9]", text):
        return int(found[1])
    raise BadInput(f'{"Rng" if label == "rng" else label.upper()} is a number such as +2, or "--", not "{text[:40]}".')
