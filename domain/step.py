"""`decide` and `evolve`: one instruction becomes one step, and a step's events become the next state."""

from collections.abc import Collection, Iterable
from typing import Any, Generic

from msgspec import Struct, field
from msgspec.structs import replace

from phasekeeper.domain.common import Next
from phasekeeper.domain.decision import Decision, Unattended
from phasekeeper.domain.dice import Dice, Roll, Source, salted
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.groups import play_together
from phasekeeper.domain.messages import EntryNumber, Event, GameCommand, GameEvent, Impossible
from phasekeeper.domain.rulebook import INVARIANT, BadInput, NothingToDo, Refusal
from phasekeeper.domain.state import Moment

MOST_STOPS = 2000  # for one replayed `next`; an imported log could name a time that never comes

# How a forged command or event fails: it decodes, but does not fit the state that it meets.
NONSENSE = (Impossible, LookupError, AttributeError, TypeError, ValueError)


class Instruction(Struct, Generic[GameCommand], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line from the GM or a player, understood: a command, or one for each member of a group."""

    commands: tuple[GameCommand, ...]
    dice: tuple[Roll, ...] = ()  # the table's
    reason: str = ""  # the GM's permission
    text: str = ""  # as typed, for people to read
    actor: str = ""  # who was named before the colon; a replacement for this instruction is his too
    sender: str = ""  # the seat that it came from; empty for the GM


class Step(Struct, Generic[GameCommand, GameEvent], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An instruction with its outcome, and all that is needed to decide it again."""

    number: EntryNumber  # the entry that people know it by, which an amendment does not change
    instruction: Instruction[GameCommand] = field(name="order")
    events: tuple[GameEvent, ...] = ()
    rolled: tuple[Roll, ...] = ()  # the engine's dice
    lifted: tuple[str, ...] = ()  # the rules that the instruction's permission is for
    went: Moment | None = None  # where a `next` first stopped
    origin: str = ""  # stands for `number` in the hash of an inserted step's dice
    salt: str = ""  # drawn as it was first recorded, unless the fight has a chosen seed
    # What keeps dice where they belong once an amendment has changed the order of play, the targets or the group:
    clock_salt: str = ""  # that of the step which first rolled the clock's dice
    against: dict[str, str] = {}  # the target of each throw that was one target's own
    owners: dict[str, str] = {}  # the name that a member's dice go by; empty for none
    corrects: "Correction[GameCommand, GameEvent] | None" = None

    @property
    def is_attack(self) -> bool:
        return any(command.is_attack for command in self.instruction.commands)

    @property
    def completes(self) -> bool:
        return any(command.completes for command in self.instruction.commands)

    @property
    def is_correction(self) -> bool:
        """One of version 1 says so in its origin, and leaves the rest to the amendment that made it."""
        return self.corrects is not None or (self.origin.endswith("/only") and self.instruction.text.startswith("("))

    def source(self, seed: str) -> Source:
        if not (self.salt or self.clock_salt):
            return Source(seed, self.origin or str(self.number), seed)
        clock = salted(seed, self.clock_salt or self.salt)
        return Source(salted(seed, self.salt), self.origin or str(self.number), clock)

    @property
    def routine(self) -> bool:
        """It only passes play on."""
        for event in self.events:  # quicker than `any`, and a rebuild asks this of every third entry
            if event.is_blow:
                return False
        return self.went is not None


class Correction(Struct, Generic[GameCommand, GameEvent], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a step of `amend … only` makes good. Its commands follow from this, and are worked out afresh."""

    about: int
    # As the entry should have gone, or what should have come before it; None for a drop.
    right: Step[GameCommand, GameEvent] | None = None
    following: tuple[Step[GameCommand, GameEvent], ...] = ()  # later steps that the change decides, as they should be
    void: tuple[int, ...] = ()  # those that could then not have been played
    covers: tuple[int, ...] = ()  # earlier corrections whose entries this one has worked out again

    @property
    def inserts(self) -> bool:
        return self.right is not None and self.right.number != self.about

    @property
    def versions(self) -> tuple[Step, ...]:
        return (self.right, *self.following) if self.right else self.following

    @property
    def told(self) -> dict[int, Step | None]:
        """By number, each step as it should have gone; None for one that should not have been."""
        void = (*self.void, *([] if self.right else [self.about]))
        return dict.fromkeys(void) | {each.number: each for each in self.versions}


class Decided(Struct, frozen=True):
    step: Step
    state: AnyState
    waived: tuple[str, ...] = ()  # rules that would have refused it, had it not been played before they did
    against: dict[str, str] = {}  # the target of each throw that was one target's own
    excused: dict[str, Refusal] = {}  # the members of a group who take no part


def decide(
    state: AnyState, draft: Step, seed: str, *, kept: Iterable[Roll] = (), waive: Collection[str] = ()
) -> Decided:
    """Decide a step that has only its number and instruction. `kept` are dice from a step that it replaces."""
    dice = Dice(draft.source(seed), draft.instruction.dice, kept, against=draft.against, owners=draft.owners)
    decision = Decision(RULESETS[state.rules], state, draft.number, dice, reason=draft.instruction.reason, waive=waive)
    return _checked(decision, draft)


def decide_again(
    state: AnyState,
    step: Step,
    seed: str,
    *,
    allow: str = "",
    waive: Collection[str] = (),
    stops: Collection[Moment] = (),
) -> Decided:
    """Decide a step on its own dice, lifting the rules it lifted and, unless `allow`ed, no others.

    A `next` goes to where it went, unless it comes to one of `stops` on the way.
    """
    reason, only = allow or step.instruction.reason, None if allow else step.lifted
    dice = Dice(step.source(seed), (), step.instruction.dice, against=step.against, owners=step.owners)
    decision = Unattended(RULESETS[state.rules], state, step.number, dice, reason=reason, only=only, waive=waive)
    return _checked(decision, replace(step, instruction=replace(step.instruction, reason=reason)), stops)


def keep(state: AnyState, step: Step) -> Decided:
    """Let a step's recorded events happen after another state than the one that they were decided on."""
    try:
        after = evolve(state, step)
    except Impossible as error:
        raise _breach(str(error)) from error
    _require_invariants(state, after, lenient=bool(step.lifted))
    return Decided(step, after)


def evolve(state: AnyState, step: Step) -> AnyState:
    number = step.number
    try:
        for event in step.events:
            state = event.evolve(state, number)
    except NONSENSE as error:
        raise Impossible(f"entry {number} records something impossible ({error!r})") from error
    return state


def as_far_as_it_fits(state: AnyState, event: Event, number: EntryNumber) -> AnyState:
    """For a fact from another course than the one that led to this state."""
    try:
        after: AnyState = event.evolve(state, number)
    except NONSENSE:
        return state
    return after


def after_step(state: AnyState, step: Step) -> AnyState:
    """As far as each of its events fits this state."""
    for event in step.events:
        state = as_far_as_it_fits(state, event, step.number)
    return state


def _checked(decision: Decision[Any], step: Step, stops: Collection[Moment] = ()) -> Decided:
    before = decision.state
    try:
        decided = _play(decision, step, stops)
    except Refusal as refusal:
        refusal.after_dice = bool(decision.dice.rolled)
        raise
    except NONSENSE as error:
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


def _play(decision: Decision[Any], step: Step, stops: Collection[Moment]) -> Decided:
    commands = step.instruction.commands
    went, excused = step.went, {}
    if commands:
        # What an amendment left unsettled must not use up this command's dice.
        decision.dice.owner = "left over"
        decision.ruleset.admit(decision, commands[0])
        decision.dice.owner = ""
    if len(commands) != 1:
        excused = play_together(decision, commands)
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
        went = _pass_on_to(decision, went, stops)
    given = decision.dice.given
    decided = replace(
        step,
        instruction=replace(step.instruction, dice=given) if given or step.instruction.dice else step.instruction,
        events=tuple(decision.events),
        rolled=decision.dice.rolled,
        lifted=tuple(dict.fromkeys((*step.lifted, *decision.lifted))) if decision.lifted or step.lifted else (),
        went=went,
        against=step.against and step.against | decision.dice.targets,
    )
    return Decided(decided, decision.state, tuple(decision.waived), decision.dice.targets, excused)


def _pass_on_to(decision: Decision[Any], goal: Moment, stops: Collection[Moment]) -> Moment:
    for _ in range(MOST_STOPS):
        if has_reached(decision.state, goal):
            return goal
        if (now := decision.ruleset.moment(decision.state)) in stops:
            return now
        Next().decide(decision)  # one stop at a time, since `next group` could pass the goal
    raise BadInput(f"This `next` would have to pass more than {MOST_STOPS} stops to get where it first went. Drop it.")


def has_reached(state: AnyState, goal: Moment) -> bool:
    """Whether play has come to `goal`, or past it because that Phase no longer happens."""
    ruleset = RULESETS[state.rules]
    now = ruleset.moment(state)
    if now.time != goal.time:
        return now.time > goal.time
    return now.who == goal.who or goal.who not in ruleset.waiting(state)
