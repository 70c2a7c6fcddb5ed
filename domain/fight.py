"""What can be asked of a Fight, and the entry that each request becomes."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import TypedDict

from msgspec import Struct

from phasekeeper.domain.chances_to_act import phases_changed
from phasekeeper.domain.change import require_entry
from phasekeeper.domain.common import SwitchOption
from phasekeeper.domain.course import ranges
from phasekeeper.domain.dice import is_foreseeable
from phasekeeper.domain.disputes import DISPUTE, closed_by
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
    Verdict,
)
from phasekeeper.domain.errata import RULES_VERSION
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.play import Past
from phasekeeper.domain.rerun import AMEND_STOPPED, Stop, rerun
from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.step import Instruction, Step, decide
from phasekeeper.domain.timeline import Fight

OTHER_DICE = 64  # whoever waits for a rarer roll than these find is refused often enough to be found out

UNDO = ANY_GAME.rule(
    "UNDO",
    "Undo strikes out the last command that stands, and redo brings it back until there is new play. "
    "Both go on the record, and neither touches a dispute.",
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
    sender: str = ""


class Settle(Struct, frozen=True):
    about: int
    verdict: Verdict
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
    rolls = ", ".join(map(str, stop.rolls[:20]))
    warning = f" With that `dropping`, the engine would throw new dice in entry {rolls}." if rolls else ""
    if change.how == "late":
        return f"Give it as `amend {change.about} insert COMMAND`, and before `insert` put {ways}.{warning}"
    return f"After `amend {change.about}`, add {ways}.{warning}"


class _Stamp(TypedDict):
    number: EntryNumber
    time: datetime
    rules_version: int
    salt: str


def open_fight(rules: str, options: Iterable[str], roster: Iterable[Command], seed: str, time: datetime) -> Opened:
    commands = [*(SwitchOption(option, on=True) for option in options), *roster]
    step = decide(RULESETS[rules].empty(), Step(EntryNumber(1), Instruction(tuple(commands))), seed).step
    return Opened(
        number=step.number, time=time, rules_version=RULES_VERSION, format=FORMAT, rules=rules, seed=seed, step=step
    )


def handle(fight: Fight, past: Past, request: Request, time: datetime, salt: str = "", refused: int = 0) -> Entry:
    """The entry that a request adds to the log. Raises `Refusal` if it adds none.

    `salt` is fresh randomness, which a fight with a chosen seed does without.
    """
    number, salt = fight.next_entry, "" if is_foreseeable(fight.seed) else salt
    stamp = _Stamp(number=number, time=time, rules_version=RULES_VERSION, salt=salt)
    match request:
        case Instruction():
            step = decide(fight.state, Step(number, request, salt=salt), fight.seed).step
            return Played(
                number=number, time=time, rules_version=RULES_VERSION, refused=refused, follows=fight.tip, step=step
            )
        case Change():
            return _amend(fight, past, request, stamp)
        case Undo():
            if fight.tip == 1:
                raise Refusal(UNDO, "There is no play left to undo.")
            latest = range(fight.version, fight.tip, -1)
            passed = takewhile(lambda each: isinstance(past.entry(each), Disputed | Ruled), latest)
            return Undone(struck=fight.tip, passed=tuple(sorted(passed)), **stamp)
        case Redo():
            if not fight.redo:
                raise Refusal(UNDO, "There is nothing to redo: only `undo` with no play since can be redone.")
            return Redone(restored=fight.redo[-1], **stamp)
        case Contest():
            require_entry(fight, request.about)
            return Disputed(about=request.about, text=request.text, by=request.by, sender=request.sender, **stamp)
        case Settle():
            return _settle(fight, request, stamp)
        case Fork():
            return Forked(parent=request.parent, **stamp)


def hangs_on_dice(fight: Fight, request: Request, refusal: Refusal, salt: str) -> bool:
    """Whether other dice would have let it through, so that giving it again is a way to roll again."""
    if refusal.after_dice and isinstance(request, Instruction) and not is_foreseeable(fight.seed):
        for other in range(OTHER_DICE):
            with suppress(Refusal):
                return bool(decide(fight.state, Step(fight.next_entry, request, salt=f"{salt}/{other}"), fight.seed))
    return False


def _settle(fight: Fight, request: Settle, stamp: _Stamp) -> Ruled:
    """A ruling closes every dispute of an entry. One is withdrawn by its own number, or as its entry's latest."""
    about, withdraws = request.about, request.verdict == "withdrawn"
    require_entry(fight, about)
    own = [each for each in fight.disputes if withdraws and each.raised == about]
    if not (found := own or [each for each in fight.disputes if each.about == about]):
        raise Refusal(DISPUTE, f'Nobody contests entry {about}. Raise it with `dispute {about} "TEXT"`.')
    raised = found[-1].raised if withdraws else 0
    return Ruled(about=found[-1].about, verdict=request.verdict, text=request.text, raised=raised, **stamp)


def _amend(fight: Fight, past: Past, change: Change, stamp: _Stamp) -> Amended:
    course = rerun(past, fight, change)
    if course.stopped:
        raise Stopped(course.stopped, change)
    were, are = ({step.number: [*map(type, step.events)] for step in steps} for steps in (course.old, course.new))
    gained, lost = phases_changed(course)
    return Amended(
        follows=fight.tip,
        change=change,
        base=course.base,
        steps=course.changed_steps,
        span=ranges(are),
        resumes=course.resumes,
        corrected=course.corrected,
        changed=tuple(
            number for number in are if number != change.about and were.get(number) not in (None, are[number])
        ),
        gained=gained,
        lost=lost,
        closes=closed_by(past, fight, change, course),
        revised=course.revised,
        **stamp,
    )
