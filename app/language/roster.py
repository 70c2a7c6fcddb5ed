"""Verbs that bring combatants in and change their sheets. Their words are the keys of a roster."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command
from phasekeeper.domain.state import Sheet
from phasekeeper.language.verb import Answer, CommandReader, Question, Verb
from phasekeeper.language.words import Words, in_quotes, quote
from phasekeeper.rosters.document import typed_in
from phasekeeper.rosters.fields import Cell, Key, Values, as_cell
from phasekeeper.rosters.files import read_documents, read_rosters
from phasekeeper.rosters.games import keys_of
from phasekeeper.rosters.library import library, save
from phasekeeper.rosters.party import table_of
from phasekeeper.rosters.roster import LOST, numbered


def keys_to_add(rules: str) -> dict[str, Key]:
    return {name: key for name, key in keys_of(rules).items() if name not in ("group", "notes")}


def _keys_after_the_name(rules: str) -> dict[str, Key]:
    return {name: key for name, key in keys_to_add(rules).items() if name != "name"}


def keys_to_edit(rules: str) -> dict[str, Key]:
    """A name is an id, and wounds are changed with `set`."""
    keys = keys_to_add(rules).items()
    return {name: key for name, key in keys if name not in ("name", "count") and not name.endswith(LOST)}


def adding(table: Values, rules: str) -> str:
    """The command that a form stands for."""
    keys = _keys_after_the_name(rules)
    return " ".join(("add", in_quotes(str(table.get("name", ""))), *_changes({}, table, keys)))


def editing(old: Values, new: Values, rules: str) -> str:
    """Empty if nothing has changed."""
    changes = list(_changes(old, new, keys_to_edit(rules)))
    return " ".join(("edit", quote(old["name"]), *changes)) if changes else ""


def _join(line: CommandReader[Any]) -> tuple[Command, ...]:
    roster = read_rosters([line.words.path("a roster file")], line.state.rules)
    line.notes = roster.notes
    return roster.commands


def _add(line: CommandReader[Any]) -> list[Command]:
    words, state = line.words, line.state
    many = words.number("how many", 1, MOST_COMBATANTS) if words.at_number() else None
    words.offer(dict.fromkeys(quote(each.sheet.group or each.name) for each in state.combatants.values()))
    name = words.text("a name")
    model = _model(state, name)
    if model and (many or model.group):
        name, many = model.group or model.name, many or 1
    if words.accept("like"):
        model = _named_model(words, state)
    table = (table_of(state, model.name) if model else {}) | {"name": name, "group": ""}
    _read_keys(words, table, _keys_after_the_name(state.rules))
    if many:
        table["count"] = many
    sheets = read_documents([typed_in(table)], state.rules).sheets
    return _joining(state, sheets, as_group=bool(many and _model(state, name)), like=model.name if model else "")


def _joining(state: AnyState, sheets: Sequence[Sheet], *, as_group: bool, like: str = "") -> list[Command]:
    if sheets[1:] or as_group:
        plain = replace(sheets[0], name=sheets[0].group or sheets[0].name)
        sheets = [numbered(plain, number) for _, number in zip(sheets, _free(state, plain.name), strict=False)]
    return [RULESETS[state.rules].joining(sheet, like=like) for sheet in sheets]


def _bring(line: CommandReader[Any]) -> list[Command]:
    words, state = line.words, line.state
    words.require_own()
    many = words.number("how many", 1, MOST_COMBATANTS) if words.at_number() else 1
    known = {each.name: each for each in library().matching("", state.rules)}
    kept = known[words.name("someone in the library", known)]
    table = deepcopy(kept.table) | {"name": words.text("a name") if words.accept("as") else kept.name}
    _read_keys(words, table, _keys_after_the_name(state.rules))
    roster = read_documents([kept.document(**{"count": many} | table)], state.rules)
    return [*roster.preamble, *_joining(state, roster.sheets, as_group=bool(_model(state, table["name"])))]


def _keep(line: CommandReader[Any]) -> Question:
    words, state = line.words, line.state
    words.require_own()
    who = _named_model(words, state).name
    name = words.text("a name") if words.accept("as") else ""
    return Question(lambda: Answer({"message": (said := save(state, who, name))}, [said]))


def _named_model(words: Words, state: AnyState) -> Sheet:
    groups = dict.fromkeys(each.sheet.group for each in state.combatants.values() if each.sheet.group)
    model = _model(state, words.name("a combatant", [*groups, *state.combatants]))
    assert model, "it is one of those names"
    return model


def _edit(line: CommandReader[Any]) -> list[Command]:
    words, state = line.words, line.state
    names, keys = words.names("a combatant", state.combatants), keys_to_edit(state.rules)
    start, commands = words.at, []
    for who in names:
        words.at, table = start, deepcopy(table_of(state, who))
        _read_keys(words, table, keys)
        if words.at == start:
            raise words.complaint("something to change", _keywords(keys))
        (sheet,) = read_documents([typed_in(table)], state.rules).sheets
        commands.append(RULESETS[state.rules].joining(replace(sheet, wounds=state[who].sheet.wounds), again=True))
    return commands


def _model(state: AnyState, name: str) -> Sheet | None:
    """The combatant of that name, or else the first of the group."""
    sheets: list[Sheet] = [each.sheet for each in state.combatants.values()]
    wanted = name.casefold()
    named = [sheet for sheet in sheets if sheet.name.casefold() == wanted]
    return next(iter(named or [sheet for sheet in sheets if sheet.group.casefold() == wanted]), None)


def _free(state: AnyState, group: str) -> Iterator[int]:
    """Numbers go on from the group's highest. One who has no number is the first."""
    pattern = re.compile(rf"{re.escape(group)}(?: ([0-9]{{1,6}}))?", re.IGNORECASE)
    taken = (int(found[1] or 1) for name in state.combatants if (found := pattern.fullmatch(name)))
    return count(max(taken, default=0) + 1)


def _keywords(keys: Mapping[str, Key]) -> dict[str, Key]:
    return {key.singular if key.kind == "tables" else name: key for name, key in keys.items()}


def _read_keys(words: Words, table: Values, keys: Mapping[str, Key]) -> None:
    keywords = _keywords(keys)
    lists = {word: key for word, key in keywords.items() if key.kind == "tables"}
    while word := words.accept(*keywords, "drop", ","):
        if word == "drop":
            key = lists[words.expect("what to drop", lists)]
            items = table.get(key.name, [])
            del items[_labels(items).index(words.name(f"one of the {key.name}", _labels(items)))]
        elif word in lists:
            _read_item(words, table.setdefault(lists[word].name, []), lists[word])
        elif word != ",":
            table[word] = _value(words, keywords[word])
    if words and words.peek().keyword != "allow":
        own = [name for key in lists.values() for name in key.keys]
        raise words.complaint("a key", (*keywords, *(name for name in own if name != words.peek().keyword)))


def _read_item(words: Words, items: list[Values], key: Key) -> None:
    """An attack, a level or the like, to the next comma or the first word that is no key of its own."""
    labels = _labels(items)
    words.offer(map(quote, labels))
    label = words.text(f"the {key.singular}'s {'name' if 'name' in key.keys else 'number'}")
    folded = [each.casefold() for each in labels]
    if label.casefold() not in folded:
        items.append({"name": label} if "name" in key.keys else {})
        folded.append(label.casefold())
    item = items[folded.index(label.casefold())]
    # An `allow` that ends the line is the permission for the whole command.
    while (words.peek().keyword != "allow" or words.peek(2).text) and (word := words.accept(*key.keys)):
        item[word] = _value(words, key.keys[word])


def _labels(items: list[Values]) -> list[str]:
    return [str(item.get("name", number)) for number, item in enumerate(items, 1)]


def _value(words: Words, key: Key) -> Cell:
    words.offer(("yes", "no") if key.kind == "flag" else (in_quotes(c) if " " in c else c for c in key.choices))
    return Cell("" if words.accept_blank() else words.value(f"a value for {key.name}"))


def _changes(old: Values, new: Values, keys: Mapping[str, Key]) -> Iterator[str]:
    for name, key in keys.items():
        if key.kind != "tables" and (text := as_cell(new.get(name))) != as_cell(old.get(name)):
            yield f"{name} {text if re.fullmatch(r'[-+.½0-9A-Za-z_]+', text) else in_quotes(text)}"
    for name, key in keys.items():
        if key.kind == "tables":
            yield from _item_changes(old.get(name, []), new.get(name, []), key)


def _item_changes(old: list[Values], new: list[Values], key: Key) -> Iterator[str]:
    before, after = (dict(zip(_labels(items), items, strict=True)) for items in (old, new))
    own = {name: each for name, each in key.keys.items() if name != "name"}
    yield from (f"drop {key.singular} {in_quotes(label)}" for label in reversed(before) if label not in after)
    for label, item in after.items():
        changes = list(_changes(before.get(label, {}), item, own))
        if changes or label not in before:
            yield " ".join((key.singular, in_quotes(label), *changes)) + ","


VERBS = (
    Verb("join", "ROSTER", "Bring in the combatants of a file.", _join),
    Verb(
        "add",
        "[N] NAME [like NAME] [KEY VALUE]…",
        "Bring in a combatant, or N of them, in the keys of a roster or like someone who is here.",
        _add,
    ),
    Verb("bring", "[N] NAME [as NAME] [KEY VALUE]…", "Bring in someone from the library, or N of them.", _bring),
    Verb("keep", "NAME [as NAME]", "Keep a combatant's sheet in the library, for later fights.", _keep),
    Verb("edit", "NAME KEY VALUE… [drop LIST NAME]", "Change a sheet, in the keys of a roster. Wounds stay.", _edit),
)
