"""The Fight aggregate, and what each entry does to it."""

from collections.abc import Iterable, Iterator
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.course import Course
from phasekeeper.domain.entries import Amended, Dispute, Disputed, Entry, Opened, Played, Redone, Ruled, Undone, step_in
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import EntryNumber, Impossible
from phasekeeper.domain.play import Past, Play, opening, play_after, play_on, played, state_at, steps
from phasekeeper.domain.state import GameState
from phasekeeper.domain.step import Step, evolve
from phasekeeper.domain.tries import Rolled, Tries, rolls_anew, rolls_in


class Fight(Struct, Generic[GameState], frozen=True, forbid_unknown_fields=True, gc=False):
    version: int  # the last entry
    seed: str
    play: Play[GameState]
    redo: tuple[int, ...] = ()
    disputes: tuple[Dispute, ...] = ()  # the open ones
    contested: dict[int, tuple[int, ...]] = {}  # for an entry, every dispute of it and all that closed one
    undone: tuple[int, ...] = ()  # amendments that are struck out
    tries: Tries = Tries()

    @property
    def state(self) -> AnyState:
        return self.play.state

    @property
    def course(self) -> Course:
        return self.play.course

    @property
    def tip(self) -> int:
        return self.play.tip

    @property
    def next_entry(self) -> EntryNumber:
        return EntryNumber(self.version + 1)

    @property
    def is_costly(self) -> bool:
        """Whether its last entry took long to apply, which makes it worth a checkpoint."""
        return self.play.recent_since == self.version

    def strikes(self, entry: Entry) -> bool:
        """Whether an entry was undone or dropped."""
        is_step = isinstance(entry, Played) or (isinstance(entry, Amended) and step_in(entry, entry.number))
        return entry.number in self.undone or bool(is_step and entry.number not in self.course)


def advance(fight: Fight | None, entry: Entry, past: Past) -> Fight:
    """The aggregate after one more entry."""
    if fight is None:
        if not isinstance(entry, Opened) or entry.number != 1 or entry.rules not in RULESETS:
            raise Impossible("a log must begin with entry 1, which opens a fight in a known game")
        return Fight(1, entry.seed, opening(entry))
    if type(entry) is Played:
        return play_through(fight, (entry,))
    number = entry.number
    if number != fight.version + 1 or isinstance(entry, Opened):
        raise _out_of_place(entry, fight.version, fight.tip)
    if isinstance(entry, Amended) and entry.follows != fight.tip:
        raise _out_of_place(entry, fight.version, fight.tip)
    return replace(_turn(fight, entry, past), version=number)


def play_through(fight: Fight, entries: Iterable[Played]) -> Fight:
    """The aggregate after a stretch of plain play, which is nearly all of a log."""
    version, tip, state, tries = fight.version, fight.play.tip, fight.play.state, fight.tries
    for entry in entries:
        if entry.number != version + 1 or entry.follows != tip:
            raise _out_of_place(entry, version, tip)
        step, version, tip = entry.step, entry.number, entry.number
        if step.rolled or step.instruction.dice or (step.went and tries.given_up and not step.routine):
            tries = tries.playing(step, state, version)
        if entry.refused:
            tries = tries.after_refusals(version, entry.refused)
        state = evolve(state, step)
    if version == fight.version:
        return fight
    play = played(fight.play, fight.version + 1, version, state)
    return Fight(version, fight.seed, play, (), fight.disputes, fight.contested, fight.undone, tries)


def _out_of_place(entry: Entry, version: int, tip: int) -> Impossible:
    if isinstance(entry, Played | Amended) and entry.number == version + 1:
        return Impossible(f"entry {entry.number} follows {entry.follows}, but play stood at {tip}")
    return Impossible(f"entry {entry.number} cannot come after entry {version}")


def _turn(fight: Fight, entry: Entry, past: Past) -> Fight:
    match entry:
        case Amended() if 0 < entry.base < entry.number:
            return _amend(fight, entry, past)
        case Redone(restored=restored) if fight.redo[-1:] == (restored,):
            return _redo(fight, past.entry(restored), past)
        case Undone(struck=struck) if struck == fight.tip > 1:
            return _undo(fight, past.entry(struck), past)
        case Disputed() if 0 < entry.about < entry.number:
            raised = Dispute(entry.number, entry.about, entry.text, entry.by)
            return _noting(replace(fight, disputes=(*fight.disputes, raised)), entry, {entry.about})
        case Ruled() if any(map(entry.closes, fight.disputes)):
            still_open = tuple(each for each in fight.disputes if not entry.closes(each))
            return _noting(replace(fight, disputes=still_open), entry, {entry.about})
        case Amended() | Redone() | Undone() | Disputed() | Ruled():
            raise Impossible(f"entry {entry.number} names an entry that it cannot apply to")
    return fight


def _noting(fight: Fight, entry: Entry, about: set[int]) -> Fight:
    noted = {number: (*fight.contested.get(number, ()), entry.number) for number in sorted(about)}
    return replace(fight, contested=fight.contested | noted)


def _amend(fight: Fight, entry: Amended, past: Past) -> Fight:
    play, (old, new) = play_on(past, fight.play, entry), _rolls(past, fight.play, entry)
    tries = fight.tries.exchanging(old, new)
    own = entry.corrected or step_in(entry, entry.number) or step_in(entry, entry.change.about)
    if own and own.rolled and (place := locate(past, fight.play, entry.change.about)):
        before = place.state_before(past)
        # It has dice of its own, unless the engine had rolled them for the same action in the entry that it replaces.
        is_new = not set(rolls_in(own, before)) <= set(old)
        tries = tries.playing(own, before, entry.number) if is_new else tries.attempting(own, before)
    for step, place in _later_rolls(past, fight.play, entry) if tries.given_up else ():
        before = place.state_before(past)
        # The engine has rolled in place of what was given up, or a second roll is now the only one.
        if rolls_anew(place.step, step) or dict(old).keys() & dict(rolls_in(step, before)):
            tries = tries.playing(step, before, entry.number)
    disputes = _exchanged(fight.disputes, entry.closes, _reopened(past, entry))
    amended = replace(fight, play=play, redo=(), disputes=disputes, tries=tries)
    return _noting(amended, entry, {each.about for each in entry.closes})


def _reopened(past: Past, entry: Amended) -> list[Dispute]:
    """Those that were settled by an amendment which this one drops. Version 1 left them closed."""
    numbers = (*entry.change.dropping, *([entry.change.about] if entry.change.how == "drop" else []))
    dropped = map(past.entry, numbers if entry.rules_version > 1 else ())
    return [dispute for each in dropped if isinstance(each, Amended) for dispute in each.closes]


def _exchanged(
    disputes: Iterable[Dispute], closed: Iterable[Dispute], opened: Iterable[Dispute]
) -> tuple[Dispute, ...]:
    return tuple(sorted({*disputes}.difference(closed).union(opened), key=lambda each: each.raised))


def _rolls(past: Past, before: Play, entry: Played | Amended) -> tuple[list[Rolled], list[Rolled]]:
    """The engine's rolls that an entry takes out of play, and those that it puts in."""
    if isinstance(entry, Played):
        return [], rolls_in(entry.step, before.state)
    change, old, new = entry.change, list[Rolled](), list[Rolled]()
    own = step_in(entry, entry.number if change.how in ("insert", "late") else change.about)
    replaces = change.how == "replace" and own is not None
    for number in (*change.dropping, *([change.about] if replaces or change.how == "drop" else [])):
        if (place := locate(past, before, number)) and place.step.rolled:
            old += rolls_in(place.step, place.state_before(past))
    if own and own.rolled and (place := locate(past, before, change.about)):
        new = rolls_in(own, place.state_before(past))
        if not replaces:  # it may have taken over a roll that was due, such as a Breakout Roll
            old += [each for each in _lost_rolls(past, before, entry) if each[0] in dict(new)]
    for step, place in _later_rolls(past, before, entry):
        if rolls_anew(place.step, step):
            new += [each for each in rolls_in(step, place.state_before(past)) if each not in old]
    return old, new


def _lost_rolls(past: Past, before: Play, entry: Amended) -> Iterator[Rolled]:
    """Those that the steps which an amendment has changed no longer make."""
    for step in entry.steps:
        if (place := locate(past, before, step.number)) and place.step.rolled:
            state = place.state_before(past)
            yield from sorted({*rolls_in(place.step, state)} - {*rolls_in(step, state)})


def _later_rolls(past: Past, before: Play, entry: Amended) -> Iterator[tuple[Step, "Place"]]:
    """The other steps that an amendment has changed, if the engine rolls in them, each with its place before."""
    replaced = entry.change.about if entry.change.how == "replace" else 0
    for held in entry.steps:
        for step in (held, *(held.corrects.following if held.corrects else ())):
            if step.rolled and step.number != replaced and (place := locate(past, before, step.number)):
                yield step, place


def _undo(fight: Fight, entry: Entry, past: Past) -> Fight:
    assert isinstance(entry, Played | Amended), "the tip is play"
    play = play_after(past, entry.follows)
    old, new = _rolls(past, play, entry)
    fight = replace(fight, play=play, redo=(*fight.redo, entry.number), tries=fight.tries.exchanging(new, old))
    if isinstance(entry, Played):
        return fight
    disputes = _exchanged(fight.disputes, _reopened(past, entry), entry.closes)
    return replace(fight, disputes=disputes, undone=(*fight.undone, entry.number))


def _redo(fight: Fight, entry: Entry, past: Past) -> Fight:
    assert isinstance(entry, Played | Amended), "only play is undone"
    play, disputes = play_on(past, fight.play, entry), fight.disputes
    if isinstance(entry, Amended):
        disputes = _exchanged(disputes, entry.closes, _reopened(past, entry))
    return replace(
        fight,
        play=play,
        redo=fight.redo[:-1],
        tries=fight.tries.exchanging(*_rolls(past, fight.play, entry)),
        disputes=disputes,
        undone=tuple(number for number in fight.undone if number != entry.number),
    )


def standing(past: Past, fight: Fight) -> Iterator[Step]:
    """The steps that stand, newest first."""
    return steps(past, reversed(fight.course))


class Place(Struct, frozen=True):
    """One version of a step, and the entry that holds it."""

    step: Step
    holder: int
    play: Play | None = None  # in which it has its place; None for the play that its holder ended
    ahead_of: int = 0  # where it belongs, if `only` put it in and it has no place of its own

    def state_before(self, past: Past) -> AnyState:
        if self.play is None and isinstance(holder := past.entry(self.holder), Played):
            return play_after(past, holder.follows).state
        play = self.play or play_after(past, self.holder)
        return state_at(past, play, play.course.before(self.ahead_of or self.step.number))


def place_in(holder: Entry, number: int) -> Place | None:
    step = step_in(holder, number)
    return Place(step, holder.number) if step else None


def locate(past: Past, play: Play, number: int) -> Place | None:
    """The version of a step that the board is made of; None if it is struck, or the entry is not play."""
    holder = play.course.holder(number)
    return None if holder is None else Place(next(steps(past, [(number, holder)])), holder, play)
