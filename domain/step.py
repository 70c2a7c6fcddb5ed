"""`decide` and `evolve`: one instruction becomes one step, and a step's events become the next state."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from phasekeeper.domain.common import Next
from phasekeeper.domain.decision import Decision, PointedOut, Unattended
from phasekeeper.domain.dice import Dice, Roll
from phasekeeper.domain.games import RULESETS, AnyCommand, AnyEvent, AnyState
from phasekeeper.domain.messages import EntryNumber, Impossible, subject
from phasekeeper.domain.rulebook import INVARIANT, RULES, BadInput, NothingToDo, Refusal
from phasekeeper.domain.state import Moment

MOST_STOPS = 2000  # for one replayed `next`; an imported log could name a time that never comes

# How a forged command or event fails: it decodes, but does not fit the state that it meets.
_NONSENSE = (Impossible, LookupError, AttributeError, TypeError, ValueError)


class Instruction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line from the GM, understood: a command, or one for each member of a group."""

    commands: tuple[AnyCommand, ...]
    dice: tuple[Roll, ...] = ()  # the table's
    reason: str = ""  # the GM's permission
    text: str = ""  # as typed, for people to read
    actor: str = ""  # who was named before the colon; a replacement for this instruction is his too


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An instruction with its outcome, and all that is needed to decide it again."""

    number: EntryNumber  # the entry that people know it by, which an amendment does not change
    instruction: Instruction = field(name="order")
    events: tuple[AnyEvent, ...] = ()
    rolled: tuple[Roll, ...] = ()  # the engine's dice
    lifted: tuple[str, ...] = ()  # the rules that the instruction's permission is for
    went: Moment | None = None  # where a `next` first stopped
    origin: str = ""  # stands for `number` in the hash of an inserted step's dice

    @property
    def routine(self) -> bool:
        """It only passes play on."""
        return self.went is not None and not any(event.is_blow for event in self.events)


class Decided(Struct, frozen=True):
    step: Step
    state: AnyState
    waived: tuple[str, ...] = ()  # rules that would have refused it, had it not been played before they did


def decide(
    state: AnyState, draft: Step, seed: str, *, kept: Iterable[Roll] = (), waive: Collection[str] = ()
) -> Decided:
    """Decide a step that has only its number and instruction. `kept` are dice from a step that it replaces."""
    dice = Dice(seed, draft.origin or str(draft.number), draft.instruction.dice, kept)
    decision = Decision(RULESETS[state.rules], state, draft.number, dice, reason=draft.instruction.reason, waive=waive)
    return _checked(decision, draft)


def decide_again(state: AnyState, step: Step, seed: str, *, allow: str = "", waive: Collection[str] = ()) -> Decided:
    """Decide a step on its own dice, lifting the rules it lifted and, unless `allow`ed, no others."""
    reason, only = allow or step.instruction.reason, None if allow else step.lifted
    dice = Dice(seed, step.origin or str(step.number), (), step.instruction.dice)
    decision = Unattended(RULESETS[state.rules], state, step.number, dice, reason=reason, only=only, waive=waive)
    return _checked(decision, replace(step, instruction=replace(step.instruction, reason=reason)))


def keep(state: AnyState, step: Step) -> Decided:
    """Let a step's recorded events happen after another state than the one that they were decided on."""
    try:
        after = evolve(state, (step,))
    except Impossible as error:
        raise _breach(str(error)) from error
    _require_invariants(state, after, lenient=bool(step.lifted))
    return Decided(step, after)


def evolve(state: AnyState, steps: Iterable[Step]) -> AnyState:
    for step in steps:
        try:
            for event in step.events:
                state = event.evolve(state, step.number)
        except _NONSENSE as error:
            raise Impossible(f"entry {step.number} records something impossible ({error!r})") from error
    return state


def _checked(decision: Decision[Any], step: Step) -> Decided:
    before = decision.state
    try:
        decided = _play(decision, step)
    except _NONSENSE as error:
        raise _breach(f"the command does not fit the fight as it stands ({error!r})") from error
    _require_invariants(before, decided.state, lenient=bool(decision.lifted))
    return decided


def _require_invariants(before: AnyState, after: AnyState, *, lenient: bool) -> None:
    """A fight that older rules left at odds with itself must still play on, so only what is new counts."""
    ruleset, known = RULESETS[after.rules], before.combatants
    changed = [each for name, each in after.combatants.items() if each is not known.get(name)]
    for fault in ruleset.faults(after, changed, lenient=lenient):
        if fault not in ruleset.faults(before, list(known.values()), lenient=False):
            raise _breach(fault)


def _breach(fault: str) -> Refusal:
    return Refusal(INVARIANT, f"Nothing is recorded, because {fault}. Put things right with `set`, `mark` or `undo`.")


def _play(decision: Decision[Any], step: Step) -> Decided:
    commands = step.instruction.commands
    went = step.went
    if commands:
        # What an amendment left unsettled must not use up this command's dice.
        decision.dice.owner = "left over"
        decision.ruleset.admit(decision, commands[0])
        decision.dice.owner = ""
    if len(commands) != 1:
        _play_group(decision, step.instruction)
    elif not isinstance(commands[0], Next):
        try:
            commands[0].decide(decision)
        except NothingToDo:
            if not isinstance(decision, Unattended):
                raise
    elif went is None:
        commands[0].decide(decision)
        went = decision.ruleset.moment(decision.state)
    else:
        _pass_on_to(decision, went)
    decided = replace(
        step,
        instruction=replace(step.instruction, dice=decision.dice.given),
        events=tuple(decision.events),
        rolled=decision.dice.rolled,
        lifted=tuple(dict.fromkeys((*step.lifted, *decision.lifted))),
        went=went,
    )
    return Decided(decided, decision.state, tuple(decision.waived))


def _play_group(decision: Decision[Any], instruction: Instruction) -> None:
    excused: dict[str, Refusal] = {}
    for command in instruction.commands:
        decision.dice.owner, before = subject(command), len(decision.events)
        try:
            command.decide(decision)
        except Refusal as refusal:
            if RULES[refusal.rule].excuses and len(decision.events) == before:
                excused[subject(command)] = refusal
            elif not (isinstance(refusal, NothingToDo) and isinstance(decision, Unattended)):
                raise
    refusals = list(excused.values())
    if refusals and len(refusals) == len(instruction.commands):
        raise refusals[0]
    # That the fallen take no part goes without saying.
    if idle := [who for who in excused if decision.ruleset.gauges(decision.state, who)[0].now > 0]:
        decision.record(PointedOut(excused[idle[0]].rule, f"Taking no part: {', '.join(idle)}."))


def _pass_on_to(decision: Decision[Any], goal: Moment) -> None:
    for _ in range(MOST_STOPS):
        if _reached(decision, goal):
            return
        Next().decide(decision)  # one stop at a time, since `next group` could pass the goal
    raise BadInput(f"This `next` would have to pass more than {MOST_STOPS} stops to get where it first went. Drop it.")


def _reached(decision: Decision[Any], goal: Moment) -> bool:
    """Whether play has come to `goal`, or past it because that Phase no longer happens."""
    now = decision.ruleset.moment(decision.state)
    if now.time != goal.time:
        return now.time > goal.time
    return now.who == goal.who or goal.who not in decision.ruleset.waiting(decision.state)
