"""Correcting only one entry's effects: later play stands, and one step of the GM's word makes the difference good.

That step brings the board to where hindsight has it, with every earlier correction counted in. It adds nothing to
them, so nothing can be given back twice.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, Mark, SetValue
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.entries import Amended
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.hindsight import Hindsight, applied, awaited
from phasekeeper.domain.later import LaterPlay
from phasekeeper.domain.messages import Command, Impossible
from phasekeeper.domain.outcomes import Conditions
from phasekeeper.domain.play import Past, Play, state_at, steps
from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.step import Correction, Decided, Instruction, Step, after_step, decide
from phasekeeper.domain.timeline import Place, locate

AMEND_ONLY = ANY_GAME.rule(
    "AMEND-ONLY",
    "With `only`, an entry is put right and whatever anyone did afterwards keeps its effect. If none of that depended "
    "on the entry, the board is the one that a full amendment gives. Otherwise the difference in health, "
    "conditions, values and effects is made good now, as time has left it.",
    reading="An entry that harms nobody itself counts by the first blow that it decides. A blow that falls later goes "
    "with the entry that set it going.",
    firm=True,
)


class NeverHappened(Refusal):
    """Later play is decided again on a corrected entry's first ruling, which must not come to count for more."""

    def __init__(self, entry: int, outcome: str) -> None:
        super().__init__(
            AMEND_ONLY,
            f"Later play still rests on entry {entry} as it was first ruled, and with this change that would "
            f"{outcome}. Add `only` here too, or first make that correction again without it.",
        )


class Swayed(Struct):
    """What a new amendment has changed in later play, which a corrected entry's first ruling must not be behind."""

    conditions: list[tuple[int, Conditions]] = []  # new ones that changed a step, each with the step before
    blows: set[int] = set()  # its own step, and those that now do other harm

    def require_real(self, hindsight: Hindsight, entry: int) -> None:
        for number, caused in self.conditions:
            if unreal := caused & hindsight.unreal.get(number, set()):
                raise NeverHappened(entry, "leave {} {}".format(*min(unreal)))
        if blows := (self.blows & hindsight.forced) - hindsight.versions.keys():
            raise NeverHappened(entry, f"decide the harm in entry {min(blows)}")


def correction_in(past: Past, step: Step) -> Correction | None:
    if step.corrects or not step.is_correction:
        return step.corrects
    entry = past.entry(step.number)
    if not isinstance(entry, Amended):
        raise Impossible(f"entry {step.number} is marked as a correction, and is none")
    return Correction(entry.change.about, entry.corrected)


def corrections(past: Past, play: Play) -> Iterator[tuple[Step, Correction]]:
    """Those that stand, newest first, each with the step that makes it."""
    for step in steps(past, ((number, play.course.holder(number) or 0) for number in reversed(play.corrections))):
        if correction := correction_in(past, step):
            yield step, correction


def corrected(past: Past, play: Play) -> dict[int, Place | None]:
    """The steps that `only` has put right, each as it should have gone; None for one that should not have been."""
    found: dict[int, Place | None] = {}
    covered: set[int] = set()
    for step, correction in corrections(past, play):
        if step.number not in covered:
            ahead_of: dict[int, int] = {step.number: correction.about} if correction.about in play.course else {}
            found = {
                number: _InHindsight(each, step.number, play, ahead_of.get(number, 0)) if each else None
                for number, each in correction.told.items()
            } | found
        covered.update(correction.covers)
    return {number: place for number, place in found.items() if number in play.course}


class _InHindsight(Place, frozen=True):
    """Its figures follow from the play before it as that is now told, and not from the board that the table saw."""

    def state_before(self, past: Past) -> AnyState:
        assert self.play, "a correction has its place in a play"
        right, shared = corrected(past, self.play), self.play.course
        put_in = sorted((each for each in right.values() if each and each.ahead_of), key=lambda each: each.holder)
        for number in (*right, *(each.ahead_of for each in put_in)):
            shared = shared.before(number) if number in shared else shared

        def told(played: Iterable[Step]) -> Iterator[Step]:
            for step in played:
                yield from (each.step for each in put_in if each.ahead_of == step.number)
                if not step.is_correction and (place := right.get(step.number, Place(step, step.number))):
                    yield place.step

        state = state_at(past, self.play, shared)
        for step in told(steps(past, self.play.course.after(shared))):
            if step.number == self.step.number:
                break
            state = after_step(state, step)
        return state


def first_ruled(past: Past, play: Play) -> set[int]:
    """The steps on whose first ruling later play rests, though `only` has put them right."""
    return corrected(past, play).keys() - set(play.corrections)


def as_it_stands(past: Past, play: Play, number: int) -> Place | None:
    """The version of a step that people are told; None if it is struck, or the entry is not play."""
    if play.corrections and number not in play.corrections and number in (found := corrected(past, play)):
        return found[number]
    return locate(past, play, number)


def make_good(
    past: Past,
    draft: Step,
    now: AnyState,
    earlier: Iterable[Step],
    before: Callable[[int], AnyState],
    play: LaterPlay,
    swayed: Swayed | None = None,
) -> Decided:
    """Work out a correcting step. `earlier` is the play before it, newest first, and `before` gives its states."""
    own = correction_in(past, draft)
    assert own, "only a correction is made good"
    span, corrections = _span(past, earlier, draft.number, own)
    retold = {step.number for each in corrections.values() for step in each.following}
    hindsight = Hindsight(before(span[0].number), play, retold | swayed.blows if swayed else retold)
    hindsight.follow(span, corrections)
    if swayed:
        swayed.require_real(hindsight, min(each.about for each in corrections.values()))
    if hindsight.attack in hindsight.versions and awaited(now, draft, play.seed):
        raise Refusal(AMEND_ONLY, f"Entry {hindsight.attack} still awaits its dice. Give them, or leave `only` out.")
    moment = RULESETS[now.rules].moment
    if moment(hindsight.state).time < moment(now).time and any(each.went for each in span if each.number == own.about):
        raise Refusal(
            AMEND_ONLY, f"Entry {own.about} moved the clock on, and later play rests on that. Leave `only` out."
        )
    if not awaited(now, draft, play.seed):
        hindsight.finish(draft)
    versions = hindsight.versions
    right = versions.pop(own.right.number, own.right) if own.right else None
    if not own.right and not versions.get(own.about):  # a drop has a version only if the engine rolls in its place
        versions.pop(own.about, None)
    correction = Correction(
        own.about,
        right,
        following=tuple(filter(None, versions.values())),
        void=tuple(number for number, step in versions.items() if step is None),
        covers=tuple(corrections)[:-1],
    )
    commands = tuple(_differences(now, hindsight.state, play.seed))
    instruction = Instruction(commands, text=f"(the effects of entry {own.about}, corrected)")
    origin = draft.origin if draft.corrects else ""
    decided = decide(
        now, Step(draft.number, instruction, origin=origin, salt=draft.salt, corrects=correction), play.seed
    )
    events = (*decided.step.events, *_left_over(decided.state, hindsight))
    return replace(decided, step=replace(decided.step, events=events))


def _span(
    past: Past, earlier: Iterable[Step], number: int, own: Correction
) -> tuple[list[Step], dict[int, Correction]]:
    """Play from the corrected entry on, or from further back if a correction on the way is of an earlier entry."""
    span, corrections, sought = [], {number: own}, {own.about}
    for step in earlier:
        span.append(step)
        if other := correction_in(past, step):
            corrections[step.number] = other
            sought.add(other.about)
        sought.discard(step.number)
        if not sought:
            break
    return span[::-1], dict(reversed(corrections.items()))


def _differences(now: AnyState, should: AnyState, seed: str) -> list[Command]:
    ruleset = RULESETS[now.rules]
    commands: list[Command] = []

    def give(command: Command | None) -> None:
        nonlocal now
        if command:
            now = applied(now, [command], seed)
            commands.append(command)

    def set_gauges(who: str) -> None:
        for index, right in enumerate(ruleset.gauges(should, who)):
            has = ruleset.gauges(now, who)[index]
            # What was healed since may have made up for the loss already.
            if (value := min(right.now, max(has.full, has.now))) != has.now:
                give(SetValue(who, right.name, value))

    def put_right(who: str) -> None:
        """One at a time, since each may settle the next. One that is refused is left to the GM."""
        tried: list[Command] = []
        while command := next((each for each in ruleset.putting_right(now, should, who) if each not in tried), None):
            tried.append(command)
            with suppress(Refusal):
                give(command)

    for who in [name for name in now.combatants if name in should.combatants]:
        # Conditions come between, since they follow from the rest by the rules, and can move it in their turn.
        put_right(who)
        set_gauges(who)
        for condition in dict.fromkeys((*now[who].conditions, *should[who].conditions)):
            has, right = (
                ruleset.giving(each, now, who, condition) if condition in each[who].conditions else None
                for each in (now, should)
            )
            if has != right:
                give(Mark(who, condition, on=False) if condition in now[who].conditions else None)
                give(right)
        put_right(who)
        set_gauges(who)
    return commands


def _left_over(now: AnyState, hindsight: Hindsight) -> Iterator[PointedOut]:
    to_come = {each.who[0]: each.cause for each in hindsight.still_to_come()}
    attacks = (f"{who}'s attack of entry {cause}, which is still under way" for who, cause in to_come.items())
    if left := [*_still_wrong(now, hindsight.state), *attacks]:
        yield PointedOut(GM_WORD, f"Left for you to correct: {'; '.join(left)}.")


def _still_wrong(now: AnyState, should: AnyState) -> Iterator[str]:
    lasting = RULESETS[now.rules].lasting
    for who in [name for name in should.combatants if name in now.combatants]:
        old, new = lasting(now, who), lasting(should, who)
        for name in {**old, **new}:
            if old.get(name) != new.get(name):
                yield f"{who}'s {name} ({old.get(name, 'none')} → {new.get(name, 'none')})"
        if now[who].sheet != should[who].sheet:
            yield f"{who}'s sheet"
    if names := sorted(now.combatants.keys() ^ should.combatants.keys()):
        yield f"the coming or going of {', '.join(names)}"
    yield from (f"the option {name}" for name in sorted({*now.options} ^ {*should.options}))
