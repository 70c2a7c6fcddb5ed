"""Why an entry came out as it did: its dice, sums, rules and effects."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from phasekeeper.domain.dice import Roll
from phasekeeper.domain.entries import Amended, Dispute, Entry
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Event
from phasekeeper.domain.step import Step, evolve
from phasekeeper.domain.table import RuleLifted
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import Fight, Past, Place, locate, place_in, state_after
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import Told, told
from phasekeeper.projections.sentences import sentence


class Ruling(Struct, frozen=True):
    """One event: what happened, and the sums behind it as they were recorded."""

    text: str
    sums: Sequence[Sum]
    rule: str


class Throw(Struct, frozen=True):
    purpose: str
    shown: str
    by: str  # "table" or "engine"
    spare: bool = False


class Effect(Struct, frozen=True):
    who: str
    what: str
    before: str
    after: str


class Explanation(Struct, frozen=True):
    told: Told
    time: datetime
    typed: str
    dice: Sequence[Throw]
    rulings: Sequence[Ruling]
    effects: Sequence[Effect]
    rules: Sequence[str]
    disputes: Sequence[Dispute]
    amended_in: int | None = None


def explain(past: Past, fight: Fight, number: int) -> Explanation:
    """The standing version of an entry or, if it is struck, the one recorded."""
    entry = past.entry(number)
    standing = locate(past, fight, number)
    place = standing or place_in(entry, number)
    steps, changes = _consequences(past, entry, place)
    rulings = [ruling for step in steps for ruling in rulings_of(step)]
    story = told(entry, past, fight)
    return Explanation(
        told=story,
        time=entry.time,
        typed=steps[0].order.text if steps else "",
        dice=[throw for step in steps for throw in throws(step)],
        rulings=[ruling for ruling in rulings if ruling.text or ruling.sums],
        effects=changes,
        rules=rules_of(rulings),
        disputes=[each for each in fight.disputes if each.about == number],
        amended_in=standing.holder.number if standing and story.status == "amended" else None,
    )


def _consequences(past: Past, entry: Entry, place: Place | None) -> tuple[list[Step], list[Effect]]:
    if isinstance(entry, Amended):
        about = place_in(entry, entry.change.about)
        steps = [entry.corrected, place.step if place else None, about.step if about else None]
        before, after = state_after(past, entry.follows), state_after(past, entry.number)
        return [step for step in steps if step], effects(before, after)
    if place is None:
        return [], []
    before = place.state_before(past)
    return [place.step], effects(before, evolve(before, (place.step,)))


def rulings_of(step: Step) -> list[Ruling]:
    return [Ruling(_in_full(event), list(sums_in(event)), getattr(event, "rule", "")) for event in step.events]


def rules_of(rulings: Sequence[Ruling]) -> list[str]:
    cited = (
        rule for each in rulings for rule in (each.rule, *(term.rule for value in each.sums for term in value.terms))
    )
    return list(dict.fromkeys(filter(None, cited)))


def sums_in(event: Event) -> Iterator[Sum]:
    return (value for value in astuple(event) if isinstance(value, Sum))


def _in_full(event: Event) -> str:
    return f"{sentence(event)} {event.breach}" if isinstance(event, RuleLifted) else sentence(event)


def throws(step: Step) -> list[Throw]:
    given = [Throw(roll.purpose, _shown(roll), "table", roll.spare) for roll in step.order.dice]
    return given + [Throw(roll.purpose, _shown(roll), "engine") for roll in step.rolled]


def _shown(roll: Roll) -> str:
    called = (f"{name} {value}" for name, value in roll.called.items())
    return " ".join(map(str, roll.faces)) or f"called {', '.join(called)}"


def effects(before: AnyState, after: AnyState) -> list[Effect]:
    """Every figure that differs between two states."""
    found = []
    for who, now in after.combatants.items():
        if who in before.combatants and (before.combatants[who] != now or before.options != after.options):
            old, new = figures(before, who), figures(after, who)
            found += [
                Effect(who, what, old.get(what, "none"), new.get(what, "none"))
                for what in old | new
                if old.get(what) != new.get(what)
            ]
    return found


def figures(state: AnyState, who: str) -> dict[str, str]:
    gauges = {gauge.name.upper(): str(gauge.now) for gauge in RULESETS[state.rules].gauges(state, who)}
    sums = {value.label: str(value.total) for value in view_of(state).sums(state, who)}
    return gauges | sums | {"conditions": ", ".join(state[who].conditions) or "none"}
