"""Deciding a recorded entry again from what was asked, to see whether the rules give what the log says."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from msgspec.structs import replace

from phasekeeper.domain.change import amendable, changed_instruction
from phasekeeper.domain.correction import AMEND_ONLY
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.dice import Roll, is_foreseeable, stem
from phasekeeper.domain.disputes import DISPUTE, closed_by
from phasekeeper.domain.entries import Amended, Disputed, Entry, Forked, Opened, Played, Redone, Ruled, Undone, steps_of
from phasekeeper.domain.errata import Erratum
from phasekeeper.domain.fight import Contest, Fork, Redo, Request, Settle, Undo, handle
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import decide_as_amended
from phasekeeper.domain.outcomes import fortunes
from phasekeeper.domain.play import Past, play_after, play_on, steps
from phasekeeper.domain.rerun import AMEND_STOPPED, Rerun, rerun
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.rulings import Difference, bystanders, causes_in, difference, labels_in, relabelled, unworded
from phasekeeper.domain.step import Decided, Instruction, Step, decide, evolve
from phasekeeper.domain.timeline import Fight, locate

_KEPT = "what is kept with the outcome"

Again = Callable[[AnyState, Step, set[str]], Decided]  # decides a step, with these rules waived


class Forged(Exception):
    """No version of the rules gives this entry. Today's refuse its command, or decide it otherwise."""

    def __init__(self, found: Difference | Refusal) -> None:
        super().__init__(found)
        self.found = found


def review(before: Fight | None, past: Past, entry: Entry, errata: Sequence[Erratum]) -> list[Erratum]:
    """Those of the errata that account for the entry: none, if today's rules give it. Raises `Forged`."""
    if isinstance(entry, Opened):
        empty = RULESETS[entry.rules].empty()
        return _Review(past, None, entry.seed, errata).played(empty, entry.step, "")
    assert before, "only the opening has nothing before it"
    salt, checks = (
        entry.step.salt if isinstance(entry, Played) else entry.salt,
        _Review(past, before, before.seed, errata),
    )
    if bool(salt) != (entry.rules_version > 1 and not is_foreseeable(before.seed)):
        raise Forged(Difference("the randomness that it drew"))
    if isinstance(entry, Played):
        return checks.played(before.state, entry.step, salt)
    if isinstance(entry, Amended) and entry.span is None and entry.rules_version == 1:
        return checks.old_amendment(before, entry)
    try:
        checks.request(before, entry)
    except Forged:
        if isinstance(entry, Amended) and errata and (found := checks.old_amendment(before, entry)):
            return found
        raise
    return []


class _Review:
    def __init__(self, past: Past, before: Fight | None, seed: str, errata: Sequence[Erratum]) -> None:
        self._past, self._before, self._seed, self._errata = past, before, seed, errata

    def played(self, state: AnyState, step: Step, salt: str) -> list[Erratum]:
        def again(state: AnyState, step: Step, waive: set[str]) -> Decided:
            return decide(state, Step(step.number, _as_typed(step.instruction), salt=salt), self._seed, waive=waive)

        return self._step(state, step, again)

    def request(self, before: Fight, entry: Amended | Undone | Redone | Disputed | Ruled | Forked) -> None:
        try:
            decided = handle(before, self._past, _request(entry), entry.time, entry.salt)
        except Refusal as refusal:
            raise Forged(refusal) from None
        decided = replace(decided, rules_version=entry.rules_version)
        if isinstance(decided, Undone) and entry.rules_version == 1:
            decided = replace(decided, passed=())
        if decided == entry:
            return
        for old, new in zip(steps_of(entry), steps_of(decided), strict=False):
            if found := difference(old, new) or self._relabelled(old, new, steps_of(decided)):
                raise Forged(found)
        if isinstance(entry, Amended) and isinstance(decided, Amended) and len(entry.steps) == len(decided.steps):
            recorded = play_on(self._past, before.play, entry).state
            if unworded(recorded) == unworded(play_on(self._past, before.play, decided).state):
                decided = replace(decided, steps=entry.steps)
        if unworded(decided) != unworded(entry):
            raise Forged(Difference(_KEPT))

    def old_amendment(self, before: Fight, entry: Amended) -> list[Erratum]:
        """It must be the play that was asked for, each step a sound ruling. Only then is it set beside today's."""
        past, change = self._past, entry.change
        try:
            place = amendable(past, before, change.about)
        except Refusal as refusal:
            raise Forged(refusal) from None
        shared, play = before.course.before(change.about), play_on(past, before.play, entry)
        stood: dict[int, Step] = {step.number: step for step in steps(past, before.course.after(shared))}
        state, named = place.state_before(past), tuple(each for each in before.disputes if each.about == change.about)
        if not set(entry.closes) <= set(before.disputes) or (entry.span is None and entry.closes != named):
            raise Forged(Difference("the disputes that it closes"))
        if change.only and any(step.number == entry.number and step.is_correction for step in entry.steps):
            new = list(entry.steps)
            found = self._old_only(before, entry, state, place.step)
        else:
            if entry.span is None:
                new = _after_copies(past, before, entry)
            else:
                versions = stood | entry.by_number
                new = [versions[number] for number, _ in play.course.after(shared) if entry.base == shared.last]
            if not _is_as_asked(entry, [*stood.values()], new):
                raise Forged(Difference("the play that it holds"))
            found = self._later(state, new, standing=stood if change.only else {})
        return found or self._beside_today(before, entry, new, play.state)

    def _old_only(self, before: Fight, entry: Amended, state: AnyState, stood: Step) -> list[Erratum]:
        change, right = entry.change, entry.corrected
        asked = changed_instruction(change, stood)
        if (
            entry.base != (entry.follows if entry.span is None else before.course.last)
            or [(step.number, step.is_correction) for step in entry.steps] != [(entry.number, True)]
            or any(each.discretion not in ("correction", "effect") for each in entry.steps[0].instruction.commands)
            or (asked is None) != (right is None)
            or (asked and right and not _has_dice_of(right, asked, stood.instruction.dice))
        ):
            raise Forged(Difference("the play that it holds"))
        return self._later(state, filter(None, [right])) + self._later(before.state, entry.steps)

    def _beside_today(self, before: Fight, entry: Amended, new: Sequence[Step], state: AnyState) -> list[Erratum]:
        try:
            today: Rerun | None = rerun(self._past, before, entry.change)
        except Refusal:
            today = None
        if today is None or today.stopped or not _comes_to(today, before, entry, new, state):
            corrects = entry.change.only or any(step.is_correction for step in new)
            rule = AMEND_ONLY if corrects else AMEND_STOPPED
        elif closed_by(self._past, before, entry.change, today) != entry.closes:
            rule = DISPUTE
        else:
            return []
        if not (found := [each for each in self._errata if each.rule == rule]):
            raise Forged(Difference(_KEPT))
        return found

    def _later(self, state: AnyState, played: Iterable[Step], standing: Mapping[int, Step] = {}) -> list[Erratum]:
        """`standing` are the steps that `only` may have left as they were."""
        found: list[Erratum] = []
        for step in played:
            # No command records what a correction leaves to the GM.
            remarks = step.is_correction
            bare = replace(step, events=tuple(e for e in step.events if not (remarks and isinstance(e, PointedOut))))
            if step != standing.get(step.number):
                found += self._step(
                    state, bare, lambda at, each, waive: decide_as_amended(at, each, self._seed, "", waive)
                )
            state = evolve(state, step)
        return found

    def _step(self, state: AnyState, step: Step, again: Again) -> list[Erratum]:
        try:
            return self._compared(state, step, again)
        except Forged:
            for erratum in (each for each in self._errata if each.knew):
                if (without := _without_reminders(state, erratum.knew)) != state:
                    return [erratum, *self._compared(without, step, again)]
            raise

    def _compared(self, state: AnyState, step: Step, again: Again) -> list[Erratum]:
        """What today's rules newly refuse is let through, so that the rest of the ruling is still checked."""
        errata = self._errata
        waive = {each.rule for each in errata if each.refuses} - set(step.lifted)
        try:
            decided = again(state, step, waive)
        except Refusal as refusal:
            # The table's dice need not fit an attack whose dice a correction has changed.
            for attempt in _short_of_dice(step) if errata else ():
                with suppress(Refusal):
                    decided = again(state, attempt, waive)
                    if changed := self._explained(step, decided.step):
                        return changed
            raise Forged(refusal) from None
        excuses = [each for each in errata if each.refuses and each.rule in decided.waived]
        if decided.step == step:
            return excuses
        if found := difference(step, decided.step):
            if not (changed := self._explained(step, decided.step)):
                raise Forged(found)
            return excuses + changed
        if found := self._relabelled(step, decided.step):
            raise Forged(found)
        if unworded(evolve(state, step)) != unworded(decided.state):
            raise Forged(Difference("the order of events", step.number))
        return excuses

    def _explained(self, recorded: Step, decided: Step) -> list[Erratum]:
        found = difference(recorded, decided)
        changed = [each for each in self._errata if found and found.is_explained_by(each)]
        return [] if changed and bystanders(recorded, decided) else changed

    def _relabelled(self, recorded: Step, decided: Step, others: Sequence[Step] = ()) -> Difference | None:
        causes = (locate(self._past, self._before.play, each) for each in causes_in(decided)) if self._before else ()
        sources = (decided, *others, *(place.step for place in causes if place))
        return relabelled(recorded, decided, set(labels_in(tuple(step.instruction.commands for step in sources))))


def _without_reminders(state: AnyState, knew: Sequence[str]) -> AnyState:
    newer = set(RULESETS[state.rules].conditions) - set(knew)
    for who, each in state.combatants.items():
        state = state.changing(who, conditions={k: cause for k, cause in each.conditions.items() if k not in newer})
    return state


def _short_of_dice(step: Step) -> Iterator[Step]:
    """The step without the table's dice for one purpose, and so on for each."""
    purposes = {roll.purpose: stem(roll.purpose.rpartition(": ")[2]) for roll in step.instruction.dice}
    for purpose in dict.fromkeys(purposes.values()):
        dice = tuple(roll for roll in step.instruction.dice if purposes[roll.purpose] != purpose)
        yield replace(step, instruction=replace(step.instruction, dice=dice))


def _comes_to(today: Rerun, before: Fight, entry: Amended, new: Sequence[Step], state: AnyState) -> bool:
    """Whether today's amendment gives what an old one recorded."""
    now = before.state if today.resumes else reduce(evolve, today.new, today.before)
    if entry.change.only:
        return fortunes(now) == fortunes(state)
    alike = all(
        difference(old, fresh) is None for old, fresh in zip(new, today.new, strict=False) if not old.is_correction
    )
    return alike and unworded(now) == unworded(state)


def _after_copies(past: Past, before: Fight, entry: Amended) -> list[Step]:
    """An old amendment begins with a copy of whatever came before its entry in the last amendment of that play."""
    shared = before.course.before(entry.change.about)
    beginning = play_after(past, entry.base).course
    copies = list(steps(past, shared.after(beginning))) if shared.begins_with(beginning) else None
    if copies is None or list(entry.steps[: len(copies)]) != copies:
        raise Forged(Difference("the play that it holds"))
    return list(entry.steps[len(copies) :])


def _corrects(step: Step, number: int) -> bool:
    if correction := step.corrects:
        return correction.about == number and not correction.inserts
    return step.origin == f"{number}/only"


def _is_as_asked(entry: Amended, stood: Sequence[Step], new: Sequence[Step]) -> bool:
    change, later = entry.change, stood
    if change.how in ("replace", "drop"):
        later = [step for step in stood[1:] if not _corrects(step, change.about)]
    asked = [(step, step.instruction) for step in later if step.number not in change.dropping]
    numbers = [step.number for step, _ in asked]
    if instruction := changed_instruction(change, stood[0]):
        asked.insert(0, (stood[0], instruction))
        numbers.insert(0, stood[0].number if change.how == "replace" else entry.number)
    in_order = entry.span is None  # since then, turns may change places
    if not in_order:
        places = {number: at for at, number in enumerate(numbers)}
        new = sorted(new, key=lambda step: places.get(step.number, -1))
    if numbers != [step.number for step in new] or (in_order and (entry.corrected or change.only)):
        return False
    for index, ((old, wanted), step) in enumerate(zip(asked, new, strict=True)):
        is_put_in = bool(instruction) and not index
        if old.corrects and step.corrects:
            continue
        if in_order and not is_put_in and (step.went, step.origin) != (old.went, old.origin):
            return False
        known = (*old.instruction.dice, *(instruction.dice if instruction and index == 1 else ()))
        if not _has_dice_of(step, wanted, known, change.allowing.get(step.number)):
            return False
    return True


def _has_dice_of(step: Step, asked: Instruction, known: Iterable[Roll], allowed: str | None = None) -> bool:
    """Whether a step is the command that was asked for, with its dice and none but `known` besides."""
    wanted, found = _as_typed(asked), _as_typed(step.instruction)
    others = _as_typed(Instruction((), tuple(known))).dice
    return (
        (wanted.commands, allowed or wanted.reason) == (found.commands, found.reason)
        and (bool(allowed) or all(roll in found.dice for roll in wanted.dice))
        and all(roll in (*wanted.dice, *others) for roll in found.dice)
    )


def _request(entry: Amended | Undone | Redone | Disputed | Ruled | Forked) -> Request:
    match entry:
        case Amended():
            return entry.change
        case Undone():
            return Undo()
        case Redone():
            return Redo()
        case Disputed():
            return Contest(entry.about, entry.text, entry.by, entry.sender)
        case Ruled():
            return Settle(entry.raised or entry.about, entry.verdict, entry.text)
        case Forked():
            return Fork(entry.parent)


def _as_typed(instruction: Instruction) -> Instruction:
    """Without what deciding it noted on its dice, which is part of the ruling."""
    return replace(instruction, dice=tuple(Roll(roll.purpose, roll.faces, roll.called) for roll in instruction.dice))
