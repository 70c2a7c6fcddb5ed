"""The Phases and rounds that an amendment gives to someone, or takes from him."""

from collections.abc import Iterable

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import subject
from phasekeeper.domain.rerun import Rerun
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step


def phases_changed(course: Rerun) -> tuple[tuple[Moment, ...], tuple[Moment, ...]]:
    """Those gained and those lost. One that the other course has merely not come to yet is neither."""
    (were, was), (are, now) = _phases(course.before, course.old), _phases(course.before, course.new)
    # Play need not stop for someone who takes his turn all the same, as when he declares ahead of another.
    played = {(step.number, who) for step in course.new if not step.lifted for who in _actors(step)}
    taken = {stop for stop, own in were.items() if own and all((number, stop.who) in played for number in own)}
    return (
        tuple(stop for stop in are if stop not in were and _passed(was, stop)),
        tuple(stop for stop in were if stop not in are and stop not in taken and _passed(now, stop)),
    )


def _actors(step: Step) -> list[str]:
    """Of a group, only the members who took part."""
    names = [subject(each) for each in step.instruction.commands if step.events and not each.discretion]
    return [who for who in names if who in map(subject, step.events)] if names[1:] else names


def _phases(state: AnyState, played: Iterable[Step]) -> tuple[dict[Moment, set[int]], AnyState]:
    """Everyone's turns, in order, each with his own steps there; and the state after."""
    ruleset = RULESETS[state.rules]
    stops: dict[Moment, set[int]] = {ruleset.moment(state): set()}
    for step in played:
        here, actors = ruleset.moment(state), _actors(step)
        for who in actors if here.who in actors else ():
            stops.setdefault(Moment(here.time, who), set()).add(step.number)
        for event in step.events:
            state = event.evolve(state, step.number)
            stops.setdefault(ruleset.moment(state), set())
    return {stop: own for stop, own in stops.items() if stop.who}, state


def _passed(state: AnyState, stop: Moment) -> bool:
    ruleset = RULESETS[state.rules]
    time = ruleset.moment(state).time
    return stop.time < time or (stop.time == time and stop.who not in ruleset.waiting(state))
