"""The play that stands, and the state at any place in it.

Entries of play form a tree, since each names the one it follows. A tip picks one course through it.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, Protocol

from msgspec import Struct

from phasekeeper.domain.course import Course, Held, run_of
from phasekeeper.domain.entries import Amended, Entry, Opened, Played, step_in
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.state import GameState
from phasekeeper.domain.step import Step, evolve

if TYPE_CHECKING:
    from phasekeeper.domain.timeline import Fight

NEAR = 64  # steps that are quick to fold
POINTS_KEPT = 16


class Point(Struct, Generic[GameState], frozen=True, forbid_unknown_fields=True, gc=False):
    """The state at the end of a course."""

    course: Course
    state: GameState


class Play(Struct, Generic[GameState], frozen=True, forbid_unknown_fields=True, gc=False):
    tip: int  # the last entry of play
    course: Course
    state: GameState
    corrections: tuple[int, ...] = ()  # the steps that make an earlier one good, in order
    # An amendment that reaches far back outdates every checkpoint since, so it leaves a point shortly before the end.
    recent: Point[GameState] | None = None
    recent_since: int = 0


class Past(Protocol):
    """The entries before the one being applied or decided."""

    @property
    def points(self) -> deque[Point]:
        """A place for the last few states that were worked out."""

    def entry(self, number: int) -> Entry: ...

    def checkpoint(self, number: int) -> "Fight | None":
        """Any known aggregate at or before an entry; the later, the less there is to fold."""


def opening(entry: Opened) -> Play:
    return Play(1, Course().then(1, 1), evolve(RULESETS[entry.rules].empty(), entry.step))


def play_on(past: Past, play: Play, entry: Played | Amended) -> Play:
    """After one more entry of play."""
    if isinstance(entry, Amended):
        try:
            return _amended(past, play, entry)
        except LookupError as error:
            raise Impossible(f"entry {entry.number} names play that does not stand ({error})") from error
    return played(play, entry.number, entry.number, evolve(play.state, entry.step))


def played(play: Play, first: int, last: int, state: AnyState) -> Play:
    """After the entries of plain play that lead to this state."""
    course = play.course.then(first, last)
    if play.recent and last - play.recent_since < 2 * NEAR:
        return Play(last, course, state, play.corrections, play.recent, play.recent_since)
    return Play(last, course, state, play.corrections)


def play_after(past: Past, tip: int) -> Play:
    """As it stands when `tip` is the last entry of play."""
    branch: list[Played | Amended] = []
    known = past.checkpoint(tip)
    while known is None or known.tip != tip:
        entry = past.entry(tip)
        if isinstance(entry, Opened):
            play = opening(entry)
            break
        if not isinstance(entry, Played | Amended) or entry.follows >= tip:
            raise Impossible(f"entry {entry.number} is not play")
        branch.append(entry)
        tip = entry.follows
        if known is not None and known.tip > tip:
            known = past.checkpoint(tip)
    else:
        play = known.play
    for each in reversed(branch):
        play = play_on(past, play, each)
    return play


def steps(past: Past, held: Iterable[Held]) -> Iterator[Step]:
    for number, holder in held:
        if (step := step_in(past.entry(holder), number)) is None:
            raise Impossible(f"entry {holder} does not hold the play of entry {number}")
        yield step


def state_at(past: Past, play: Play, beginning: Course) -> AnyState:
    """The state at the end of some beginning of the course that stands."""
    if past.points and past.points[-1].course == beginning:
        return past.points[-1].state
    known = _nearest(past, play, beginning)
    state, ahead = known.state, list(beginning.after(known.course))
    if len(ahead) > NEAR:  # a log is read backwards too
        state = reduce(evolve, steps(past, ahead[:-NEAR]), state)
        past.points.append(Point(beginning.before(ahead[-NEAR][0]), state))
        ahead = ahead[-NEAR:]
    if known.course is not play.course:
        state = reduce(evolve, steps(past, ahead), state)
        if len(ahead) < NEAR // 2 and any(each is known for each in islice(reversed(past.points), 1)):
            past.points.pop()  # reading on must not crowd the others out
        past.points.append(Point(beginning, state))
    return state


def _nearest(past: Past, play: Play, beginning: Course) -> Point:
    def furthest(*points: Point | None) -> Point:
        ordered = sorted(filter(None, points), key=attrgetter("course.reach"), reverse=True)
        return next(each for each in ordered if beginning.begins_with(each.course))

    last = past.points[-1] if past.points else None
    if last and beginning.begins_with(last.course) and not beginning.is_further(last.course, 1):
        return last  # as when a log is read in order
    empty = Point(Course(), RULESETS[play.state.rules].empty())
    known = furthest(empty, Point(play.course, play.state), play.recent, *past.points)
    if not beginning.is_further(known.course, NEAR // 8):
        return known
    following = next(play.course.after(beginning), None)
    bound = following[0] - 1 if following else play.tip
    while bound > 0 and (fight := past.checkpoint(bound)):
        known = furthest(known, Point(fight.course, fight.state), fight.play.recent)
        if known.course is fight.course or beginning.begins_with(fight.course):
            break
        bound = min(fight.version - 1, beginning.last_shared(fight.course))
    return known


def _amended(past: Past, play: Play, entry: Amended) -> Play:
    if entry.span is None:
        return _rewritten(past, play, entry)
    old, beginning = play.course, play.course.through(entry.base)
    parted = old.before(entry.resumes) if entry.resumes else old
    replaced = dict(parted.after(beginning))
    new: dict[int, int] = {}
    for number in (number for first, last in entry.span for number in range(first, last + 1)):
        if number in new or not (number in replaced or number == entry.number):
            raise LookupError(number)
        new[number] = entry.number if step_in(entry, number) else replaced[number]
    if not parted.begins_with(beginning) or any(step.number not in new for step in entry.steps):
        raise LookupError(entry.base)
    course = beginning.plus(run_of(*each) for each in new.items()).plus(old.runs_after(parted))
    rejoined = state_at(past, play, parted) if entry.resumes else None
    return _folded(past, play, entry, beginning, course, list(new.items()), rejoined)


def _rewritten(past: Past, play: Play, entry: Amended) -> Play:
    """One of version 1, which holds every step after the entry `base`."""
    beginning = (play if entry.base == play.tip else play_after(past, entry.base)).course
    new = [(step.number, entry.number) for step in entry.steps]
    out_of_place = any(number in beginning or not 0 < number <= entry.number for number, _ in new)
    if out_of_place or len(dict(new)) < len(new) or not play.course.begins_with(beginning):
        raise Impossible(f"play does not run through entry {entry.base}")
    return _folded(past, play, entry, beginning, beginning.plus(run_of(*each) for each in new), [*new], None)


def _folded(
    past: Past, old: Play, entry: Amended, beginning: Course, course: Course, new: list[Held], rejoined: AnyState | None
) -> Play:
    """`rejoined` is the state that the new steps must lead to, if the old course goes on from there."""
    mark = course.back(NEAR)
    state, marked = state_at(past, old, beginning), None
    for number, holder in new:
        step = step_in(entry if holder == entry.number else past.entry(holder), number)
        state = evolve(state, step) if step else state
        marked = state if number == mark else marked
    if rejoined is not None:
        if state != rejoined:
            raise Impossible(f"entry {entry.number} does not lead back to the play at entry {entry.resumes}")
        if marked is None and mark and mark not in beginning:
            marked = state_at(past, old, old.course.through(mark))
        state = old.state
    held: dict[int, bool] = {step.number: step.is_correction for step in entry.steps}
    candidates = dict.fromkeys((*old.corrections, *held))
    corrections = tuple(number for number in candidates if held.get(number, True) and number in course)
    if marked is not None:
        return Play(entry.number, course, state, corrections, Point(course.through(mark), marked), entry.number)
    recent = old.recent if old.recent and course.begins_with(old.recent.course) else None
    return Play(entry.number, course, state, corrections, recent, old.recent_since if recent else 0)
