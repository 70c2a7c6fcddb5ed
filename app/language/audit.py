"""Verbs that look into the record, or put it right."""

import sys
from collections.abc import Callable
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.entries import Change
from phasekeeper.domain.fight import Contest, Settle
from phasekeeper.domain.rerun import amendable, last_attack
from phasekeeper.domain.rulebook import RULES
from phasekeeper.domain.step import Instruction
from phasekeeper.language import audit_answers as answers
from phasekeeper.language.parser import parse_order
from phasekeeper.language.verb import CommandReader, Question, Verb
from phasekeeper.language.words import Words, quote, split, written
from phasekeeper.projections.derivation import values_of
from phasekeeper.projections.trail import KINDS, Filter, Kind

AnyReader = CommandReader[Any]

_HOLD_A_COMMAND = ("late", "whatif", "amend")
_KINDS: dict[str, Kind] = {
    "disputes": "dispute",
    "permissions": "permission",
    "corrections": "correction",
    "struck": "struck",
}


def _entry(line: AnyReader) -> int:
    return line.words.number("the entry", 1, line.history.fight.version)


def _why(line: AnyReader) -> Question:
    words, history = line.words, line.history
    words.offer(map(quote, line.state.combatants))
    if words.at_number() or not (words or line.named):
        number = _entry(line) if words else history.fight.tip
        return Question(lambda: answers.why(history, number))
    who = line.named or line.combatant()
    values = values_of(line.state, who)
    words.offer(values)
    value = words.expect(f"one of {who}'s values", values) if words and words.peek().keyword != "at" else None
    at = _entry(line) if words.accept("at") else None
    return Question(lambda: answers.why_value(history, who, value, at))


def _audit(line: AnyReader) -> Question:
    words, wanted = line.words, Filter(who=line.named or "")
    kinds: set[Kind] = set()
    while True:
        words.offer(map(quote, line.state.combatants))
        match words.accept(*_KINDS, "all", "open", "rule", "find"):
            case "all":
                kinds |= set(KINDS)
            case "open":
                wanted = replace(wanted, open=True)
            case "rule":
                wanted = replace(wanted, rule=words.name("a rule", RULES))
            case "find":
                wanted = replace(wanted, text=words.text("the words to find, in quotes"))
            case str(keyword):
                kinds.add(_KINDS[keyword])
            case None if words.at_number():
                wanted = replace(wanted, entry=_entry(line))
            case None if words:
                wanted = replace(wanted, who=line.combatant())
            case None:
                break
    wanted = replace(wanted, kinds=frozenset(kinds) or wanted.kinds)
    return Question(lambda: answers.audit(line.history, wanted))


def _stats(line: AnyReader) -> Question:
    line.words.offer(map(quote, line.state.combatants))
    who = line.combatant() if line.words else line.named
    return Question(lambda: answers.stats(line.history, who))


def _rule(line: AnyReader) -> Question:
    rule = RULES[line.words.name("a rule", RULES)]
    return Question(lambda: answers.rule(rule), quick=True)


def _dispute(line: AnyReader) -> Contest:
    about, words = _entry(line), line.words
    by = words.text("who objects") if words.accept("by") else ""
    text = words.rest("the objection")
    if not by and words.accept("by"):
        by = words.text("who objects")
    return Contest(about, text, by or line.named or "")


def _ruling(verdict: Literal["stands", "conceded"]) -> Callable[[AnyReader], Settle]:
    return lambda line: Settle(_entry(line), verdict, line.words.rest("the reason"))


def _order_before(line: AnyReader, number: int, *, replacing: bool = False) -> Instruction:
    """Read the rest of the line as it would have been understood just before an entry."""
    history = line.history
    place = amendable(history, history.fight, number)
    verbs = [verb for verb in line.verbs if verb.name not in _HOLD_A_COMMAND]
    then = CommandReader(line.words, place.state_before(history), history, verbs)
    then.named = line.named
    if replacing and not then.named:
        then.named = place.step.instruction.actor or None
    return parse_order(then)


def _late(line: AnyReader) -> Change:
    about = last_attack(line.history, line.history.fight)
    line.named = line.named or line.state.acting  # who is acting now, not who was then
    return Change("late", about, _order_before(line, about))


def _clauses(words: Words, last: int) -> tuple[tuple[int, ...], dict[int, str], bool]:
    """`dropping`, `allowing` and `only`, in any order."""
    dropping: list[int] = []
    allowing: dict[int, str] = {}
    only = False
    while keyword := words.accept("dropping", "allowing", "only"):
        if keyword == "only":
            only = True
        elif keyword == "dropping":
            dropping += words.numbers("the entry", 1, last)
        else:
            numbers = words.numbers("the entry", 1, last)
            allowing |= dict.fromkeys(numbers, words.text("the reason, in quotes"))
    return tuple(dict.fromkeys(dropping)), allowing, only


def _change(line: AnyReader) -> Change:
    about = _entry(line)
    clauses = _clauses(line.words, line.history.fight.version)
    match line.words.accept("drop", "insert"):
        case "drop":
            return Change("drop", about, None, *clauses)
        case "insert":
            return Change("insert", about, _order_before(line, about), *clauses)
    return Change("replace", about, _order_before(line, about, replacing=True), *clauses)


class Rewording(Struct, frozen=True):
    """A `whatif` as it was typed, taken apart so that a screen can add to it and send it as an `amend`."""

    actor: str
    entry: str
    clauses: str
    rest: str

    @classmethod
    def of(cls, question: str) -> Self:
        words = Words(split(question))
        while words and not (words.peek().keyword == "whatif" and words.at_number(1)):
            words.at += 1
        verb = words.at
        words.at += 2
        _clauses(words, sys.maxsize)
        parts = words.words[:verb], words.words[verb + 1 : verb + 2], words.words[verb + 2 : words.at]
        return cls(*map(written, (*parts, words.words[words.at :])))

    def adding(self, clause: str) -> Self:
        return replace(self, clauses=f"{self.clauses} {clause}".strip())

    def only(self) -> Self:
        return replace(self, clauses="only")

    def command(self, verb: str) -> str:
        return " ".join(filter(None, (self.actor, verb, self.entry, self.clauses, self.rest)))


def _whatif(line: AnyReader) -> Question:
    change = _change(line)
    return Question(lambda: answers.whatif(line.history, change))


_CHANGE = 'ENTRY [dropping ENTRY…] [allowing ENTRY… "REASON"] [only] COMMAND | insert COMMAND | drop'

VERBS = (
    Verb("late", "COMMAND", "Let a forgotten Abort or assignment in before the last attack.", _late),
    Verb(
        "why",
        "[ENTRY] | NAME [VALUE] [at ENTRY]",
        "An entry's dice, sums, rules and effects, or how someone's value came to be.",
        _why,
    ),
    Verb("rule", "ID", "Explain a rule.", _rule),
    Verb("dispute", 'ENTRY [by WHO] "TEXT"', "Contest an entry. Play goes on.", _dispute),
    Verb("stands", 'ENTRY "TEXT"', "Rule that a contested entry was right.", _ruling("stands")),
    Verb("concede", 'ENTRY "TEXT"', "Admit that an entry was wrong, and let play stand.", _ruling("conceded")),
    Verb("whatif", _CHANGE, "See the fight with one entry changed and the rest re-run on their dice.", _whatif),
    Verb("amend", _CHANGE, "Make that change real, as one entry.", _change),
    Verb(
        "audit",
        '[disputes] [permissions] [corrections] [struck] [all] [open] [NAME] [ENTRY] [rule ID] [find "TEXT"]',
        "List the disputes, the GM's permissions and corrections, and what was struck out.",
        _audit,
    ),
    Verb("stats", "[NAME]", "Hits against the odds, damage, and how levels or Action Points were spent.", _stats),
)
