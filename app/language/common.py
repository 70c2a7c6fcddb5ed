"""Verbs that every game has."""

from collections.abc import Callable

from phasekeeper.domain.common import Hide, Leave, Mark, Next, Note, Refill, SetValue, Start, SwitchOption
from phasekeeper.domain.fight import Redo, Undo
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rest import Rest
from phasekeeper.language import answers
from phasekeeper.language.verb import AnyReader, Question, Verb
from phasekeeper.language.words import quote
from phasekeeper.rosters.limits import LONGEST_NAME

# Taken as reminders, these would look like the condition and have none of its effects.
_ALSO_SAID = {
    "knocked out": "unconscious",
    "ko": "unconscious",
    "knocked down": "prone",
    "blind": "blinded",
    "flashed": "blinded",
}


def _show(line: AnyReader) -> Question:
    words, history, who = line.words, line.history, line.named
    start, number, cast = words.at, None, line.state.combatants
    if [word.keyword for word in words.words[start:][-2:-1]] == ["at"]:
        # The name is one from that time, so the entry is read first.
        words.at = len(words.words) - 1
        number = words.number("the entry", 1, history.fight.version)
        words.at, cast = start, history.at(number).state.combatants
    if words and words.peek().keyword != "at":
        who = words.name("a combatant", cast)
    elif who is None:
        words.offer(map(quote, cast))
    if words.accept("at"):
        words.number("the entry", 1, history.fight.version)
    return Question(lambda: answers.show(line.history, who, number))


def _set(line: AnyReader, *, relative: bool = False) -> list[Command]:
    names = line.combatants()
    field = line.words.expect("something that can be set", RULESETS[line.state.rules].fields)
    if not relative and line.words.accept("max"):
        return [Refill(who, field) for who in names]
    value = line.words.number(field, low=-9999)
    return [SetValue(who, field, value, relative) for who in names]


def _rest(line: AnyReader) -> list[Command]:
    names, full = line.combatants(), line.words.accept("full", "short") == "full"
    return [Rest(who, full) for who in names]


def _marking(*, on: bool) -> Callable[[AnyReader], list[Command]]:
    def read(line: AnyReader) -> list[Command]:
        names, words = line.combatants(), line.words
        own = (condition for who in names for condition in line.state[who].conditions)
        known = dict.fromkeys((*own, *RULESETS[line.state.rules].conditions))
        synonyms = {word: name for word, name in _ALSO_SAID.items() if name in known and word not in known}
        if on and words.peek().quoted:
            condition = words.text("a condition").casefold()[:LONGEST_NAME]
        else:
            others = (word for word, name in synonyms.items() if not name.startswith(word))
            condition = words.name("a condition (put a reminder of your own in quotes)", [*known, *others], bare=True)
        return [Mark(who, synonyms.get(condition, condition), on) for who in names]

    return read


def _option(line: AnyReader) -> Command:
    option = line.words.expect("an option", RULESETS[line.state.rules].options)
    return SwitchOption(option, on=line.words.accept("on", "off") != "off")


def _help(line: AnyReader) -> Question:
    names = [verb.name for verb in line.verbs]
    line.words.offer(names)
    name = line.words.expect("a command", names) if line.words else None
    return Question(lambda: answers.help_on([verb for verb in line.verbs if name in (None, verb.name)]))


VERBS = (
    Verb("start", "", "Begin the fight.", lambda _: Start()),
    Verb(
        "next",
        "[group]",
        "Pass to the next combatant, or past the rest of a group of minions.",
        lambda line: Next(group=bool(line.words.accept("group"))),
        short="n",
    ),
    Verb("undo", "", "Strike out the last command that stands.", lambda _: Undo()),
    Verb("redo", "", "Bring back what `undo` struck out.", lambda _: Redo()),
    Verb("show", "[NAME] [at ENTRY]", "Show the board or one combatant; `at` looks back to an entry.", _show),
    Verb("set", "NAME FIELD VALUE|max", "Set a value, with the effects that it would have in play.", _set),
    Verb(
        "rest", "NAME [full]", "Put someone back on his feet after a short rest, or heal all after a full one.", _rest
    ),
    Verb("adjust", "NAME FIELD ±N", "Raise or lower a value.", lambda line: _set(line, relative=True)),
    Verb("mark", "NAME CONDITION", "Give a condition, or a reminder of your own in quotes.", _marking(on=True)),
    Verb("unmark", "NAME CONDITION", "Take a condition away.", _marking(on=False)),
    Verb("leave", "NAME", "Take someone out of the fight.", lambda line: [*map(Leave, line.combatants())]),
    Verb("hide", "NAME", "Keep someone out of the players' view.", lambda line: [*map(Hide, line.combatants())]),
    Verb(
        "reveal",
        "NAME",
        "Show someone in the players' view.",
        lambda line: [Hide(who, hidden=False) for who in line.combatants()],
    ),
    Verb("option", "OPTION [on|off]", "Change a campaign option, on the record.", _option),
    Verb(
        "note",
        '"TEXT"',
        "Write a note of the GM's in the log.",
        lambda line: Note(line.words.rest("the note")),
    ),
    Verb("help", "[COMMAND]", "List the commands, or describe one.", _help, short="?"),
)
