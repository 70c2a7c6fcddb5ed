"""From a path to a document. The ending picks the format or, failing that, the text."""

import re
from pathlib import Path

from msgspec.structs import replace

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.decoding import decode, read_bytes
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Where
from phasekeeper.rosters.limits import LARGEST_FILE, LARGEST_TEXT, MOST_LINES

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_SPREADSHEETS = (".csv", ".tsv", ".tab")
ENDINGS = (".toml", ".csv", ".tsv", *_WORKBOOKS, ".hdc", ".txt")

# Excel saves a table as .txt, and Notepad does the same to TOML.
_SIGNS = {
    ".hdc": re.compile(r"<CHARACTER\b"),
    ".toml": re.compile(r"\[\[ ?(combatant|move) ?\]\]", re.IGNORECASE),
    ".txt": re.compile(r"\bAP ?:", re.IGNORECASE),
    ".csv": re.compile(r'(^|[,;\t])"?name"?([,;\t]|$)', re.IGNORECASE | re.MULTILINE),
}

_ROSTER = "Give the character's .hdc file, a spreadsheet or a TOML roster, or type the figures into the new-fight form."
_WORKBOOK = "a workbook of a kind that Phasekeeper does not read. Save it as .xlsx, .ods or CSV."
_HERO_DESIGNER = "a Hero Designer prefab or template, not a character. Put it on a character, and give that .hdc file."
_DOCUMENT = f"a document or a picture. {_ROSTER} Save Move cards as plain text."
# What people try that is no roster: by its ending, and by how its text begins.
_OTHER_ENDINGS = {
    (".xls", ".xlsb", ".numbers", ".fods"): _WORKBOOK,
    (".hdp", ".hdt", ".hdr", ".hde"): _HERO_DESIGNER,
    (".pdf", ".doc", ".docx", ".odt", ".pages", ".png", ".jpg", ".jpeg"): _DOCUMENT,
    (".zip",): "an archive. Unpack it, and give the files in it.",
    (".db", ".sqlite"): "a store of fights. Name it with --db.",
    (".jsonl",): "a fight's log. Bring it in with `phasekeeper import`.",
}
_OTHER_TEXTS = {
    r"(<\?xml[^>]*>\s*)?<PREFAB\b": _HERO_DESIGNER,
    r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table|meta|div)\b": f"a web page. {_ROSTER}",
    r"\{\\rtf": "rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).",
    r'\{"hash":': _OTHER_ENDINGS[".jsonl",],
    r'\[?\s*\{\s*["}]': f"JSON, perhaps from a virtual tabletop. {_ROSTER}",
}
_STATS = re.compile(r"\b(str|dex|con|body|spd|stun|ocv|dcv|hp|hits|wil|wis|ar|def)(?![a-z])", re.IGNORECASE)
# A roster or a card, however faulty, has a reader that can say more.
_NO_STAT_BLOCK = re.compile(r"combatant *=|\A\s*+.*\([0-9]+\)\s*AB ?:", re.IGNORECASE)


def open_document(path: Path) -> Document:
    # Each format is imported when it is needed, which keeps every other command's start short.
    ending = path.suffix.casefold()
    for endings, what in _OTHER_ENDINGS.items():
        if ending in endings:
            raise BadInput(f"{path.name} seems to be {what}")
    data = read_bytes(path, LARGEST_FILE if ending in (".hdc", *_WORKBOOKS) else LARGEST_TEXT)
    if ending in _WORKBOOKS or data.startswith(b"PK\3\4"):
        from phasekeeper.rosters import workbook

        return workbook.read(data, path.name)
    text, notes = decode(data, path.name)
    document = _from_text(text, path, _format_of(text, path.name, ending))
    return replace(document, notes=(*notes, *document.notes))


def _format_of(text: str, name: str, ending: str) -> str:
    if "\0" in text:
        raise BadInput(f"{name} is not a text file. From a spreadsheet or a word processor, save it as CSV or text.")
    for start, what in _OTHER_TEXTS.items():
        if re.match(start, text[:2000].lstrip(), re.IGNORECASE):
            raise BadInput(f"{name} seems to be {what}")
    if ending in (".toml", ".hdc", *_SPREADSHEETS):
        return ending
    if like := next((like for like, sign in _SIGNS.items() if sign.search(text)), None):
        return like
    if len({stat.casefold() for stat in _STATS.findall(text)}) > 2 and not _NO_STAT_BLOCK.search(text):
        raise BadInput(f"{name} seems to be a stat block, which Phasekeeper does not read. {_ROSTER}")
    return ending


def _from_text(text: str, path: Path, ending: str) -> Document:
    if ending == ".hdc":
        from phasekeeper.rosters.hdc import character

        return character.read(text, path)
    if ending in _SPREADSHEETS:
        from phasekeeper.rosters import csvfile

        return csvfile.read(text, path.name)
    if ending == ".txt":
        return _cards(text, path.name)
    from phasekeeper.rosters import tomlfile

    return tomlfile.read(text, path.name)


def _cards(text: str, name: str) -> Document:
    from phasekeeper.rosters.novus.cards import scan_cards

    if text.count("\n") > MOST_LINES:
        raise BadInput(f"{name} is too large: a file of cards has at most {MOST_LINES:,} lines.")
    cards, problems = scan_cards(text)

    def locate(where: Where) -> str:
        return f"{name}, line {cards[int(where[1])].line}" if where[1:] else name

    values = {"rules": "novus", "move": [card.table for card in cards]}
    return Document(name, values, locate, problems=tuple(f"{name}, line {line}: {fault}" for line, fault in problems))
