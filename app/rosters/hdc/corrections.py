"""The GM's changes to a character, kept beside its file so that they outlast the player's next save."""

from copy import deepcopy
from pathlib import Path

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters import tomlfile
from phasekeeper.rosters.decoding import read_text
from phasekeeper.rosters.document import CORRECTIONS
from phasekeeper.rosters.fields import Values, as_cell, as_key, as_truth
from phasekeeper.text import instead
from phasekeeper.writing import write_whole

AS_BOUGHT = "as bought in Hero Designer"  # the permission that an illegal level is loaded with

_TOLD = ("notes", "unplayed")  # written afresh from the file, so a form's copy of them is no correction
_HEADING = "# Corrections that Phasekeeper makes each time it loads the character file of the same name."


class Corrections:
    """A combatant's keys, laid over those from the file. Attacks, levels and so on are matched by name."""

    def __init__(self, character: Path, as_bought: Values) -> None:
        self.path = character.with_suffix(CORRECTIONS)
        self.as_bought = as_bought
        self.kept: Values = {}
        self._comments: list[str] = []
        if self.path.is_file():
            text = read_text(self.path)
            self._comments = tomlfile.comments(text)
            document = tomlfile.read(text, self.path.name)
            if document.problems:
                raise BadInput("\n".join(document.problems))
            values = _folded(document.values)
            self.kept = {key: [value] if isinstance(value, dict) else value for key, value in values.items()}

    def applied(self) -> tuple[Values, list[str]]:
        """The corrected table, and a note for each correction that overrules the file or no longer fits it."""
        table, notes = deepcopy(self.as_bought), []
        for key, value in self.kept.items():
            if not _named_tables(value):
                if _named_tables(table.get(key)):
                    raise BadInput(f"{self.path.name}: `{key}` must be a list of tables, each with a `name`.")
                notes += _overruled("", table, {key: value})
                table[key] = value
                continue
            items = table.setdefault(key, [])
            if items and not _named_tables(items):
                raise BadInput(f"{self.path.name}: `{key}` does not hold tables with names.")
            for change in map(_folded, value):
                found = _called(items, change["name"])
                skip, new = self._flag(change, "skip"), self._flag(change, "new")
                if found and skip:
                    items.remove(found)
                    _unlink(table, found["name"])
                elif found:
                    notes += _overruled(f"{found['name']}: ", found, change)
                    found.update(change, name=found["name"])
                elif new:
                    items.append(change)
                else:
                    advice = instead(change["name"], (item["name"] for item in items))
                    notes.append(f"The correction for {change['name']} fits none of the file's {key}. {advice}")
        return table, notes

    def gives(self, key: str, name: str, field: str) -> bool:
        changes = self.kept.get(key)
        return _named_tables(changes) and field in _folded(_called(self.kept[key], name) or {})

    def keep(self, corrected: Values, confirmed: tuple[str, str] | None = None) -> Path | None:
        """Save how a table differs from the file, if it does. `confirmed` is a guess that the GM has settled."""
        changes = _changes(
            *({key: each[key] for key in each if key not in _TOLD} for each in (self.as_bought, corrected))
        )
        for key, items in corrected.items():
            for item in items if _named_tables(items) else ():
                if (key, item["name"]) == confirmed or self.gives(key, item["name"], "with"):
                    if not (change := _called(changes.setdefault(key, []), item["name"])):
                        changes[key].append(change := {"name": item["name"]})
                    change["with"] = item.get("with", "")
        if not changes and not self.kept:
            return None
        self._keep_dormant(changes, corrected)
        comments = "".join(f"{line}\n" for line in dict.fromkeys((_HEADING, *self._comments)))
        try:
            write_whole(self.path, [(comments + tomlfile.write(changes)).encode()])
        except BadInput as error:
            raise BadInput(
                f"The correction cannot be kept. {error.message} Copy the character to a folder of your own."
            ) from error
        return self.path

    def _keep_dormant(self, changes: Values, corrected: Values) -> None:
        """Add what the GM wrote that changes nothing today, but may once the player saves the character again."""
        for key, value in self.kept.items():
            if _named_tables(value):
                present = [*self.as_bought.get(key, ()), *corrected.get(key, ())]
                waiting = (each for each in map(_folded, value) if not as_truth(each.get("new", False)))
                if stale := [each for each in waiting if not _called(present, each["name"])]:
                    changes.setdefault(key, []).extend(stale)
            elif key in _TOLD or corrected.get(key) == value:
                changes.setdefault(key, value)

    def _flag(self, change: Values, key: str) -> bool:
        if (truth := as_truth(change.pop(key, False))) is None:
            raise BadInput(f"{self.path.name}: `{key}` for {change['name']} must be true or false.")
        return truth


def _overruled(where: str, bought: Values, change: Values) -> list[str]:
    """The player may have changed the figure since, so the GM sees both. A guess has a note of its own."""
    keys = [key for key in change if key in bought and key not in ("name", "with", *_TOLD)]
    figures = [(key, as_cell(change[key]), as_cell(bought[key])) for key in keys]
    return [
        f"{where}`{key}` is {ours or 'left out'} as corrected, but {theirs} in the file."
        for key, ours, theirs in figures
        if ours != theirs
    ]


def _unlink(table: Values, name: str) -> None:
    """What is skipped takes its Damage Shield with it, and frees what was Linked to it."""
    if "powers" in table:
        table["powers"][:] = [each for each in table["powers"] if each.get("attack") != name]
    for item in (item for items in table.values() if _named_tables(items) for item in items):
        if item.get("linked") == name:
            del item["linked"]


def _changes(old: Values, new: Values) -> Values:
    """An empty text takes a value away."""
    changes: Values = {}
    for key in (*new, *(key for key in old if key not in new)):
        before, after = old.get(key, ""), new.get(key, "")
        if _named_tables(before) or _named_tables(after):
            if items := _item_changes(before or [], after or []):
                changes[key] = items
        elif before != after and (key, after) != ("allow", AS_BOUGHT):
            changes[key] = after
    return changes


def _item_changes(old: list[Values], new: list[Values]) -> list[Values]:
    changes = [{"name": item["name"], "skip": True} for item in old if not _called(new, item["name"])]
    for item in new:
        if not (before := _called(old, item["name"])):
            changes.append(item | {"new": True})
        elif change := _changes(before, item):
            changes.append({"name": item["name"]} | change)
    return changes


def _called(items: list[Values], name: str) -> Values | None:
    return next((item for item in items if _folded(item)["name"].casefold() == name.casefold()), None)


def _named_tables(value: object) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, dict) and isinstance(_folded(item).get("name"), str) for item in value)
    )


def _folded(table: Values) -> Values:
    return {as_key(key): value for key, value in table.items()}
