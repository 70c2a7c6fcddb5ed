"""What a log from elsewhere must not hold, however sound its hashes. Each check raises `Impossible`."""

import re
from collections.abc import Iterator

import msgspec

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.entries import Amended, Entry, steps_of
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Impossible
from phasekeeper.projections.games import view_of
from phasekeeper.text import printable

LONGEST_TEXT = 20_000
YEARS = range(1971, 3000)  # every platform can put these in local time

# How a control character or a direction override begins in JSON. Few lines match, and only those are searched.
_SUSPECT = re.compile(rb"\\[ubfnrt]|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")
_SPACES = str.maketrans("\t\r\n", "   ")


def screen_entry(entry: Entry, data: bytes) -> None:
    if entry.time.tzinfo is None or entry.time.year not in YEARS:
        raise Impossible(f"its time is {entry.time}")
    numbers: list[int] = [step.number for step in steps_of(entry)]
    if isinstance(entry, Amended):
        numbers += [entry.change.about, entry.corrected.number if entry.corrected else entry.number]
        if not all(1 < number <= entry.number for number in numbers):
            raise Impossible("it amends an entry that is not before it")
    elif numbers not in ([], [entry.number]):
        raise Impossible(f"it holds the play of entry {numbers[0]}")
    if len(data) > LONGEST_TEXT or _SUSPECT.search(data):
        for text in _texts(msgspec.json.decode(data)):
            if len(text) > LONGEST_TEXT:
                raise Impossible(f"it holds a text of {len(text):,} characters")
            if printable(text) != text.translate(_SPACES):
                raise Impossible("it holds control characters, which Phasekeeper never records")


def screen_outcome(entry: Entry, before: AnyState | None, after: AnyState) -> None:
    now = RULESETS[after.rules].moment(after).time
    if any(step.went and step.went.time > now for step in steps_of(entry)):
        raise Impossible("a `next` in it went further than play did")  # a re-run would chase it for ever
    _screen_sheets(before, after)


def _screen_sheets(before: AnyState | None, after: AnyState) -> None:
    """Draw whoever has a new sheet, so that one which lacks something fails here and not on a screen."""
    if len(after.combatants) > MOST_COMBATANTS:
        raise Impossible(f"a fight holds at most {MOST_COMBATANTS} combatants")
    known, view = before.combatants if before else {}, view_of(after)
    for who, combatant in after.combatants.items():
        if who not in known or known[who].sheet is not combatant.sheet:
            if not who.strip():
                raise Impossible("a combatant has no name")
            view.card(after, who)
            view.summary(after, who)


def _texts(value: object) -> Iterator[str]:
    waiting = [value]
    while waiting:
        match value := waiting.pop():
            case str():
                yield value
            case list():
                waiting += value
            case dict():
                waiting += (*value, *value.values())
