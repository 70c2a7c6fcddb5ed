"""Correcting only one entry's effects: later play stands, and the difference is made good now."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, Mark, Next, SetValue
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.entries import Change
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import LaterPlay
from phasekeeper.domain.messages import NO_ENTRY, Command, subject
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.step import Decided, Instruction, Step, decide, decide_again, evolve
from phasekeeper.domain.timeline import Fight, Past

ONLY = "/only"  # ends the origin of a correcting step


def corrects(step: Step, entry: int | None = None) -> bool:
    """Whether the step makes good that entry or, with none named, any."""
    return step.origin.endswith(ONLY) if entry is None else step.origin == f"{entry}{ONLY}"


def fortunes(state: AnyState) -> dict[str, object]:
    """What leaves somebody better or worse off: his gauges and conditions."""
    gauges = RULESETS[state.rules].gauges
    return {who: (list(gauges(state, who)), set(each.conditions)) for who, each in state.combatants.items()}


def correction(
    past: Past, fight: Fight, change: Change, before: AnyState, old: Sequence[Step], new: Decided | None
) -> Step:
    """The GM's word that makes a change good now. `old` is the play that stands from `before` on."""
    inserted = change.how in ("insert", "late")
    was, should = _parted(before, old, new, fight.seed, past.entry(1).rules_version, inserted=inserted)
    for earlier in (step for step in old if corrects(step, change.about) and not inserted):
        was = _applied(
            was, (each for each in earlier.instruction.commands if subject(each) in was.combatants), fight.seed
        )
    instruction = Instruction(
        _differences(was, should, fight), text=f"(the effects of entry {change.about}, corrected)"
    )
    origin = new.step.origin if new and inserted else change.about
    draft = Step(fight.next_entry, instruction, origin=f"{origin}{ONLY}")
    step = decide(fight.state, draft, fight.seed).step
    return replace(step, events=(*step.events, *_left_over(was, should)))


def _left_over(was: AnyState, should: AnyState) -> Iterator[PointedOut]:
    rest_of = RULESETS[was.rules].beyond_correction
    for who in [name for name in should.combatants if name in was.combatants]:
        old, new = rest_of(was, who), rest_of(should, who)
        if names := [name for name in {**old, **new} if old.get(name) != new.get(name)]:
            yield PointedOut(GM_WORD, f"Left for you to correct: {who}'s {', '.join(names)}.")


def _parted(
    before: AnyState, old: Sequence[Step], new: Decided | None, seed: str, version: int, *, inserted: bool
) -> tuple[AnyState, AnyState]:
    """Both courses, taken as far as the first action after which somebody is better or worse off.

    So levels count by the first blow that they decide, and an attack by the damage that is given apart.
    """
    was, should = before if inserted else evolve(before, old[:1]), new.state if new else before
    attacking = _attacks(old[0])
    for step in (each for each in old[0 if inserted else 1 :] if not corrects(each)):
        finishes = step is old[0] or (attacking and not step.went and not _attacks(step))
        if not finishes and fortunes(was) != fortunes(should):
            break
        try:
            should = LaterPlay(was, seed, version).decide(should, step).state
        except Refusal:
            break
        was, attacking = evolve(was, (step,)), _attacks(step) or (attacking and not step.went)
    return _settled(was, old[0], seed), _settled(should, old[0], seed)


def _settled(state: AnyState, step: Step, seed: str) -> AnyState:
    """A `next` that goes nowhere has the engine roll whatever is still awaited."""
    here = RULESETS[state.rules].moment(state)
    return decide_again(state, Step(step.number, Instruction((Next(),)), went=here, origin=step.origin), seed).state


def _differences(was: AnyState, should: AnyState, fight: Fight) -> tuple[Command, ...]:
    ruleset, now = RULESETS[was.rules], fight.state
    commands: list[Command] = []
    for who in [name for name in now.combatants if name in was.combatants and name in should.combatants]:
        # Gauges go first, one by one, so that what follows from each is left to the rules.
        for index, right in enumerate(ruleset.gauges(should, who)):
            if difference := right.now - ruleset.gauges(was, who)[index].now:
                was = _applied(was, [SetValue(who, right.name, right.now)], fight.seed)
                current = ruleset.gauges(now, who)[index]
                if difference := min(difference, max(current.full - current.now, 0)):
                    # Relative, so that it still holds if an earlier entry is amended.
                    commands.append(SetValue(who, right.name, difference, relative=True))
                    now = _applied(now, commands[-1:], fight.seed)
        had, has = was[who].conditions, should[who].conditions
        # One that has come back since, from a later entry, is not this one's to take away.
        still = [condition for condition, cause in had.items() if now[who].conditions.get(condition) == cause]
        commands += [Mark(who, condition, on=False) for condition in still if condition not in has]
        commands += filter(None, (ruleset.giving(should, now, who, each) for each in has if each not in had))
    return tuple(commands)


def _attacks(step: Step) -> bool:
    return any(command.is_attack for command in step.instruction.commands)


def _applied(state: AnyState, commands: Iterable[Command], seed: str) -> AnyState:
    return decide(state, Step(NO_ENTRY, Instruction(tuple(commands))), seed).state
