"""Deciding a recorded entry again from what was asked, to see whether the rules give what the log says."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.correction import corrects
from phasekeeper.domain.dice import Roll
from phasekeeper.domain.entries import (
    Amended,
    Disputed,
    Entry,
    Forked,
    Opened,
    Played,
    Redone,
    Ruled,
    Undone,
    base_of,
    steps_of,
)
from phasekeeper.domain.errata import RULES_VERSION, Erratum
from phasekeeper.domain.fight import Contest, Fork, Redo, Request, Settle, Undo, handle
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import decide_as_amended
from phasekeeper.domain.rerun import amendable, changed_instruction, later_play
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.rulings import Difference, difference, unworded
from phasekeeper.domain.step import Decided, Instruction, Step, decide, evolve
from phasekeeper.domain.timeline import Fight, Past, Place, state_after, steps_from


class Forged(Exception):
    """No version of the rules gives this entry. Today's refuse its command, or decide it otherwise."""

    def __init__(self, found: Difference | Refusal) -> None:
        super().__init__(found)
        self.found = found


def review(before: Fight | None, past: Past, entry: Entry, errata: Sequence[Erratum]) -> list[Erratum]:
    """Those of the errata that account for the entry: none, if today's rules give it. Raises `Forged`."""
    if isinstance(entry, Opened | Played):
        state, seed = (before.state, before.seed) if before else _opening(entry)
        draft = Step(entry.number, _as_typed(entry.step.instruction))
        return _review_step(state, entry.step, lambda waive: decide(state, draft, seed, waive=waive), errata)
    assert before, "only the opening has nothing before it"
    try:
        _review_request(before, past, entry)
    except Forged:
        if errata and isinstance(entry, Amended) and (found := _review_old_amendment(before, past, entry, errata)):
            return found
        raise
    return []


def _opening(entry: Entry) -> tuple[AnyState, str]:
    assert isinstance(entry, Opened)
    return RULESETS[entry.rules].empty(), entry.seed


def _review_step(
    state: AnyState, step: Step, again: Callable[[set[str]], Decided], errata: Sequence[Erratum]
) -> list[Erratum]:
    """What today's rules newly refuse is let through, so that the rest of the ruling is still checked."""
    try:
        decided = again({each.rule for each in errata if each.refuses} - set(step.lifted))
    except Refusal as refusal:
        raise Forged(refusal) from None
    excuses = [each for each in errata if each.refuses and each.rule in decided.waived]
    if decided.step == step:
        return excuses
    if found := difference(step, decided.step):
        if not (changed := [each for each in errata if not each.refuses and each.rule in found.rules]):
            raise Forged(found)
        return excuses + changed
    if unworded(evolve(state, (step,))) != unworded(decided.state):
        raise Forged(Difference("the order of events", step.number))
    return excuses


def _review_request(before: Fight, past: Past, entry: Amended | Undone | Redone | Disputed | Ruled | Forked) -> None:
    try:
        decided = replace(handle(before, past, _request(entry), entry.time), rules_version=entry.rules_version)
    except Refusal as refusal:
        raise Forged(refusal) from None
    if decided == entry:
        return
    for old, new in zip(steps_of(entry), steps_of(decided), strict=False):
        if found := difference(old, new):
            raise Forged(found)
    if isinstance(entry, Amended) and isinstance(decided, Amended) and len(entry.steps) == len(decided.steps):
        state = state_after(past, decided.base)
        if unworded(evolve(state, entry.steps)) == unworded(evolve(state, decided.steps)):
            decided = replace(decided, steps=entry.steps)
        if entry.rules_version < RULES_VERSION:  # what it was told to have changed went by the rules of its day
            decided = replace(decided, changed=entry.changed, revised=entry.revised)
    if unworded(decided) != unworded(entry):
        raise Forged(Difference("what is kept with the outcome"))


def _review_old_amendment(before: Fight, past: Past, entry: Amended, errata: Sequence[Erratum]) -> list[Erratum]:
    """Older rules may have taken another course. It must be the play that was asked for, and rulings of theirs."""
    try:
        place = amendable(past, before, entry.change.about)
    except Refusal:
        return []
    state, stood = place.state_before(past), steps_from(past, before, place)
    found: list[Erratum] = []
    if entry.change.only:
        found += _review_later(state, entry.corrected, before.seed, errata) if entry.corrected else []
        steps = [*stood, *entry.steps]
    elif _is_as_asked(entry, place, stood):
        steps = list(entry.steps[place.index :])
    else:
        return []
    for step in steps:
        found += [] if corrects(step) and step in stood else _review_later(state, step, before.seed, errata)
        state = evolve(state, (step,))
    return found


def _is_as_asked(entry: Amended, place: Place, stood: Sequence[Step]) -> bool:
    change, steps = entry.change, entry.steps[place.index :]
    if (entry.base, entry.steps[: place.index]) != (base_of(place.holder), steps_of(place.holder)[: place.index]):
        return False
    asked = [
        (step.number, step.instruction) for step in later_play(stood, change) if step.number not in change.dropping
    ]
    if instruction := changed_instruction(change, place.step):
        asked.insert(0, (place.step.number if change.how == "replace" else entry.number, instruction))
    if [number for number, _ in asked] != [step.number for step in steps]:
        return False
    known = [roll for _, each in asked[:1] for roll in _as_typed(each).dice] + [*_as_typed(place.step.instruction).dice]
    for (number, instruction), step in zip(asked, steps, strict=True):
        wanted, found = _as_typed(instruction), _as_typed(step.instruction)
        if (wanted.commands, change.allowing.get(number, wanted.reason)) != (found.commands, found.reason):
            return False
        lost = [roll for roll in wanted.dice if roll not in found.dice and number not in change.allowing]
        if lost or any(roll not in (*wanted.dice, *known) for roll in found.dice):
            return False
    return True


def _review_later(state: AnyState, step: Step, seed: str, errata: Sequence[Erratum]) -> list[Erratum]:
    return _review_step(state, step, partial(decide_as_amended, state, step, seed, ""), errata)


def _request(entry: Amended | Undone | Redone | Disputed | Ruled | Forked) -> Request:
    match entry:
        case Amended():
            return entry.change
        case Undone():
            return Undo()
        case Redone():
            return Redo()
        case Disputed():
            return Contest(entry.about, entry.text, entry.by)
        case Ruled():
            return Settle(entry.about, entry.verdict, entry.text)
        case Forked():
            return Fork(entry.parent)


def _as_typed(instruction: Instruction) -> Instruction:
    """Without what deciding it noted on its dice, which is part of the ruling."""
    return replace(instruction, dice=tuple(Roll(roll.purpose, roll.faces, roll.called) for roll in instruction.dice))
