"""Correcting only one entry's effects: later play stands, and the difference is made good now."""

from collections.abc import Iterable, Sequence

from phasekeeper.domain.common import Mark, Next, SetValue
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.step import Decided, Order, Step, decide, decide_again, evolve
from phasekeeper.domain.timeline import Fight


def corrects(step: Step, entry: int) -> bool:
    return step.origin == f"{entry}/only"


def played_out(before: AnyState, old: Sequence[Step], new: Decided | None, seed: str) -> tuple[AnyState, AnyState]:
    """How things stood after the first of `old`, and how they would have after `new` in its place.

    An attack's effects include those of the entries that finish it, such as damage given apart.
    """
    was, should = evolve(before, old[:1]), new.state if new else before
    if old and _attacks(old[0]):
        for step in old[1:]:
            if _attacks(step) or step.went or step.origin.endswith("/only"):
                break
            try:
                should = decide_again(should, step, seed).state
            except Refusal:
                break
            was = evolve(was, (step,))
    if new and _attacks(new.step):
        # A `next` that goes nowhere settles a hit for which no damage was ever given.
        here = RULESETS[should.rules].moment(should)
        settling = Step(new.step.number, Order((Next(),)), went=here, origin=new.step.origin)
        should = decide_again(should, settling, seed).state
    for earlier in (step for step in old[1:] if corrects(step, old[0].number)):
        was = _applied(was, (each for each in earlier.order.commands if _applies(each, was)), seed)
    return was, should


def correction(fight: Fight, was: AnyState, should: AnyState, entry: int, *, inserted: bool = False) -> Step:
    """The GM's word that makes good, now, the difference between two past states."""
    ruleset, now = RULESETS[was.rules], fight.state
    commands: list[Command] = []
    for who in (name for name in now.combatants if name in was.combatants and name in should.combatants):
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
        commands += [Mark(who, condition, on=False) for condition in had if condition not in has]
        commands += [Mark(who, condition) for condition in has if condition not in had]
    order = Order(tuple(commands), text=f"(the effects of entry {entry}, corrected)")
    draft = Step(fight.version + 1, order, origin=f"{entry}/inserted/only" if inserted else f"{entry}/only")
    return decide(fight.state, draft, fight.seed).step


def _attacks(step: Step) -> bool:
    return any(command.is_attack for command in step.order.commands)


def _applies(command: Command, state: AnyState) -> bool:
    return isinstance(command, SetValue | Mark) and command.who in state.combatants


def _applied(state: AnyState, commands: Iterable[Command], seed: str) -> AnyState:
    return decide(state, Step(0, Order(tuple(commands))), seed).state
