"""A fight as it went and as it would have gone, side by side."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from phasekeeper.domain.correction import fortunes
from phasekeeper.domain.entries import Change
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rerun import Stop, amendable, rerun
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step, evolve
from phasekeeper.domain.timeline import Fight, Past
from phasekeeper.projections.explanation import Effect, ShownDice, effects, throws
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import step_story


class Pair(Struct, frozen=True):
    """One entry in both courses. It has no story in a course that lacks it."""

    entry: int | None  # None for one that the change adds
    was: str
    would: str
    rolled: Sequence[ShownDice] = ()  # dice that only the new course needs


class Comparison(Struct, frozen=True):
    change: Change
    pairs: Sequence[Pair]  # those that differ
    same: int  # how many others read as they did
    parts_at: int | None  # the first entry after which somebody is better or worse off, or else that reads otherwise
    effects: Sequence[Effect]
    gained: Sequence[str]
    lost: Sequence[str]
    revised: Sequence[int]  # old rulings that today's rules would replace
    stopped: Stop | None
    was: AnyState  # if stopped, both states are those just before that entry
    would: AnyState


def compare(past: Past, fight: Fight, change: Change) -> Comparison:
    course = rerun(past, fight, change)
    was = would = course.before
    pairs: list[Pair] = []
    same, parts_at = 0, None
    for old, new in _aligned(course.old, course.new):
        was, would = evolve(was, filter(None, [old])), evolve(would, filter(None, [new]))
        pair = _pair(old, new)
        if pair.was == pair.would and not pair.rolled:
            same += 1
        else:
            pairs.append(pair)
        if parts_at is None and fortunes(was) != fortunes(would):
            parts_at = pair.entry or change.about
    if change.only:
        wrong = None if change.how == "insert" else amendable(past, fight, change.about).step
        pairs.insert(0, _pair(wrong, course.corrected))
    return Comparison(
        change=change,
        pairs=pairs,
        same=same,
        parts_at=parts_at or (pairs[0].entry or change.about if pairs else None),
        effects=effects(was, would),
        gained=_in_words(course.gained, would),
        lost=_in_words(course.lost, would),
        revised=course.revised,
        stopped=course.stopped,
        was=was,
        would=would,
    )


def _aligned(old: Sequence[Step], new: Sequence[Step]) -> Iterator[tuple[Step | None, Step | None]]:
    """A change adds at most one step, and that comes first."""
    by_number = {step.number: step for step in new}
    if new and all(step.number != new[0].number for step in old):
        yield None, new[0]
    yield from ((step, by_number.get(step.number)) for step in old)


def _pair(old: Step | None, new: Step | None) -> Pair:
    rolled = [each for each in throws(new, first=old) if each.new or (not old and each.by == "engine")] if new else []
    return Pair(old.number if old else None, step_story(old) if old else "", step_story(new) if new else "", rolled)


def _in_words(moments: Sequence[Moment], state: AnyState) -> list[str]:
    return [f"{each.who} in {view_of(state).when(each.time)}" for each in moments]
