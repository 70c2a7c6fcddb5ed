"""Why someone's value is what it is now: its terms, each with the entry that caused it."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice

from phasekeeper.domain.correction import first_ruled
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Event
from phasekeeper.domain.play import Past
from phasekeeper.domain.step import Step
from phasekeeper.domain.terms import Sum, Term
from phasekeeper.domain.timeline import Fight, locate, standing
from phasekeeper.projections.explanation import Explanation, Ruling, rules_of, sums_in
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import Told
from phasekeeper.projections.sentences import sentence

LOOK_BACK = 500  # steps; whatever came before them is one term


def values_of(state: AnyState, who: str) -> list[str]:
    """What can be asked about. A sum goes by the first word of its label."""
    sums = (_word(value) for value in view_of(state).sums(state, who))
    return list(dict.fromkeys((*_gauges(state, who), *sums, "conditions", *RULESETS[state.rules].fields)))


def derive(past: Past, fight: Fight, who: str, value: str | None = None) -> Explanation:
    """One of `values_of`, or by default his gauges, sums and conditions."""
    state, gauges = fight.state, _gauges(fight.state, who)
    sums = [each for each in view_of(state).sums(state, who) if value in (None, _word(each))]
    sums = [each for each in sums if _word(each) not in gauges]
    fields = gauges if value is None else [value] if not sums and value != "conditions" else []
    sums = [*_ledgers(past, fight, who, fields), *sums]
    rulings = [Ruling("", sums, "")] if sums else []
    facts = [f"{each.label} {each.total}" for each in sums]
    if value in (None, "conditions"):
        rulings += [_condition(past, fight, who, *each) for each in state[who].conditions.items()]
        facts += state[who].conditions
    return Explanation(
        told=Told(fight.version, f"{who}: {', '.join(facts) or 'no conditions'}."),
        time=past.entry(fight.version).time,
        typed="",
        dice=(),
        rulings=rulings,
        effects=(),
        rules=rules_of(rulings),
        pleas=(),
        title=f"{who}'s {value if value == 'conditions' else value.upper()}" if value else who,
    )


def _word(value: Sum) -> str:
    return value.label.partition(" ")[0].casefold()


def _gauges(state: AnyState, who: str) -> list[str]:
    return [gauge.name for gauge in RULESETS[state.rules].gauges(state, who)]


def _ledgers(past: Past, fight: Fight, who: str, fields: Sequence[str]) -> Iterator[Sum]:
    """Each field as what he began with and every change since, in the play that stands."""
    if not fields:
        return
    steps = list(islice(standing(past, fight), LOOK_BACK))[::-1]
    place = locate(past, fight.play, steps[0].number)
    assert place, "a step that stands has a place"
    start = place.state_before(past)
    put_right = first_ruled(past, fight.play)
    for field in fields:
        yield Sum(field.upper(), tuple(_changes(start, steps, who, field, put_right)))


def _changes(state: AnyState, steps: Sequence[Step], who: str, field: str, put_right: Container[int]) -> list[Term]:
    def read() -> int | None:
        return RULESETS[state.rules].value(state, who, field) if who in state.combatants else None

    was = read()
    terms = [] if was is None else [Term(f"before entry {steps[0].number}", was, "")]
    for step in steps:
        for event in step.events:
            state = event.evolve(state, step.number)
            now = read()
            if now is not None and was is None:
                terms = [Term("on joining", now, "", step.number)]
            elif now is not None and was is not None and now != was:
                label = sentence(event).removesuffix(".") + ", as first ruled" * (step.number in put_right)
                label = f"putting entry {step.corrects.about} right" if step.corrects else label
                terms.append(Term(label, now - was, _rule(event), step.number))
            was = now
    return terms


def _rule(event: Event) -> str:
    cited = (term.rule for value in sums_in(event) for term in value.terms)
    return getattr(event, "rule", "") or next(cited, "")


def _condition(past: Past, fight: Fight, who: str, condition: str, cause: int) -> Ruling:
    """As a sum of one term, so that a screen can follow it to its cause like any other."""
    rule, place = "", locate(past, fight.play, cause) if cause else None
    if place:
        state = place.state_before(past)
        for event in place.step.events:
            state = event.evolve(state, place.step.number)
            if who in state.combatants and state[who].conditions.get(condition) == cause:
                rule = _rule(event)
                break
    return Ruling(f"{who} is {condition}.", [Sum(condition, (Term(f"since entry {cause}", 1, rule, cause),))], rule)
