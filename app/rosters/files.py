"""From files to a roster: which game they are for, and everything that is wrong with them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.decision import Decision, PointedOut, RuleLifted
from phasekeeper.domain.dice import Dice, Source
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import EntryNumber, subject
from phasekeeper.domain.rulebook import INPUT, TITLES, BadInput, Refusal
from phasekeeper.domain.step import NONSENSE
from phasekeeper.rosters.document import CORRECTIONS, Document
from phasekeeper.rosters.fields import Fields, Values
from phasekeeper.rosters.formats import open_document
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.limits import MOST_PROBLEMS
from phasekeeper.rosters.roster import Roster

_LOOKING_AHEAD = "\0"  # a reason that no roster can give, so that `check` knows its own permissions


class GameUntold(BadInput):
    """The files fit more than one game."""


class Reading(Struct, frozen=True):
    roster: Roster
    problems: list[str]
    values: Values  # all the documents as one TOML roster
    places: dict[str, str]  # where each combatant or group stands, by its name in lower case
    strange: int  # how many values have keys that this game does not
    unsound: set[str]  # the names of what was read with a default in place of a wrong value


class Checked(Struct, frozen=True):
    roster: Roster
    values: Values
    state: AnyState  # with everyone joined
    remarks: dict[str, list[str]]  # what the rules pointed out about each combatant


def read_rosters(paths: Sequence[Path], rules: str | None = None) -> Roster:
    return read_documents(open_documents(paths), rules)


def open_documents(paths: Iterable[Path]) -> list[Document]:
    """A file that cannot be opened becomes an empty one with a problem, to be reported with the others'."""
    documents = []
    for path in paths:
        # `new fight *` names them too. Corrections are read with their character, and Excel's ~$ file is only a lock.
        if path.name.endswith(CORRECTIONS) or (path.name.startswith("~$") and path.suffix.startswith(".xls")):
            continue
        try:
            documents.append(open_document(path))
        except BadInput as error:
            documents.append(Document(path.name, {}, str, problems=(error.message,)))
    return documents


def read_documents(documents: Sequence[Document], rules: str | None = None) -> Roster:
    """Whether the sheets keep the rules is decided when they join. `check_documents` looks ahead."""
    games = [rules] if rules else games_for(documents)
    reading = _read(documents, games[0])
    if reading.problems:
        raise _refusal(INPUT, reading.problems)
    if games[1:]:
        raise GameUntold(f"No file says which game this is. Give --rules: {' or '.join(games)}.")
    return reading.roster


def check_documents(documents: Sequence[Document], rules: str) -> Checked:
    """Read them and decide the opening of a fight, going on past every problem and every broken rule."""
    reading = _read(documents, rules)
    ruleset = RULESETS[rules]
    # With the GM's permission for everything, each breach is recorded where it would have been refused.
    decision = Decision(ruleset, ruleset.empty(), EntryNumber(1), Dice(Source("check"), ()), reason=_LOOKING_AHEAD)
    named = {sheet.name: sheet.group or sheet.name for sheet in reading.roster.sheets}
    breaches: dict[tuple[str, str], tuple[str, str]] = {}
    remarks: dict[str, list[str]] = {}
    for command in replace(reading.roster, sheets=reading.roster.sheets[:MOST_COMBATANTS], afterwards=()).commands:
        who, before = subject(command), len(decision.events)
        refused = []
        try:
            command.decide(decision)
        except Refusal as refusal:
            refused = [(refusal.rule, line) for line in refusal.message.splitlines()]
        except NONSENSE:  # a default that stands in for a wrong value need not make sense
            if not reading.problems:
                raise
        events = decision.events[before:]
        lifted = [
            (each.rule, each.breach)
            for each in events
            if isinstance(each, RuleLifted) and each.reason == _LOOKING_AHEAD
        ]
        remarks[who] = [each.text for each in events if isinstance(each, PointedOut)]
        group = named.get(who, who)
        for rule, message in (*lifted, *refused) if who or not reading.problems else ():
            place = reading.places.get(group.casefold(), "The roster")
            text = message if message.startswith(place) else f"{place}: {message}"
            text += f" ({rule})" if rule != INPUT else ""
            if not any(f" {name}," in message or f" {name} " in message for name in reading.unsound):
                breaches.setdefault((group, message.replace(who, "")), (rule, text))
    if reading.problems or breaches:
        broken = [rule for rule, _ in breaches.values()]
        rule = INPUT if reading.problems or INPUT in broken else broken[0]
        raise _refusal(rule, [*reading.problems, *(message for _, message in breaches.values())])
    return Checked(reading.roster, reading.values, decision.state, remarks)


def understood(document: Document, rules: str) -> Values:
    """Its tables with every key and value in plain form, or nothing if it has problems."""
    reading = _read([document], rules)
    return {} if reading.problems else reading.values


def games_for(documents: Sequence[Document]) -> list[str]:
    """The game that the files name, or else those whose keys fit them best."""
    told = {rules: document.name for document in documents if (rules := _told(document.fields()))}
    if len(told) > 1:
        which = "; ".join(f"{name} is for {TITLES[rules]}" for rules, name in told.items())
        raise BadInput(f"One fight has one set of rules, but {which}. Leave out the files of one of them.")
    if told:
        return list(told)
    misfits = {rules: _read(documents, rules).strange for rules in READERS}
    return [rules for rules, count in misfits.items() if count == min(misfits.values())]


def _told(document: Fields) -> str | None:
    return document.choice("rules", list(READERS), None)


def _read(documents: Sequence[Document], rules: str) -> Reading:
    problems, fitting = [], []
    for document in documents:
        fields = document.fields()
        if (told := _told(fields)) and told != rules:
            problems.append(f"{document.name} is for {TITLES[told]}, but the fight is {TITLES[rules]}.")
        else:
            fitting.append((document, fields))
    roster = READERS[rules].read([fields for _, fields in fitting], rules)
    carried = (command for document, _ in fitting for command in document.preamble)
    names = {sheet.name.casefold(): sheet.name for sheet in roster.sheets}
    afterwards = tuple(
        replace(command, who=names[who])
        for document, _ in fitting
        for command in document.afterwards
        if (who := subject(command).casefold()) in names
    )
    notes = tuple(note for document, _ in fitting for note in document.notes)
    roster = replace(roster, preamble=(*carried, *roster.preamble), afterwards=afterwards, notes=notes)
    values: Values = {"rules": rules}
    places: dict[str, str] = {}
    for document, fields in fitting:
        fields.finish()
        lists = {key: value for key, value in fields.values.items() if isinstance(value, list) and value}
        if not (lists or fields.source.problems or document.may_be_empty):
            problems.append(f"{document.name} holds no combatant.")
        # A line that could not be parsed was left out, so a key may only seem to be missing.
        unparsed = any("is not valid TOML" in problem for problem in document.problems)
        problems += [each for each in fields.source.problems if not (unparsed and each.endswith("is missing."))]
        values |= {key: [*values.get(key, ()), *tables] for key, tables in lists.items()}
        places |= dict(_places(document, lists.get("combatant", ())))
    if len(roster.sheets) > MOST_COMBATANTS:
        problems.append(f"That makes {len(roster.sheets)} combatants. A fight holds at most {MOST_COMBATANTS}.")
    strange = sum(fields.source.strange for _, fields in fitting)
    unsound = {name for _, fields in fitting for name in fields.source.unsound}
    return Reading(roster, list(dict.fromkeys(problems)), values, places, strange, unsound)


def _places(document: Document, combatants: Iterable[object]) -> Iterator[tuple[str, str]]:
    for index, decision in enumerate(combatants):
        if isinstance(decision, dict) and isinstance(name := decision.get("name"), str):
            yield name.casefold(), document.locate(("combatant", index))


def _refusal(rule: str, problems: Sequence[str]) -> Refusal:
    more = [f"… and more than these {MOST_PROBLEMS}."] if len(problems) > MOST_PROBLEMS else []
    message = "\n".join([*problems[:MOST_PROBLEMS], *more])
    return BadInput(message) if rule == INPUT else Refusal(rule, message)
