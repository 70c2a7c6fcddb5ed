"""Contesting an entry, and what closes a dispute."""

from collections.abc import Iterator

from msgspec.structs import astuple

from phasekeeper.domain.correction import as_it_stands
from phasekeeper.domain.decision import PointedOut, RuleLifted
from phasekeeper.domain.entries import Change, Dispute
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.play import Past, steps
from phasekeeper.domain.rerun import Rerun
from phasekeeper.domain.rulebook import ANY_GAME
from phasekeeper.domain.rulings import unworded
from phasekeeper.domain.step import Step
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import Fight

DISPUTE = ANY_GAME.rule(
    "DISPUTE",
    "Any entry can be contested while play goes on. The dispute stays open until it is withdrawn, the GM rules that "
    "the entry stands or concedes it, or an amendment changes that entry or the attack that it belongs to.",
    reading="An entry that the amendment does not name is changed when its outcome is, such as a hit or its damage.",
    firm=True,
)


def closed_by(past: Past, fight: Fight, change: Change, course: Rerun) -> tuple[Dispute, ...]:
    if not fight.disputes:
        return ()
    now: dict[int, Step | None] = dict.fromkeys(step.number for step in course.old)
    stood = {step.number: step for step in course.old}
    for step in course.new:
        if step == stood.get(step.number):
            del now[step.number]
        elif step.corrects:
            now |= dict.fromkeys((step.corrects.about, *step.corrects.void)[step.corrects.inserts :])
            now |= {each.number: each for each in step.corrects.versions} | {step.number: step}
        else:
            now[step.number] = step

    def is_changed(number: int) -> bool:
        place = as_it_stands(past, fight.play, number) if number in now else None
        read = _facts if number == change.about else _outcome
        return number in now and (read(place.step) if place else None) != ((new := now[number]) and read(new))

    return tuple(each for each in fight.disputes if any(map(is_changed, _attack_of(past, fight, each.about))))


def _facts(step: Step) -> object:
    """Neither a remark, a permission nor a die that goes unused changes an entry."""
    return unworded(_events(step)), [roll.faces for roll in step.instruction.dice if roll.faces and not roll.spare]


def _outcome(step: Step) -> object:
    """An entry that the amendment does not name is changed only if more than a figure on the way to it has moved."""
    return [
        (type(event), subject(event), event.hit is True if hasattr(event, "hit") else _totals(event))
        for event in _events(step)
    ]


def _totals(event: Event) -> list[int]:
    return [value.total for value in astuple(event) if isinstance(value, Sum)]


def _events(step: Step) -> tuple[Event, ...]:
    return tuple(event for event in step.events if not isinstance(event, PointedOut | RuleLifted))


def _attack_of(past: Past, fight: Fight, number: int) -> Iterator[int]:
    """An entry and, if it is part of an attack, the other parts: the roll, its damage, its Boons."""
    yield number
    course = fight.course
    if number not in course:
        return
    for step in steps(past, reversed(course.through(number))):
        if step.is_attack:
            break
        if step.went or (step.number == number and not step.completes):
            return
    else:
        return
    yield step.number
    for later in steps(past, course.after(course.through(step.number))):
        if later.is_attack or later.went:
            return
        if later.completes:
            yield later.number
