"""Deciding a recorded entry again from what was asked, to see whether the rules give what the log says."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import astuple, replace

from phasekeeper.domain.dice import Roll
from phasekeeper.domain.entries import (
    Amended,
    Disputed,
    Entry,
    Forked,
    Opened,
    Played,
    Redone,
    Ruled,
    Undone,
    steps_of,
)
from phasekeeper.domain.fight import Contest, Fork, Redo, Request, Settle, Undo, handle
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Event
from phasekeeper.domain.step import Order, Step, decide
from phasekeeper.domain.table import PointedOut, RuleLifted
from phasekeeper.domain.terms import Sum, Term
from phasekeeper.domain.timeline import Fight, Past


class Difference(Struct, frozen=True):
    """Where a recorded entry and its fresh decision first disagree."""

    what: str
    step: int | None = None
    recorded: Event | None = None
    decided: Event | None = None


def review(before: Fight | None, past: Past, entry: Entry) -> Entry:
    """The entry that today's rules make of this one's command and the table's dice. May raise `Refusal`."""
    if isinstance(entry, Opened):
        draft = Step(1, _as_typed(entry.step.order))
        return replace(entry, step=decide(RULESETS[entry.rules].empty(), draft, entry.seed).step)
    assert before, "only the opening has nothing before it"
    return replace(handle(before, past, _request(entry), entry.time), rules_version=entry.rules_version)


def unworded(value: object) -> object:
    """What a ruling comes to without the engine's own words, which a later version may improve."""
    match value:
        case Term():
            return value.value, value.rule, value.cause
        case Sum():
            return unworded(value.terms)
        case RuleLifted():
            return RuleLifted, value.rule, value.reason
        case PointedOut():
            return PointedOut, value.rule
        case Struct():
            return type(value), unworded(astuple(value))
        case tuple():
            return tuple(map(unworded, value))
    return value


def difference(recorded: Entry, decided: Entry) -> Difference:
    for old, new in zip(steps_of(recorded), steps_of(decided), strict=False):
        if old.rolled != new.rolled:
            return Difference("the engine's dice", old.number)
        for was, should in zip_longest(old.events, new.events):
            if unworded(was) != unworded(should):
                return Difference("the outcome", old.number, was, should)
    return Difference("what is kept with the outcome")


def _request(entry: Played | Amended | Undone | Redone | Disputed | Ruled | Forked) -> Request:
    match entry:
        case Played():
            return _as_typed(entry.step.order)
        case Amended():
            return entry.change
        case Undone():
            return Undo()
        case Redone():
            return Redo()
        case Disputed():
            return Contest(entry.about, entry.text, entry.by)
        case Ruled():
            return Settle(entry.about, entry.verdict, entry.text)
        case Forked():
            return Fork(entry.parent)


def _as_typed(order: Order) -> Order:
    """Without what deciding it noted on its dice, which is part of the ruling."""
    return replace(order, dice=tuple(Roll(roll.purpose, roll.faces, roll.called) for roll in order.dice))
