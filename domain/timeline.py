"""The Fight aggregate, and how entries move its tip.

Play entries form a tree, since each names the one it follows. The tip picks the branch that stands.
"""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.entries import (
    Amended,
    Dispute,
    Disputed,
    Entry,
    Opened,
    Played,
    Redone,
    Ruled,
    Undone,
    base_of,
    steps_of,
)
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import EntryNumber, Impossible
from phasekeeper.domain.step import Step, evolve

STRUCK = 0


class Fight(Struct, frozen=True, forbid_unknown_fields=True):
    version: int  # the last entry
    seed: str
    state: AnyState
    tip: int  # the last entry of play that stands
    redo: tuple[int, ...] = ()
    disputes: tuple[Dispute, ...] = ()  # the open ones
    contested: dict[int, tuple[int, ...]] = {}  # for an entry, every dispute of it and every ruling on those
    moved: dict[int, int] = {}  # steps whose standing version is in an amendment, or that are STRUCK

    @property
    def next_entry(self) -> EntryNumber:
        return EntryNumber(self.version + 1)


class Past(Protocol):
    """The entries before the one being applied or decided."""

    def entry(self, number: int) -> Entry: ...

    def checkpoint(self, number: int) -> Fight | None:
        """Any known aggregate at or before an entry; the later, the less there is to fold."""


def advance(fight: Fight | None, entry: Entry, past: Past) -> Fight:
    """The aggregate after one more entry."""
    if fight is None:
        if not isinstance(entry, Opened) or entry.number != 1 or entry.rules not in RULESETS:
            raise Impossible("a log must begin with entry 1, which opens a fight in a known game")
        return Fight(1, entry.seed, evolve(RULESETS[entry.rules].empty(), (entry.step,)), tip=1)
    number = entry.number
    if number != fight.version + 1 or isinstance(entry, Opened):
        raise Impossible(f"entry {number} cannot come after entry {fight.version}")
    if isinstance(entry, Played) and entry.follows == fight.tip:
        state = evolve(fight.state, (entry.step,))
        return Fight(number, fight.seed, state, number, (), fight.disputes, fight.contested, fight.moved)
    if isinstance(entry, Played | Amended) and entry.follows != fight.tip:
        raise Impossible(f"entry {number} follows {entry.follows}, but play stood at {fight.tip}")
    return replace(_turn(fight, entry, past), version=number)


def _turn(fight: Fight, entry: Entry, past: Past) -> Fight:
    match entry:
        case Amended() if 0 < entry.base <= entry.follows:
            return replace(_take(fight, entry, past), redo=())
        case Redone(restored=restored) if fight.redo[-1:] == (restored,):
            return replace(_take(fight, _play_entry(past, restored), past), redo=fight.redo[:-1])
        case Undone(struck=struck) if struck == fight.tip > 1:
            return replace(_strike(fight, _play_entry(past, struck), past), redo=(*fight.redo, struck))
        case Disputed() if 0 < entry.about < entry.number:
            raised = Dispute(entry.number, entry.about, entry.text, entry.by)
            return _contest(fight, entry, (*fight.disputes, raised))
        case Ruled() if any(each.about == entry.about for each in fight.disputes):
            return _contest(fight, entry, tuple(each for each in fight.disputes if each.about != entry.about))
        case Amended() | Redone() | Undone() | Disputed() | Ruled():
            raise Impossible(f"entry {entry.number} names an entry that it cannot apply to")
    return fight


def _contest(fight: Fight, entry: Disputed | Ruled, still_open: tuple[Dispute, ...]) -> Fight:
    so_far = fight.contested.get(entry.about, ())
    return replace(fight, disputes=still_open, contested=fight.contested | {entry.about: (*so_far, entry.number)})


def _take(fight: Fight, entry: Played | Amended, past: Past) -> Fight:
    base = base_of(entry)
    before = fight.state if base == fight.tip else state_after(past, base)
    closes = entry.closes if isinstance(entry, Amended) else ()
    return replace(
        fight,
        state=evolve(before, steps_of(entry)),
        tip=entry.number,
        disputes=tuple(each for each in fight.disputes if each not in closes),
        moved=_moved(fight, off=_branch(past, fight.tip, base), on=[entry]),
    )


def _strike(fight: Fight, entry: Played | Amended, past: Past) -> Fight:
    reopened = entry.closes if isinstance(entry, Amended) else ()
    return replace(
        fight,
        state=state_after(past, entry.follows),
        tip=entry.follows,
        disputes=tuple(sorted({*fight.disputes, *reopened}, key=lambda each: each.raised)),
        moved=_moved(fight, off=[entry], on=_branch(past, entry.follows, base_of(entry))) | {entry.number: STRUCK},
    )


def _moved(fight: Fight, *, off: list[Entry], on: list[Entry]) -> dict[int, int]:
    moved = dict(fight.moved)
    for entry in off:
        moved |= {step.number: STRUCK for step in steps_of(entry)}
    for entry in on:
        moved.pop(entry.number, None)
        moved |= {step.number: entry.number for step in steps_of(entry) if step.number != entry.number}
    return moved


def _play_entry(past: Past, number: int) -> Played | Amended:
    entry = past.entry(number)
    if not isinstance(entry, Played | Amended):
        raise Impossible(f"entry {number} is not play")
    return entry


def _branch(past: Past, tip: int, base: int) -> list[Entry]:
    """The entries that stand between `base` and `tip`, newest first."""
    branch: list[Entry] = []
    while tip > base:
        branch.append(past.entry(tip))
        tip = base_of(branch[-1])
    if tip != base:
        raise Impossible(f"play does not run through entry {base}")
    return branch


def state_after(past: Past, tip: int) -> AnyState:
    """The state when `tip` is the last entry of play."""
    branch: list[Entry] = []
    known = past.checkpoint(tip)
    while known is None or known.tip != tip:
        entry = past.entry(tip)
        if isinstance(entry, Opened):
            known = advance(None, entry, past)
            break
        branch.append(entry)
        tip = base_of(entry)
        if tip == 0:
            raise Impossible(f"entry {entry.number} is not play")
        if known is not None and known.tip > tip:
            known = past.checkpoint(tip)
    return evolve(known.state, (step for entry in reversed(branch) for step in steps_of(entry)))


def standing(past: Past, fight: Fight) -> Iterator[Step]:
    """The steps that stand, newest first."""
    tip = fight.tip
    while tip:
        entry = past.entry(tip)
        yield from reversed(steps_of(entry))
        tip = base_of(entry)


class Place(Struct, frozen=True):
    """Where one version of a step is kept."""

    holder: Entry
    index: int

    @property
    def step(self) -> Step:
        return steps_of(self.holder)[self.index]

    def state_before(self, past: Past) -> AnyState:
        if isinstance(self.holder, Opened):
            empty: AnyState = RULESETS[self.holder.rules].empty()
            return empty
        return evolve(state_after(past, base_of(self.holder)), steps_of(self.holder)[: self.index])


def place_in(holder: Entry, number: int) -> Place | None:
    return next((Place(holder, i) for i, step in enumerate(steps_of(holder)) if step.number == number), None)


def locate(past: Past, fight: Fight, number: int) -> Place | None:
    """The standing version of a step; None if it is struck, or the entry is not play."""
    holder = fight.moved.get(number, number)
    return None if holder == STRUCK else place_in(past.entry(holder), number)


def steps_from(past: Past, fight: Fight, place: Place) -> list[Step]:
    """The standing steps from `place` on, oldest first."""
    later = reversed(_branch(past, fight.tip, place.holder.number))
    return [*steps_of(place.holder)[place.index :], *(step for entry in later for step in steps_of(entry))]
