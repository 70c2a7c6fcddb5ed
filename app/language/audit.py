"""Verbs that look into the record, or put it right."""

from collections.abc import Callable
from typing import Any, Literal

from phasekeeper.domain.entries import Change
from phasekeeper.domain.fight import Contest, Settle
from phasekeeper.domain.rerun import amendable, last_attack
from phasekeeper.domain.rulebook import RULES
from phasekeeper.domain.step import Order
from phasekeeper.language import answers
from phasekeeper.language.parser import parse_order
from phasekeeper.language.verb import Line, Question, Verb

AnyLine = Line[Any]

_HOLD_A_COMMAND = ("late", "whatif", "amend")


def _entry(line: AnyLine) -> int:
    return line.words.number("the entry", 1, line.history.fight.version)


def _why(line: AnyLine) -> Question:
    line.words.offer(line.state.combatants)
    number = _entry(line) if line.words else line.history.fight.tip
    return Question(lambda: answers.why(line.history, number))


def _rule(line: AnyLine) -> Question:
    rule = RULES[line.words.name("a rule", RULES)]
    return Question(lambda: answers.rule(rule), quick=True)


def _dispute(line: AnyLine) -> Contest:
    about, words = _entry(line), line.words
    by = words.text("who objects") if words.accept("by") else line.named or ""
    return Contest(about, words.rest("the objection"), by)


def _ruling(verdict: Literal["stands", "conceded"]) -> Callable[[AnyLine], Settle]:
    return lambda line: Settle(_entry(line), verdict, line.words.rest("the reason"))


def _order_before(line: AnyLine, number: int, *, replacing: bool = False) -> Order:
    """Read the rest of the line as it would have been understood just before an entry."""
    history = line.history
    place = amendable(history, history.fight, number)
    verbs = [verb for verb in line.verbs if verb.name not in _HOLD_A_COMMAND]
    then = Line(line.words, place.state_before(history), history, verbs)
    then.named = line.named
    if replacing and not then.named:
        then.named = place.step.order.actor or None
    return parse_order(then)


def _late(line: AnyLine) -> Change:
    about = last_attack(line.history, line.history.fight)
    return Change("late", about, _order_before(line, about))


def _change(line: AnyLine) -> Change:
    about, words = _entry(line), line.words
    dropping: list[int] = []
    allowing: dict[int, str] = {}
    only = False
    while keyword := words.accept("dropping", "allowing", "only"):
        if keyword == "only":
            only = True
        elif keyword == "dropping":
            dropping += words.numbers("the entry", 1, line.history.fight.version)
        else:
            number = _entry(line)
            allowing[number] = words.text("the reason, in quotes")
    match words.accept("drop", "insert"):
        case "drop":
            return Change("drop", about, None, tuple(dropping), allowing, only)
        case "insert":
            return Change("insert", about, _order_before(line, about), tuple(dropping), allowing, only)
    return Change("replace", about, _order_before(line, about, replacing=True), tuple(dropping), allowing, only)


def _whatif(line: AnyLine) -> Question:
    change = _change(line)
    return Question(lambda: answers.whatif(line.history, change))


_CHANGE = 'ENTRY [dropping ENTRY…] [allowing ENTRY "REASON"] [only] COMMAND | insert COMMAND | drop'

VERBS = (
    Verb("late", "COMMAND", "Let a forgotten Abort or assignment in before the last attack.", _late),
    Verb("why", "[ENTRY]", "An entry's dice, sums, rules and effects.", _why),
    Verb("rule", "ID", "Explain a rule.", _rule),
    Verb("dispute", 'ENTRY [by WHO] "TEXT"', "Contest an entry. Play goes on.", _dispute),
    Verb("stands", 'ENTRY "TEXT"', "Rule that a contested entry was right.", _ruling("stands")),
    Verb("concede", 'ENTRY "TEXT"', "Admit that an entry was wrong, and let play stand.", _ruling("conceded")),
    Verb("whatif", _CHANGE, "See the fight with one entry changed and the rest re-run on their dice.", _whatif),
    Verb("amend", _CHANGE, "Make that change real, as one entry.", _change),
)
