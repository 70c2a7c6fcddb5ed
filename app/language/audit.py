"""Verbs that look into the record, or put it right."""

import sys
from collections.abc import Callable, Container
from functools import partial
from itertools import takewhile
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.change import amendable, last_attack
from phasekeeper.domain.correction import as_it_stands
from phasekeeper.domain.entries import Change, Verdict
from phasekeeper.domain.fight import Contest, Settle
from phasekeeper.domain.games import every_rule
from phasekeeper.domain.rulebook import RULES, BadInput
from phasekeeper.domain.step import Instruction
from phasekeeper.language import audit_answers as answers
from phasekeeper.language.parser import parse_order
from phasekeeper.language.reading_back import reads_back
from phasekeeper.language.verb import AnyReader, CommandReader, Question, Verb
from phasekeeper.language.words import Words, in_quotes, quote, split, written
from phasekeeper.projections.derivation import values_of
from phasekeeper.projections.trail import KINDS, NAMES, Filter, Kind

_HOLD_A_COMMAND = ("late", "whatif", "amend")
_CLAUSES = ("dropping", "allowing", "only", "because")
_KINDS = {name: kind for kind, name in NAMES.items()}


def _entry(line: AnyReader) -> int:
    return line.words.number("the entry", 1, line.history.fight.version)


def _why(line: AnyReader) -> Question:
    words, history = line.words, line.history
    words.offer(map(quote, line.state.combatants))
    if words.at_number() or not (words or line.named):
        number = _entry(line) if words else history.fight.tip
        return Question(lambda: answers.why(history, number, partial(reads_back, history, line.verbs)))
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
                wanted = replace(wanted, rule=words.name("a rule", every_rule()))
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
    rule = RULES[line.words.name("a rule", every_rule())]
    return Question(lambda: answers.rule(rule), quick=True)


def _dispute(line: AnyReader) -> Contest:
    about, words = _entry(line), line.words
    # "By the way, …" begins an objection.
    is_prose = words.peek(1).keyword in ("the", "my", "our", "all", "any", "rights") and not words.peek(2).quoted
    by = words.text("who objects") if not is_prose and words.accept("by") else ""
    text = words.rest("the objection")
    if not by and words.accept("by"):
        by = words.text("who objects")
    return Contest(about, text, by or line.named or "")


def _ruling(verdict: Verdict) -> Callable[[AnyReader], Settle]:
    return lambda line: Settle(_entry(line), verdict, line.words.rest("the reason"))


def _withdraw(line: AnyReader) -> Settle:
    return Settle(_entry(line), "withdrawn", line.words.rest("the reason") if line.words else "")


def _order_before(line: AnyReader, number: int, *, replacing: bool = False) -> Instruction:
    """Read the rest of the line as it would have been understood just before an entry."""
    history = line.history
    place = amendable(history, history.fight, number)
    verbs = [verb for verb in line.verbs if verb.name not in _HOLD_A_COMMAND]
    then = CommandReader(line.words, place.state_before(history), history, verbs)
    then.named, then.inserted = line.named, not replacing
    if replacing and not then.named:
        then.named = place.step.instruction.actor or None
    return parse_order(then)


def _because(words: Words) -> str:
    return words.rest("the reason") if words.accept("because") else ""


def _late(modifier: Callable[[AnyReader], object], line: AnyReader) -> Change:
    if line.words.accept("mod"):
        return _late_modifier(modifier, line)
    about = last_attack(line.history, line.history.fight).number
    line.named = line.named or line.state.acting  # who is acting now, not who was then
    return Change("late", about, _order_before(line, about), reason=_because(line.words))


def _late_modifier(read: Callable[[AnyReader], object], line: AnyReader) -> Change:
    words, history, start = line.words, line.history, line.words.at - 1
    modifier, attack = read(line), last_attack(history, history.fight, as_made=True)
    place = as_it_stands(history, history.fight.play, attack.number)
    old = (place.step if place else attack).instruction
    typed = takewhile(lambda word: word.keyword != "allow", split(old.text, typing=True))
    commands = tuple(command.with_modifier(modifier) for command in old.commands)
    instruction = Instruction(commands, (), old.reason, written((*typed, *words.words[start : words.at])), old.actor)
    return Change("replace", attack.number, instruction, reason=_because(words) or "a forgotten modifier")


def _reason(words: Words, verbs: Container[str]) -> str:
    is_quoted, reason = words.peek().quoted, words.exactly("the reason, in quotes")
    after = words.peek().keyword
    has_actor = any(each.keyword == ":" for each in words.words[words.at :])
    if verbs and after and after not in verbs and not (is_quoted or has_actor):
        raise BadInput("Put a reason of several words in quotes, or give `because …` at the end of the line.")
    return reason


def _clauses(words: Words, last: int, verbs: Container[str] = ()) -> Change:
    """`dropping`, `allowing`, `only` and `because`, in any order."""
    dropping: list[int] = []
    allowing: dict[int, str] = {}
    only, reason = False, ""
    while keyword := words.accept(*_CLAUSES):
        if keyword == "only":
            only = True
        elif keyword == "because":
            reason = _reason(words, verbs)
        elif keyword == "dropping":
            dropping += words.numbers("the entry", 1, last)
        else:
            numbers = words.numbers("the entry", 1, last)
            allowing |= dict.fromkeys(numbers, words.exactly("the reason, in quotes"))
    return Change("drop", 0, None, tuple(dict.fromkeys(dropping)), allowing, only, reason)


def read_change(line: AnyReader) -> Change:
    about = _entry(line)
    verbs = {*_CLAUSES, "drop", "insert", *(word for verb in line.verbs for word in (verb.name, verb.short))}
    change = replace(_clauses(line.words, line.history.fight.version, verbs), about=about)
    match line.words.accept("drop", "insert"):
        case "insert":
            change = replace(change, how="insert", instruction=_order_before(line, about))
        case None:
            change = replace(change, how="replace", instruction=_order_before(line, about, replacing=True))
    return replace(change, reason=_because(line.words) or change.reason)


class Rewording(Struct, frozen=True):
    """A `whatif` or an `amend` as it was typed, taken apart so that a screen can add to it."""

    actor: str
    entry: str
    clauses: str
    rest: str

    @classmethod
    def of(cls, question: str) -> Self:
        words = Words(split(question, typing=True))
        while words and not (words.peek().keyword in ("whatif", "amend") and words.at_number(1)):
            words.at += 1
        verb = words.at
        words.at += 2
        _clauses(words, sys.maxsize)
        # `forecast` and its words may stand between the actor and the verb.
        named = max((at + 1 for at, word in enumerate(words.words[:verb]) if word.keyword == ":"), default=0)
        parts = words.words[:named], words.words[verb + 1 : verb + 2], words.words[verb + 2 : words.at]
        actor, entry, clauses = map(written, parts)
        return cls(actor, entry, clauses, question[words.peek().start :].strip() if words else "")

    def adding(self, clause: str) -> Self:
        return replace(self, clauses=f"{self.clauses} {clause}".strip())

    def only(self) -> Self:
        reason = _clauses(Words(split(self.clauses)), sys.maxsize).reason
        return replace(self, clauses="only").because(reason)

    def because(self, reason: str) -> Self:
        return self.adding(f"because {in_quotes(reason)}") if reason else self

    def command(self, verb: str) -> str:
        return " ".join(filter(None, (self.actor, verb, self.entry, self.clauses, self.rest)))


def _whatif(line: AnyReader) -> Question:
    change = read_change(line)
    return Question(lambda: answers.whatif(line.history, change))


_CHANGE = 'ENTRY [dropping ENTRY…] [allowing ENTRY… "REASON"] [only] [because "REASON"] COMMAND | insert COMMAND | drop'

_VERBS = (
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
    Verb("withdraw", 'ENTRY ["TEXT"]', "Take back a dispute, by its own entry or the one it contests.", _withdraw),
    Verb("whatif", _CHANGE, "See the fight with one entry changed and the rest re-run on their dice.", _whatif),
    Verb("amend", _CHANGE, "Make that change real, as one entry.", read_change),
    Verb(
        "audit",
        '[KIND…] [all] [open] [NAME] [ENTRY] [rule ID] [find "TEXT"]',
        "List the disputes and every place where the GM stepped in, with a count by side.",
        _audit,
    ),
    Verb("stats", "[NAME]", "Hits against the odds, damage, and how levels or Action Points were spent.", _stats),
)


def verbs(modifier: Callable[[AnyReader], object]) -> tuple[Verb, ...]:
    """`modifier` reads what follows `mod` in the game's attacks."""
    text = "Let a forgotten Abort, assignment or modifier in before the last attack."
    return Verb("late", 'COMMAND | mod ±N "WHY"', text, partial(_late, modifier)), *_VERBS
