"""What can be asked of a Fight, and the entry that each request becomes."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, TypedDict

from msgspec import Struct

from phasekeeper.domain.common import SwitchOption
from phasekeeper.domain.entries import (
    FORMAT,
    Amended,
    Change,
    Disputed,
    Entry,
    Forked,
    Opened,
    Played,
    Redone,
    Ruled,
    Undone,
)
from phasekeeper.domain.errata import RULES_VERSION
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.rerun import Stop, require_entry, rerun
from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.step import Instruction, Step, decide
from phasekeeper.domain.timeline import Fight, Past

UNDO = ANY_GAME.rule(
    "UNDO",
    "Undo strikes out the last command that stands, and redo brings it back until there is new play. "
    "Both go on the record, and neither touches a dispute.",
    firm=True,
)
DISPUTE = ANY_GAME.rule(
    "DISPUTE",
    "Any entry can be contested while play goes on. The dispute stays open until the GM rules that the "
    "entry stands, concedes it or amends it.",
    firm=True,
)
AMEND_STOPPED = ANY_GAME.rule(
    "AMEND-STOPPED",
    "An amendment decides all later play again, and is refused if some of it has become illegal. The GM "
    "can drop that entry, allow it, or correct only the first entry's effects.",
    firm=True,
)


class Undo(Struct, frozen=True):
    pass


class Redo(Struct, frozen=True):
    pass


class Contest(Struct, frozen=True):
    about: int
    text: str
    by: str = ""


class Settle(Struct, frozen=True):
    about: int
    verdict: Literal["stands", "conceded"]
    text: str


class Fork(Struct, frozen=True):
    parent: str


Request = Instruction | Change | Undo | Redo | Contest | Settle | Fork


class Stopped(Refusal):
    def __init__(self, stop: Stop, change: Change) -> None:
        reason = f"Entry {stop.entry} could no longer be played. {stop.rule}: {stop.message}"
        super().__init__(AMEND_STOPPED, f"{reason}\n{ways_on(stop, change)}")
        self.stop = stop
        self.change = change


def ways_on(stop: Stop, change: Change) -> str:
    """What the GM can do about a later entry that stops an amendment."""
    dropping = " ".join(map(str, (stop.entry, *stop.others[:20])))
    allowing = f', `allowing {stop.entry} "REASON"`' if stop.allowable else ""
    ways = f"`dropping {dropping}`{allowing}, or `only` to let later play stand"
    if change.how == "late":
        return f"Give it as `amend {change.about} insert COMMAND`, and before `insert` put {ways}."
    return f"After `amend {change.about}`, add {ways}."


class _Stamp(TypedDict):
    number: EntryNumber
    time: datetime
    rules_version: int


def open_fight(rules: str, options: Iterable[str], roster: Iterable[Command], seed: str, time: datetime) -> Opened:
    commands = [*(SwitchOption(option, on=True) for option in options), *roster]
    step = decide(RULESETS[rules].empty(), Step(EntryNumber(1), Instruction(tuple(commands))), seed).step
    return Opened(
        number=step.number, time=time, rules_version=RULES_VERSION, format=FORMAT, rules=rules, seed=seed, step=step
    )


def handle(fight: Fight, past: Past, request: Request, time: datetime) -> Entry:
    """The entry that a request adds to the log. Raises `Refusal` if it adds none."""
    stamp = _Stamp(number=fight.next_entry, time=time, rules_version=RULES_VERSION)
    match request:
        case Instruction():
            step = decide(fight.state, Step(stamp["number"], request), fight.seed).step
            return Played(follows=fight.tip, step=step, **stamp)
        case Change():
            return _amend(fight, past, request, stamp)
        case Undo():
            if fight.tip == 1:
                raise Refusal(UNDO, "There is no play left to undo.")
            return Undone(struck=fight.tip, **stamp)
        case Redo():
            if not fight.redo:
                raise Refusal(UNDO, "There is nothing to redo: only `undo` with no play since can be redone.")
            return Redone(restored=fight.redo[-1], **stamp)
        case Contest():
            require_entry(fight, request.about)
            return Disputed(about=request.about, text=request.text, by=request.by, **stamp)
        case Settle(about=about):
            require_entry(fight, about)
            if not any(each.about == about for each in fight.disputes):
                raise Refusal(DISPUTE, f'Nobody contests entry {about}. Raise it with `dispute {about} "TEXT"`.')
            return Ruled(about=about, verdict=request.verdict, text=request.text, **stamp)
        case Fork():
            return Forked(parent=request.parent, **stamp)


def _amend(fight: Fight, past: Past, change: Change, stamp: _Stamp) -> Amended:
    course = rerun(past, fight, change)
    if course.stopped:
        raise Stopped(course.stopped, change)
    were, are = ({step.number: [*map(type, step.events)] for step in steps} for steps in (course.old, course.new))
    return Amended(
        follows=fight.tip,
        change=change,
        base=course.base,
        steps=course.steps,
        corrected=course.corrected,
        changed=tuple(
            number for number in are if number != change.about and were.get(number) not in (None, are[number])
        ),
        gained=course.gained,
        lost=course.lost,
        closes=tuple(each for each in fight.disputes if each.about == change.about),
        revised=course.revised,
        **stamp,
    )
