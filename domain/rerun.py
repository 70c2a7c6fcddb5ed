"""The fight with one entry changed and all later ones decided again: `late`, `whatif` and `amend`."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import Mark, Next, SetValue
from phasekeeper.domain.entries import Change, base_of, steps_of
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command, subject
from phasekeeper.domain.rulebook import ANY_GAME, BadInput, Refusal
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Decided, Order, Step, decide, decide_again, evolve
from phasekeeper.domain.table import RuleLifted
from phasekeeper.domain.timeline import Fight, Past, Place, locate, standing, steps_from

LATE = ANY_GAME.rule(
    "LATE",
    "An Abort or an assignment comes before the roll that it bears on. With `late` the GM lets a "
    "forgotten one in before the last attack, which is decided again on its own dice.",
    firm=True,
)
AMEND_STANDING = ANY_GAME.rule(
    "AMEND-STANDING",
    "Only play that stands can be amended: not the opening, a struck entry, an undo or a dispute.",
    firm=True,
)


class Stop(Struct, frozen=True):
    """A later step that can no longer be played."""

    entry: int
    rule: str
    message: str


class Rerun(Struct, frozen=True):
    base: int
    steps: tuple[Step, ...]  # from `base` on; if stopped, as far as play got
    old: tuple[Step, ...]  # the steps that stood from `base` on
    state: AnyState
    stopped: Stop | None = None
    gained: tuple[Moment, ...] = ()
    lost: tuple[Moment, ...] = ()
    corrected: Step | None = None


def require_entry(fight: Fight, number: int) -> None:
    if not 1 <= number <= fight.version:
        raise BadInput(f"There is no entry {number}: the log runs from 1 to {fight.version}.")


def amendable(past: Past, fight: Fight, number: int) -> Place:
    require_entry(fight, number)
    place = locate(past, fight, number) if number > 1 else None
    if place is None:
        raise Refusal(AMEND_STANDING, f"Entry {number} is not play that stands. Name an entry that is.")
    return place


def last_attack(past: Past, fight: Fight) -> int:
    for step in standing(past, fight):
        if any(command.is_attack for command in step.order.commands):
            return step.number
    raise Refusal(LATE, "There is no attack to go before. Give the command without `late`.")


def rerun(past: Past, fight: Fight, change: Change) -> Rerun:
    """Raises if the changed step itself is refused; a later refusal is reported as `stopped`."""
    place = amendable(past, fight, change.about)
    before = place.state_before(past)
    first = _changed(before, place.step, change, fight)
    if change.only:
        return _make_good(fight, change, before, place.step, first)

    old = steps_from(past, fight, place)
    later = old[1:] if change.how in ("replace", "drop") else old
    if strays := sorted({*change.dropping, *change.allowing} - {step.number for step in later}):
        raise BadInput(f"Entry {strays[0]} is not among the play after the change.")
    if first and change.how == "late":
        # Dice typed with a late Block are for the attack that it meets.
        spare = tuple(roll for roll in first.step.order.dice if roll.spare)
        later = [
            replace(later[0], order=replace(later[0].order, dice=later[0].order.dice + spare)),
            *later[1:],
        ]

    played = [first] if first else []
    stopped = None
    for step in later:
        if step.number in change.dropping:
            continue
        try:
            state = played[-1].state if played else before
            played.append(decide_again(state, step, fight.seed, allow=change.allowing.get(step.number, "")))
        except Refusal as refusal:
            stopped = Stop(step.number, refusal.rule, refusal.message)
            break

    untouched = steps_of(place.holder)[: place.index]
    were = _phases(before, takewhile(lambda step: not stopped or step.number != stopped.entry, old))
    are = _phases(before, (each.step for each in played))
    state = played[-1].state if played else before
    # The Phase that play has come to is not gained: the old course had merely not got there yet.
    here = RULESETS[state.rules].moment(state)
    return Rerun(
        base=base_of(place.holder),
        steps=(*untouched, *(each.step for each in played)),
        old=(*untouched, *old),
        state=state,
        stopped=stopped,
        gained=tuple(stop for stop in are if stop not in were and stop != here),
        lost=tuple(stop for stop in were if stop not in are),
    )


def _changed(state: AnyState, old: Step, change: Change, fight: Fight) -> Decided | None:
    order = change.order
    if order is None or not order.commands:
        return None
    if change.how == "replace":
        was = old.order.commands[0] if old.order.commands else order.commands[0]
        order = replace(order, commands=tuple(command.replacing(was) for command in order.commands))
        went = old.went if isinstance(order.commands[0], Next) else None
        draft = Step(old.number, order, went=went, origin=old.origin)
        return decide(state, draft, fight.seed, kept=old.order.dice)
    # Its own number would do for the dice, but a dispute between `whatif` and `amend` would change that.
    origin = f"{old.number}/{subject(order.commands[0])}/{type(order.commands[0]).__name__}"
    decided = decide(state, Step(fight.version + 1, order, origin=origin), fight.seed)
    if change.how == "insert":
        return decided
    permission = RuleLifted(LATE, f"It was declared after entry {old.number}.", order.reason or "forgotten")
    return replace(decided, step=replace(decided.step, events=(permission, *decided.step.events)))


def _phases(state: AnyState, steps: Iterable[Step]) -> dict[Moment, None]:
    """Every place where play stopped for somebody during these steps, in order."""
    ruleset = RULESETS[state.rules]
    stops = {ruleset.moment(state): None}
    for step in steps:
        for event in step.events:
            state = event.evolve(state, step.number)
            stops[ruleset.moment(state)] = None
    return {stop: None for stop in stops if stop.who}


def _make_good(fight: Fight, change: Change, before: AnyState, old: Step, new: Decided | None) -> Rerun:
    was = evolve(before, (old,)) if change.how in ("replace", "drop") else before
    commands = tuple(_differences(was, new.state if new else before, fight.state))
    order = Order(commands, text=f"(the effects of entry {change.about}, corrected)")
    decided = decide(fight.state, Step(fight.version + 1, order), fight.seed)
    return Rerun(fight.tip, (decided.step,), (), decided.state, corrected=new.step if new else None)


def _differences(was: AnyState, should: AnyState, now: AnyState) -> Iterator[Command]:
    ruleset = RULESETS[now.rules]
    for who in now.combatants:
        if who not in was.combatants or who not in should.combatants:
            continue
        # Conditions go first, so that those which follow from a gauge have the last word.
        had, has = was[who].conditions, should[who].conditions
        yield from (Mark(who, condition, on=False) for condition in had if condition not in has)
        yield from (Mark(who, condition) for condition in has if condition not in had)
        gauges = zip(ruleset.gauges(was, who), ruleset.gauges(should, who), ruleset.gauges(now, who), strict=False)
        for wrong, right, current in gauges:
            if right.now != wrong.now:
                value = min(current.now + right.now - wrong.now, max(current.full, current.now))
                yield SetValue(who, current.name, value)
