"""From a path to a document. The ending picks the format."""

from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.decoding import read_text
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.games import READERS, keys_of
from phasekeeper.rosters.limits import LARGEST_FILE

ENDINGS = (".toml", ".csv", ".tsv", ".hdc", ".txt")

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def open_document(path: Path) -> Document:
    # Each format is imported when it is needed, which keeps every other command's start short.
    ending = path.suffix.casefold()
    if ending in _WORKBOOKS:
        raise BadInput(f"{path.name} is a workbook. Save its sheet as CSV.")
    if ending == ".hdc":
        from phasekeeper.rosters.hdc import character

        return character.read(read_text(path, LARGEST_FILE), path)
    text = read_text(path)
    if ending in (".csv", ".tsv", ".tab"):
        from phasekeeper.rosters import spreadsheet

        lists = [key for rules in READERS for key in keys_of(rules).values() if key.kind == "tables"]
        return spreadsheet.read(text, path.name, lists)
    from phasekeeper.rosters import tomlfile

    return tomlfile.read(text, path.name)
