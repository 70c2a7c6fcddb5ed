"""What an amendment did. The reply, the log, `why`, the exports and the players' view all tell it from here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

from msgspec import Struct

from phasekeeper.domain.correction import as_it_stands, corrected
from phasekeeper.domain.course import Course
from phasekeeper.domain.entries import Amended, step_in
from phasekeeper.domain.messages import subject
from phasekeeper.domain.play import Past, Play, play_after, steps
from phasekeeper.domain.step import Step
from phasekeeper.domain.timeline import Fight, Place, place_in
from phasekeeper.projections.effects import Effect, net_change
from phasekeeper.projections.throws import ShownDice, throws

KEPT = 32  # a screen tells the same few again at every repaint


class Revision(Struct, frozen=True):
    """One entry before and after. It has no place in a course that lacks it."""

    number: int
    was: Place | None
    now: Place | None
    new_dice: Sequence[ShownDice]


class Amendment(Struct, frozen=True, dict=True):
    entry: Amended
    before: Play
    after: Play
    revisions: dict[int, Revision]  # the entry that it names, the step that it adds, and all that came out otherwise

    @property
    def named(self) -> Revision:
        return self.revisions[self.entry.change.about]

    @property
    def added(self) -> Step | None:
        """The command that it puts in, with what earlier corrections have made of it."""
        entry = self.entry
        if entry.change.how not in ("insert", "late"):
            return None
        own = self.revisions.get(entry.number)
        return own.now.step if own and own.now else entry.corrected or step_in(entry, entry.number)

    @property
    def first_told(self) -> Place | None:
        """The step that bears its number, as its own story has it."""
        own, recorded = self.revisions.get(self.entry.number), place_in(self.entry, self.entry.number)
        return own.now if own and recorded and not recorded.step.is_correction else recorded

    @property
    def later(self) -> list[Revision]:
        """Other entries in which something else now happens, not just by other figures."""
        own = (self.entry.number, self.entry.change.about)
        return [
            each
            for each in self.revisions.values()
            if each.number not in own and each.was and each.now and _is_worth_telling(each.was.step, each.now.step)
        ]

    @property
    def dropped(self) -> list[int]:
        """Besides the entry that it names."""
        return [each.number for each in self.revisions.values() if each is not self.named and each.was and not each.now]

    @property
    def new_rolls(self) -> list[Revision]:
        return [each for each in self.revisions.values() if each.new_dice]

    @cached_property
    def effects(self) -> list[Effect]:
        return net_change(self.before.state, self.after.state)


_known: WeakKeyDictionary[Past, dict[int, Amendment]] = WeakKeyDictionary()


def amendment(past: Past, entry: Amended) -> Amendment:
    known = _known.setdefault(past, {})
    if entry.number not in known:
        if len(known) >= KEPT:
            del known[next(iter(known))]
        before, after = play_after(past, entry.follows), play_after(past, entry.number)
        known[entry.number] = Amendment(
            entry, before, after, {r.number: r for r in _revisions(past, entry, before, after)}
        )
    return known[entry.number]


def new_dice(past: Past, before: Play, held: Iterable[Step]) -> dict[int, list[ShownDice]]:
    """By entry, what the engine has thrown in an amendment's steps that nobody had seen thrown."""
    found: dict[int, list[ShownDice]] = {}
    for step in (each for one in held for each in (one, *(one.corrects.versions if one.corrects else ()))):
        for throw in throws(step, _seen(past, before, step.number)) if step.rolled else ():
            if throw.new and throw not in found.setdefault(step.number, []):
                found[step.number].append(throw)
    return found


def _seen(past: Past, play: Play, number: int) -> list[Step]:
    """A step as it was recorded, and as it stood in this play."""
    if (holder := play.course.holder(number)) is None:
        return []
    first, told = past.entry(number), version(past, play, number)
    recorded = (step_in(first, number), first.corrected if isinstance(first, Amended) else None)
    return [*filter(None, recorded), *steps(past, [(number, holder)]), *([told.step] if told else [])]


def version(past: Past, play: Play, number: int) -> Place | None:
    """Like `as_it_stands`, but for a correction that put a command in, it is that command."""
    return corrected(past, play).get(number) if number in play.corrections else as_it_stands(past, play, number)


def standing_play(past: Past, fight: Fight) -> Iterator[Step]:
    """The steps that stand, oldest first, each as `only` has put it right."""
    right = corrected(past, fight.play)
    for step in steps(past, fight.course.after(Course())):
        if step.number not in right or step.is_correction:
            yield step
        if place := right.get(step.number):
            yield place.step


def _revisions(past: Past, entry: Amended, before: Play, after: Play) -> Iterator[Revision]:
    dice = new_dice(past, before, _own(entry))
    for number in dict.fromkeys((*_concerned(past, entry, before, after), *dice)):
        was, now = version(past, before, number), version(past, after, number)
        if number in before.corrections and number not in after.course:
            was = as_it_stands(past, before, number)
        if number == entry.change.about or number in dice or (was and was.step) != (now and now.step):
            yield Revision(number, was, now, dice.get(number, ()))


def _own(entry: Amended) -> Sequence[Step]:
    """A correction of version 1 does not hold the step that it stands for."""
    return (entry.corrected, *entry.steps) if entry.corrected and entry.span is None else entry.steps


def _concerned(past: Past, entry: Amended, before: Play, after: Play) -> Iterable[int]:
    held = (step.number for step in entry.steps)
    put_right = (*corrected(past, before), *corrected(past, after), *before.corrections)
    return dict.fromkeys((entry.change.about, *held, *entry.change.dropping, *put_right))


def _is_worth_telling(was: Step, now: Step) -> bool:
    """What passing on now does differently is told by the Phases gained and lost, unless dice are thrown in it."""
    if now.routine and was.routine and now.rolled == was.rolled:
        return False
    return [(type(x), subject(x)) for x in was.events] != [(type(x), subject(x)) for x in now.events]
