"""What a step comes to, in the ways that two courses of a fight are compared."""

from collections import Counter
from collections.abc import Iterator

from phasekeeper.domain.common import ConditionGained
from phasekeeper.domain.decision import PointedOut, RuleLifted
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.step import Step, evolve

Conditions = set[tuple[str, str]]  # each with whoever has it


def fortunes(state: AnyState) -> dict[str, object]:
    """What leaves somebody better or worse off: his gauges and conditions."""
    gauges = RULESETS[state.rules].gauges
    return {who: (list(gauges(state, who)), set(each.conditions)) for who, each in state.combatants.items()}


def only_in(state: AnyState, other: AnyState) -> Conditions:
    """All but the gauges that someone has in one state and not in the other."""
    ruleset, found = RULESETS[state.rules], Conditions()
    for who, each in state.combatants.items():
        if other.combatants.get(who, each) != each:
            found.update((who, condition) for condition in each.conditions.keys() - other[who].conditions.keys())
            for field in set(ruleset.fields) - {gauge.name for gauge in ruleset.gauges(state, who)}:
                if (value := ruleset.value(state, who, field)) != ruleset.value(other, who, field):
                    found.add((who, f"at {value} {field.replace('_', ' ').upper()}"))
            theirs = ruleset.lasting(other, who)
            found.update((who, f"with {x} {y}") for x, y in ruleset.lasting(state, who).items() if theirs.get(x) != y)
    return found


def harm(state: AnyState) -> dict[str, object]:
    """Not what an action costs its maker, or a Dodge would be done with before the blow that it turns."""
    gauges = RULESETS[state.rules].gauges
    return {who: (gauges(state, who)[0], set(each.conditions)) for who, each in state.combatants.items()}


def goes_otherwise(was: AnyState, stood: Step, now: AnyState, again: Step) -> set[str]:
    """Those to whom something else happens in a step, or who lose or gain another amount by it."""
    old, new = (
        Counter((*((subject(each), type(each)) for each in step.events), *health(state, step)))
        for state, step in ((was, stood), (now, again))
    )
    return {str(each[0]) for each in (old - new) + (new - old)}


def harms_otherwise(was: AnyState, stood: Step, now: AnyState, again: Step) -> bool:
    return health(was, stood) != health(now, again)


def only_time_differs(was: AnyState, stood: Step, now: AnyState, again: Step) -> bool:
    """Whether a `next` passes play on as it now would, and any blow that falls in it does the harm that it did."""
    if stood.went is None or stood.routine or again.routine:
        return stood.routine and again.routine
    return [*_blows(was, stood)] == [*_blows(now, again)]


def health(state: AnyState, step: Step) -> list[tuple[str, int, int]]:
    return gauges_moved(state, evolve(state, step))


def _blows(state: AnyState, step: Step) -> Iterator[object]:
    """What is paid to keep a power up is no blow."""
    gauges = RULESETS[state.rules].gauges
    for event in step.events:
        before, state = state, event.evolve(state, step.number)
        losses = [(who, at, by) for who, at, by in gauges_moved(before, state) if by < 0]
        losses = [(who, at, by) for who, at, by in losses if not gauges(state, who)[at].stops_at_0]
        if event.is_blow or losses:
            yield type(event), subject(event), losses


def follows_from_gauges(state: AnyState, event: Event) -> bool:
    return getattr(event, "rule", "") in RULESETS[state.rules].from_gauges


def deeds(state: AnyState, step: Step, other: AnyState) -> Iterator[object]:
    """What a step does to whom, apart from who falls of it, and conditions that he has in the `other` course."""
    for event in step.events:
        before, state = state, event.evolve(state, step.number)
        if isinstance(event, ConditionGained) and event.condition in other[event.who].conditions:
            continue
        if not (isinstance(event, RuleLifted | PointedOut) or follows_from_gauges(state, event)):
            yield type(event), subject(event), getattr(event, "condition", ""), gauges_moved(before, state)


def gauges_moved(before: AnyState, after: AnyState) -> list[tuple[str, int, int]]:
    """Whose gauges have moved, which of them, and how far."""
    gauges = RULESETS[after.rules].gauges
    return [
        (who, index, new.now - old.now)
        for who, each in after.combatants.items()
        if before.combatants.get(who, each) is not each
        for index, (old, new) in enumerate(zip(gauges(before, who), gauges(after, who), strict=True))
        if new.now != old.now and new.full == old.full
    ]
