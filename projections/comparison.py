"""A fight as it went and as it would have gone, side by side."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, takewhile

from msgspec import Struct

from phasekeeper.domain.chances_to_act import phases_changed
from phasekeeper.domain.correction import first_ruled
from phasekeeper.domain.disputes import closed_by
from phasekeeper.domain.entries import Change
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.outcomes import fortunes
from phasekeeper.domain.play import Past
from phasekeeper.domain.rerun import Rerun, Stop, rerun
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step, evolve
from phasekeeper.domain.timeline import Fight
from phasekeeper.projections.amendment import new_dice, version
from phasekeeper.projections.effects import Effect, net_change
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import step_story
from phasekeeper.projections.sentences import story
from phasekeeper.projections.throws import ShownDice


class Pair(Struct, frozen=True):
    """One entry in both courses. It has no story in a course that lacks it."""

    entry: int | None  # None for one that the change adds
    was: str
    would: str
    rolled: Sequence[ShownDice] = ()  # dice that only the new course needs


class Comparison(Struct, frozen=True):
    change: Change
    pairs: Sequence[Pair]  # those that differ
    parts_at: int | None  # the first entry after which somebody is better or worse off, or else that reads otherwise
    effects: Sequence[Effect]
    new_rolls: Sequence[int]  # a command that is put in goes by the number that the amendment would have
    gained: Sequence[str]
    lost: Sequence[str]
    revised: Sequence[int]  # old rulings that today's rules would replace
    closes: Sequence[int]  # the entries whose disputes it would close
    stopped: Stop | None
    was: AnyState  # if stopped, both states are those just before that entry
    would: AnyState
    just_after: tuple[AnyState, AnyState] | None  # the same two, once the entry and what completes it are played


def compare(past: Past, fight: Fight, change: Change) -> Comparison:
    course = rerun(past, fight, change)
    found = (pair for pair in _pairs(past, fight, course) if pair.was != pair.would or pair.rolled)
    # A correction may only repeat the GM's word that it puts in.
    pairs = [pair for pair, _ in groupby(found)]
    parts_at, was, would = _parting(course)
    if course.resumes:
        was = would = fight.state
    gained, lost = phases_changed(course)
    parts_at = parts_at if parts_at != fight.next_entry else change.about
    return Comparison(
        change=change,
        pairs=pairs,
        parts_at=parts_at or (pairs[0].entry or change.about if pairs else None),
        effects=net_change(was, would),
        new_rolls=sorted({pair.entry or fight.next_entry for pair in pairs if pair.rolled}),
        gained=_in_words(gained, would),
        lost=_in_words(lost, would),
        revised=course.revised,
        closes=[] if course.stopped else sorted({each.about for each in closed_by(past, fight, change, course)}),
        stopped=course.stopped,
        was=was,
        would=would,
        just_after=None if change.only else _just_after(course, change.about),
    )


def _pairs(past: Past, fight: Fight, course: Rerun) -> Iterator[Pair]:
    dice = new_dice(past, fight.play, course.changed_steps)

    def pair(number: int, old: Step | None, new: Step | None) -> Pair:
        was, would = (step_story(step) if step else "" for step in (old, new))
        return Pair(None if number == fight.next_entry else number, was, would, dice.pop(number, ()))

    def as_told(number: int) -> Step | None:
        place = version(past, fight.play, number)
        return place.step if place else None

    stood, new = {step.number: step for step in course.old}, {step.number: step for step in course.new}
    # The first ruling of a corrected entry is nobody's story, before the change or after it.
    put_right = first_ruled(past, fight.play)
    retold = {number for step in course.new if step.corrects for number in step.corrects.told if number != step.number}
    for number in dict.fromkeys((*(each for each in new if each not in stood), *stood)):
        step = new.get(number)
        if (number in retold and not (step and step.corrects)) or (
            step == stood.get(number) and number not in put_right
        ):
            continue
        if step and step.corrects:
            told = step.corrects.told
            for each in sorted(told, key=lambda each: 0 if each == number else each):  # what it puts in comes first
                yield pair(each, as_told(each), told[each])
            if number not in stood and not story(step.events):
                continue
        yield pair(number, as_told(number) if number in put_right else stood.get(number), step)


def _parting(course: Rerun) -> tuple[int | None, AnyState, AnyState]:
    """Where the two courses first leave somebody otherwise off, and the state at the end of each."""
    was = would = course.before
    after: dict[int, AnyState] = {}
    for step in course.new:
        would = after[step.number] = evolve(would, step)
    stood = {step.number for step in course.old}
    added = next((number for number in after if number not in stood), None)
    now = after[added] if added else was
    parts_at = added if fortunes(now) != fortunes(was) else None
    for step in course.old:
        was, now = evolve(was, step), after.get(step.number, now)
        if parts_at is None and fortunes(was) != fortunes(now):
            parts_at = step.number
    return parts_at, was, would


def _just_after(course: Rerun, about: int) -> tuple[AnyState, AnyState] | None:
    stood = [step.number for step in course.old]
    if stood[:1] != [about] or (course.stopped and course.stopped.entry == about):
        return None
    old = [course.old[0], *takewhile(lambda step: step.completes, course.old[1:])]
    new = takewhile(lambda step: step.number not in stood[len(old) :], course.new)
    return reduce(evolve, old, course.before), reduce(evolve, new, course.before)


def _in_words(moments: Sequence[Moment], state: AnyState) -> list[str]:
    return [f"{each.who} in {view_of(state).when(each.time)}" for each in moments]
