"""The step that an amendment puts in, and the dice that it has from the one whose place it takes."""

from itertools import count

from msgspec.structs import replace

from phasekeeper.domain.correction import as_it_stands, corrected, correction_in, corrections
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import owned, stem
from phasekeeper.domain.entries import Amended, Change
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.later import LATE, aimed_at, heirs, inherited, members_aims, permissions, permitted
from phasekeeper.domain.messages import subject
from phasekeeper.domain.play import Past, steps
from phasekeeper.domain.rulebook import ANY_GAME, BadInput, Refusal
from phasekeeper.domain.step import Decided, Instruction, Step, decide, decide_again
from phasekeeper.domain.timeline import Fight, Place, locate, standing

AMEND_STANDING = ANY_GAME.rule(
    "AMEND-STANDING",
    "Only play that stands can be amended: not the opening, a struck entry, an undo or a dispute.",
    reading="A correction that `only` made can be dropped. To change it, amend its entry again.",
    firm=True,
)


def require_entry(fight: Fight, number: int) -> None:
    if not 1 <= number <= fight.version:
        raise BadInput(f"There is no entry {number}: the log runs from 1 to {fight.version}.")


def amendable(past: Past, fight: Fight, number: int) -> Place:
    require_entry(fight, number)
    if number == 1:
        raise Refusal(AMEND_STANDING, "Entry 1 opens the fight. Use `set`, `join` or `leave` to change who is in it.")
    if place := locate(past, fight.play, number):
        return place
    if fight.strikes(entry := past.entry(number)):
        raise Refusal(AMEND_STANDING, f"Entry {number} is struck out. Name an entry that stands.")
    if isinstance(entry, Amended):
        raise Refusal(AMEND_STANDING, f"Entry {number} amends entry {entry.change.about}. Name that one, or `undo`.")
    raise Refusal(AMEND_STANDING, f"Entry {number} is not play. Name an entry in which something was done.")


def last_attack(past: Past, fight: Fight, *, as_made: bool = False) -> Step:
    """`as_made` asks for the command, even if its blow fell later, by the clock."""
    void = {number for number, place in corrected(past, fight.play).items() if place is None}
    for step in standing(past, fight):
        made = step.is_attack and not any(each.follows_on for each in step.events)
        if step.number not in void and (made or (not as_made and any(each.is_blow for each in step.events))):
            return step
    raise Refusal(LATE, "There is no attack to go before. Give the command without `late`.")


def changed_instruction(change: Change, old: Step) -> Instruction | None:
    """What the change puts in, as it is to be played in place of `old` or ahead of it."""
    if change.instruction is None or not (commands := change.instruction.commands):
        return None
    if change.how == "replace":
        commands = tuple(command.replacing((*old.instruction.commands, *commands)[0]) for command in commands)
    elif change.how == "late":
        commands = tuple(command.belated() for command in commands)
    return replace(change.instruction, commands=commands)


def changed_step(past: Past, fight: Fight, change: Change, place: Place, state: AnyState) -> Decided | None:
    """`state` is the one before `place`. Raises if the new command is refused."""
    inserts = change.how in ("insert", "late")
    if (correction := correction_in(past, place.step)) and (change.only or change.how == "replace"):
        advice = f"Amend entry {correction.about} again, or `amend {change.about} drop`."
        raise Refusal(AMEND_STANDING, f"Entry {change.about} is a correction. {advice}")
    if change.how == "replace" and (by := _called_off_by(past, fight, change.about)):
        raise Refusal(
            AMEND_STANDING, f"Entry {change.about} is struck out by the correction of entry {by}. Amend that."
        )
    old = (place if inserts else as_it_stands(past, fight.play, change.about) or place).step
    if (instruction := changed_instruction(change, old)) is None:
        return None
    if not inserts:
        draft = _replacing(old, instruction, state, fight.seed)
        return permitted(decide(state, draft, fight.seed, kept=old.instruction.dice), *permissions(old, LATE))
    # Neither its number nor fresh salt would do for its dice, since `whatif` and `amend` must agree.
    draft = Step(fight.next_entry, instruction, origin=_new_origin(past, fight, old.number), salt=old.salt)
    decided = decide(state, draft, fight.seed)
    reason = instruction.reason or change.reason or "forgotten"
    permission = RuleLifted(LATE, f"It was declared after entry {old.number}.", reason)
    return permitted(decided, permission) if change.how == "late" else decided


def _called_off_by(past: Past, fight: Fight, number: int) -> int:
    """The entry whose correction with `only` leaves no place for a step, or 0."""
    if as_it_stands(past, fight.play, number):
        return 0
    found = [each for _, each in corrections(past, fight.play)]
    is_own = any(each.about == number for each in found)
    return 0 if is_own else next((each.about for each in found if number in each.void), 0)


def _replacing(old: Step, instruction: Instruction, state: AnyState, seed: str) -> Step:
    went = old.went if instruction.commands == old.instruction.commands else None
    draft = Step(old.number, instruction, went=went, origin=old.origin, salt=old.salt, clock_salt=old.clock_salt)
    if owners := _owners(old, draft):
        dice = tuple(replace(roll, purpose=_renamed(roll.purpose, owners)) for roll in instruction.dice)
        draft = replace(draft, instruction=replace(instruction, dice=dice), owners=owners)
    were, are, against = aimed_at(old), aimed_at(draft), old.against
    if not against and max(len(were), len(are)) > 1:
        try:
            against = decide_again(state, old, seed).against
        except Refusal:
            return draft
    # Dice that are typed now go in the order of the new targets.
    typed = {stem(roll.purpose) for roll in draft.instruction.dice}
    against = {name: who for name, who in _retargeted(against, old, draft).items() if stem(name) not in typed}
    return replace(draft, against=against)


def _retargeted(against: dict[str, str], old: Step, new: Step) -> dict[str, str]:
    """Each member of a group has his own dice and his own targets, whomever the others attack."""
    moved = inherited(against, heirs(aimed_at(old), aimed_at(new)))
    for who, (were, are) in members_aims(old, new).items():
        name = who if old.instruction.commands[1:] else ""
        own = {roll: at for roll, at in against.items() if roll.rpartition(": ")[0] == old.owners.get(name, name)}
        moved |= inherited(own, heirs(were, are))
    return moved


def _owners(old: Step, new: Step) -> dict[str, str]:
    """Whoever acts in both keeps the name that his dice had, though he now acts alone or in a group."""

    def names(step: Step) -> dict[str, str]:
        commands = step.instruction.commands
        return {subject(each): subject(each) if commands[1:] else "" for each in commands}

    were = {who: old.owners.get(name, name) for who, name in names(old).items()}
    are = names(new)
    if len(were) == len(are) == 1:
        return old.owners
    return {name: were[who] for who, name in are.items() if were.get(who, name) != name}


def _renamed(purpose: str, owners: dict[str, str]) -> str:
    owner, _, rest = purpose.rpartition(": ")
    return owned(owners.get(owner, owner), rest)


def _new_origin(past: Past, fight: Fight, before: int) -> str:
    """Only a step that came after `before` can have been put in ahead of it."""
    course, play = fight.course, fight.play
    ahead = []
    for held in reversed(course.before(before)):
        if held[0] < before:
            break
        ahead.append(held)
    taken = {step.origin for step in steps(past, ahead)}
    taken |= {place.step.origin for place in corrected(past, play).values() if place}
    return next(origin for nth in count(1) if (origin := f"{before}/inserted {nth}") not in taken)
