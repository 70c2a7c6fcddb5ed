"""The fight with one entry changed and all later ones decided again: `late`, `whatif` and `amend`."""

from collections.abc import Iterable, Sequence
from itertools import count, takewhile

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.correction import ONLY, correction, corrects
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import DiceChanged
from phasekeeper.domain.entries import Amended, Change, base_of, steps_of
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import LATE, LaterPlay, permissions, permitted
from phasekeeper.domain.rulebook import ANY_GAME, BadInput, Refusal
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Decided, Instruction, Step, decide, evolve
from phasekeeper.domain.timeline import STRUCK, Fight, Past, Place, locate, standing, steps_from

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
    allowable: bool  # `allowing` would let it through
    others: tuple[int, ...] = ()  # those that would stop the re-run in turn, if each were dropped


class Rerun(Struct, frozen=True, kw_only=True):
    base: int
    steps: tuple[Step, ...]  # from `base` on; if stopped, as far as play got
    state: AnyState
    before: AnyState  # where the two courses part
    old: tuple[Step, ...]  # the steps that stood from there on, as far as the new course got
    new: tuple[Step, ...]
    stopped: Stop | None = None
    gained: tuple[Moment, ...] = ()
    lost: tuple[Moment, ...] = ()
    corrected: Step | None = None
    revised: tuple[int, ...] = ()  # old rulings that today's rules have replaced


def require_entry(fight: Fight, number: int) -> None:
    if not 1 <= number <= fight.version:
        raise BadInput(f"There is no entry {number}: the log runs from 1 to {fight.version}.")


def amendable(past: Past, fight: Fight, number: int) -> Place:
    require_entry(fight, number)
    if number == 1:
        raise Refusal(AMEND_STANDING, "Entry 1 opens the fight. Use `set`, `join` or `leave` to change who is in it.")
    if place := locate(past, fight, number):
        return place
    if fight.moved.get(number) == STRUCK:
        raise Refusal(AMEND_STANDING, f"Entry {number} is struck out. Name an entry that stands.")
    if isinstance(entry := past.entry(number), Amended):
        raise Refusal(AMEND_STANDING, f"Entry {number} amends entry {entry.change.about}. Name that one, or `undo`.")
    raise Refusal(AMEND_STANDING, f"Entry {number} is not play. Name an entry in which something was done.")


def last_attack(past: Past, fight: Fight) -> int:
    for step in standing(past, fight):
        attacks = any(command.is_attack for command in step.instruction.commands)
        if (attacks and not any(each.follows_on for each in step.events)) or any(each.is_blow for each in step.events):
            return step.number
    raise Refusal(LATE, "There is no attack to go before. Give the command without `late`.")


def rerun(past: Past, fight: Fight, change: Change) -> Rerun:
    """Raises if the changed step itself is refused; a later refusal is reported as `stopped`."""
    place = amendable(past, fight, change.about)
    before, old = place.state_before(past), steps_from(past, fight, place)
    first = _changed(before, place, old, change, fight)
    if change.only:
        return _make_good(past, fight, change, before, old, first)

    later = later_play(old, change)
    if strays := sorted({*change.dropping, *change.allowing} - {step.number for step in later}):
        raise BadInput(f"Entry {strays[0]} is not among the play after the change. Name a later entry that stands.")
    if first and change.how == "late":
        # Dice typed with a late Block are for the attack that it meets.
        spare = tuple(roll for roll in first.step.instruction.dice if roll.spare)
        later = [
            replace(later[0], instruction=replace(later[0].instruction, dice=later[0].instruction.dice + spare)),
            *later[1:],
        ]

    play = LaterPlay(before, fight.seed, past.entry(1).rules_version)
    steps, state, stopped = _play_on(first.state if first else before, old, later, change, play)
    new = (first.step, *steps) if first else tuple(steps)
    stood = tuple(takewhile(lambda step: not stopped or step.number != stopped.entry, old))
    gained, lost = _phases_changed(before, stood, new)
    return Rerun(
        base=base_of(place.holder),
        steps=(*steps_of(place.holder)[: place.index], *new),
        state=state,
        before=before,
        old=stood,
        new=new,
        stopped=stopped,
        gained=gained,
        lost=lost,
        revised=tuple(step.number for step in steps if step.number in play.revised),
    )


def later_play(stood: Sequence[Step], change: Change) -> list[Step]:
    """Of the steps that stood from the changed one on, those that are to be decided again."""
    if change.how in ("insert", "late"):
        return list(stood)
    # What `only` once made good for this entry would now count twice.
    return [step for step in stood[1:] if not corrects(step, change.about)]


def changed_instruction(change: Change, old: Step) -> Instruction | None:
    """What the change puts in, as it is to be played in place of `old` or ahead of it."""
    if change.instruction is None or not (commands := change.instruction.commands):
        return None
    if change.how == "replace":
        commands = tuple(command.replacing((*old.instruction.commands, *commands)[0]) for command in commands)
    elif change.how == "late":
        commands = tuple(command.belated() for command in commands)
    return replace(change.instruction, commands=commands)


def _changed(state: AnyState, place: Place, later: Sequence[Step], change: Change, fight: Fight) -> Decided | None:
    old = place.step
    if (instruction := changed_instruction(change, old)) is None:
        return None
    if change.how == "replace":
        went = old.went if instruction.commands == old.instruction.commands else None
        draft = Step(old.number, instruction, went=went, origin=old.origin)
        return permitted(decide(state, draft, fight.seed, kept=old.instruction.dice), *permissions(old, LATE))
    origin = _new_origin(old.number, [*steps_of(place.holder), *later])
    decided = decide(state, Step(fight.next_entry, instruction, origin=origin), fight.seed)
    permission = RuleLifted(LATE, f"It was declared after entry {old.number}.", instruction.reason or "forgotten")
    return permitted(decided, permission) if change.how == "late" else decided


def _new_origin(before: int, steps: Sequence[Step]) -> str:
    """For an inserted step's dice. Its number would do, but a dispute between `whatif` and `amend` changes that."""
    taken = {step.origin.removesuffix(ONLY) for step in steps}
    return next(origin for nth in count(1) if (origin := f"{before}/inserted {nth}") not in taken)


def _play_on(
    state: AnyState, stood: Sequence[Step], later: Iterable[Step], change: Change, play: LaterPlay
) -> tuple[list[Step], AnyState, Stop | None]:
    """The steps and the state up to the first refusal. Play is tried beyond it, to name all that would fail."""
    played: list[Step] = []
    reached = state
    stops: list[Stop] = []
    again = {step.number: step for step in later if step.number not in change.dropping}
    for step in stood:
        if step.number not in again:
            play.skip(step)
            continue
        try:
            decided = play.decide(state, again[step.number], change.allowing.get(step.number, ""))
        except Refusal as refusal:
            allowable = refusal.liftable or isinstance(refusal, DiceChanged)
            stops.append(Stop(step.number, refusal.rule, refusal.message, allowable))
            continue
        state = decided.state
        if not stops:
            played.append(decided.step)
            reached = state
    return played, reached, replace(stops[0], others=tuple(each.entry for each in stops[1:])) if stops else None


def _phases_changed(
    before: AnyState, old: Sequence[Step], new: Sequence[Step]
) -> tuple[tuple[Moment, ...], tuple[Moment, ...]]:
    """Those gained and those lost. One that the other course has merely not come to yet is neither."""
    (were, was), (are, now) = _phases(before, old), _phases(before, new)
    return (
        tuple(stop for stop in are if stop not in were and _passed(was, stop)),
        tuple(stop for stop in were if stop not in are and _passed(now, stop)),
    )


def _phases(state: AnyState, steps: Iterable[Step]) -> tuple[dict[Moment, None], AnyState]:
    """Every place where play stopped for somebody during these steps, in order, and the state after them."""
    ruleset = RULESETS[state.rules]
    stops = {ruleset.moment(state): None}
    for step in steps:
        for event in step.events:
            state = event.evolve(state, step.number)
            stops[ruleset.moment(state)] = None
    return {stop: None for stop in stops if stop.who}, state


def _passed(state: AnyState, stop: Moment) -> bool:
    ruleset = RULESETS[state.rules]
    time = ruleset.moment(state).time
    return stop.time < time or (stop.time == time and stop.who not in ruleset.waiting(state))


def _make_good(
    past: Past, fight: Fight, change: Change, before: AnyState, old: Sequence[Step], new: Decided | None
) -> Rerun:
    if change.dropping or change.allowing:
        raise BadInput("With `only`, later play stands as it is. Leave out `dropping` and `allowing`.")
    step = correction(past, fight, change, before, old, new)
    return Rerun(
        base=fight.tip,
        steps=(step,),
        state=evolve(fight.state, (step,)),
        before=fight.state,
        old=(),
        new=(step,),
        corrected=new.step if new else None,
    )
