"""From a path to a document. The ending picks the format or, failing that, the text."""

import re
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.decoding import read_text
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Where
from phasekeeper.rosters.games import READERS, keys_of
from phasekeeper.rosters.limits import LARGEST_FILE, LARGEST_TEXT

ENDINGS = (".toml", ".csv", ".tsv", ".hdc", ".txt")

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_SPREADSHEETS = (".csv", ".tsv", ".tab")
# Excel saves a table as .txt, and Notepad does the same to TOML.
_SIGNS = {
    ".hdc": re.compile(r"<CHARACTER\b"),
    ".toml": re.compile(r"\[\[ ?(combatant|move) ?\]\]", re.IGNORECASE),
    ".txt": re.compile(r"\bAP ?:", re.IGNORECASE),
    ".csv": re.compile(r'(^|[,;\t])"?name"?([,;\t]|$)', re.IGNORECASE | re.MULTILINE),
}


def open_document(path: Path) -> Document:
    # Each format is imported when it is needed, which keeps every other command's start short.
    ending = path.suffix.casefold()
    if ending in _WORKBOOKS:
        raise BadInput(f"{path.name} is a workbook. Save its sheet as CSV.")
    text = read_text(path, LARGEST_FILE if ending == ".hdc" else LARGEST_TEXT)
    if ending not in (".toml", ".hdc", *_SPREADSHEETS):
        ending = next((like for like, sign in _SIGNS.items() if sign.search(text)), ending)
    if ending == ".hdc":
        from phasekeeper.rosters.hdc import character

        return character.read(text, path)
    if ending in _SPREADSHEETS:
        from phasekeeper.rosters import spreadsheet

        lists = [key for rules in READERS for key in keys_of(rules).values() if key.kind == "tables"]
        return spreadsheet.read(text, path.name, lists)
    if ending == ".txt":
        return _cards(text, path.name)
    from phasekeeper.rosters import tomlfile

    return tomlfile.read(text, path.name)


def _cards(text: str, name: str) -> Document:
    from phasekeeper.rosters.novus.cards import scan_cards

    cards, problems = scan_cards(text)

    def locate(where: Where) -> str:
        return f"{name}, line {cards[int(where[1])].line}" if where[1:] else name

    values = {"rules": "novus", "move": [card.table for card in cards]}
    return Document(name, values, locate, problems=tuple(f"{name}, line {line}: {fault}" for line, fault in problems))
