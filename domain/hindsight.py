"""The fight as it would have gone with some entries put right, and all other play standing.

Time passes by the rules, so recoveries, bleeding and the end of a condition come out as they would have. What anyone
did keeps the effect that it had, and only who falls or dies of it is worked out again.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from phasekeeper.domain.common import Next, SetValue
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import LaterPlay, decide_as_amended, following
from phasekeeper.domain.messages import NO_ENTRY, Command, EntryNumber, Event, subject
from phasekeeper.domain.outcomes import (
    Conditions,
    deeds,
    follows_from_gauges,
    fortunes,
    gauges_moved,
    harm,
    health,
    only_in,
    only_time_differs,
)
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.rulings import difference
from phasekeeper.domain.state import UnderWay
from phasekeeper.domain.step import (
    Correction,
    Decided,
    Instruction,
    Step,
    as_far_as_it_fits,
    decide,
    decide_again,
    evolve,
    has_reached,
)
from phasekeeper.domain.turns import Later

_STANDS = "later play stands"  # lifts whatever is in the way, so that nothing is rolled that nobody rolled


def applied(state: AnyState, commands: Iterable[Command], seed: str) -> AnyState:
    return decide(state, Step(NO_ENTRY, Instruction(tuple(commands))), seed).state


class Hindsight:
    """A change counts as far as the first action that it makes more or less harmful, and the rest of that
    attack. So levels count by the first blow that they decide, and an attack by the damage that is given apart."""

    def __init__(self, before: AnyState, play: LaterPlay, retold: Collection[int]) -> None:
        """`retold` are steps that nobody saw on the first ruling's board, and so are told on this one."""
        self.was = self.state = before
        self.versions: dict[int, Step | None] = {}  # the steps that go otherwise; None for one that is not played
        self.attack: int | None = None  # one that was decided again, until play has moved on from it
        self._is_redone = False  # the last attack was decided again, so all that completes it must be
        self._play, self._retold = play, retold
        self._seed = play.seed
        self._undecided: set[int] = set()  # corrections that have yet to decide a blow
        self._put_right: set[int] = set()  # the entries that are corrected
        self.forced: set[int] = set()  # the steps that do harm which they would not now do
        self.unreal: dict[int, Conditions] = {}  # after each step, those that only a first ruling has caused

    def follow(self, steps: Sequence[Step], corrections: dict[int, Correction]) -> None:
        """`corrections` are by the number of their own step, oldest first. Only the last may be refused."""
        replacing = {each.about: number for number, each in corrections.items() if not each.inserts}
        newest = [*corrections][-1]
        for step in steps:
            for number, each in corrections.items():
                if each.inserts and each.about == step.number:
                    self._put(number, None, each.right, firmly=number == newest)
            if step.number in corrections:
                self._undecided.discard(step.number)
            elif number := replacing.get(step.number, 0):
                self._put(number, step, corrections[number].right, firmly=number == newest)
            elif not step.is_correction:
                self._go_on(step)
            self.was = evolve(self.was, step)
            self.unreal[step.number] = only_in(self.was, self.state)

    def still_to_come(self) -> list[UnderWay]:
        """What a corrected entry has set going in one course alone."""
        return [each for each in self._differing() if each.cause in self._put_right]

    def _differing(self) -> list[UnderWay]:
        """What is nobody's attack, such as bleeding, may go otherwise whenever anything else does."""
        ours, theirs = map(RULESETS[self.state.rules].under_way, (self.state, self.was))
        found = [each for each in (*ours, *theirs) if not (each.cause and each in ours and each in theirs)]
        return found if found and self.state != self.was else []

    def finish(self, step: Step) -> None:
        """Have the engine roll what an attack that was decided again still awaits, on this step's dice."""
        attack, self.attack = self.attack, None
        if attack is None or not (rest := awaited(self.state, step, self._seed)):
            return
        self.state = rest.state
        if first := self.versions.get(attack):
            events, rolled = first.events + rest.step.events, first.rolled + rest.step.rolled
            self.versions[attack] = replace(first, events=events, rolled=rolled)
        elif attack in self.versions:  # the entry that gave its dice is dropped, and the engine's are told there
            self.versions[attack] = replace(rest.step, number=EntryNumber(attack))

    def _put(self, correction: int, old: Step | None, right: Step | None, *, firmly: bool) -> None:
        if moves_on := next((each for each in (old, right) if each and (each.is_attack or each.went)), None):
            self.finish(moves_on)
        self._play.note(old, right)
        stood = self._as_it_stands(old) if old else self.state
        again = following(right, self.was, self.state) if right else None
        try:
            new = decide_as_amended(self.state, again, self._seed, "", set()) if again else None
        except Refusal:
            assert right, "a drop is never refused"
            # It may have been given for an attack that now goes otherwise, or is not made.
            if (right.completes and self._is_redone) or self._is_called_off(right):
                if firmly:
                    raise
                new = None
            else:
                if firmly:  # it may rest on play that stands, as much as the entry did
                    decide_as_amended(self.was, right, self._seed, "", set())
                new = Decided(right, self._forced(right, self.state))
        self._undecided.add(correction)
        self._put_right.update(each.number for each in (old, right) if each)
        if old and not right:  # an attack that is dropped is not made, whatever was declared
            makers = {subject(each) for each in old.instruction.commands if each.carries_out}
            self._put_right -= {each.cause for each in self._differing() if each.who[0] in makers}
        self._take(old, new, stood)
        if version := right or old:
            self.versions[version.number] = new.step if new else None

    def _go_on(self, step: Step) -> None:
        if step.is_attack or step.went:
            self.finish(step)
        if self._brings_down(step):
            return
        if (step.routine or (step.went and not self._undecided)) and (passed := self._passed(step)):
            is_spared = any(roll not in passed.step.rolled for roll in step.rolled)
            if is_spared or health(self.state, passed.step) != health(self.was, step):
                self.versions[step.number] = passed.step
            self.state = passed.state
            return
        stood, completes = self._as_it_stands(step), step.completes and self._is_redone
        self._is_redone &= not step.is_attack
        if step.routine or not (completes or self._undecided):
            self._retell(step)
            self.state = stood
            return
        try:
            new = self._play.decide(self.state, Later(step, self.was, 0, step))
            if completes or new.excused.keys().isdisjoint(map(subject, step.events)):
                self._take(step, new, stood)
            else:  # an earlier correction has felled one of the group, and what he did stands
                self.state = stood
        except Refusal:
            if completes:
                self._take(step, None, stood)
            else:
                self._undecided.clear()
                self.state = stood

    def _brings_down(self, step: Step) -> bool:
        """Decide a step again if it deals, in either course, a blow that the change has set going or called off."""
        if not (differing := {who for each in self._differing() for who in each.who}):
            return False
        concerned = {who for each in self.still_to_come() for who in each.who}
        if step.went:
            new = self._passing(step, "")
            if new is None or not any(
                subject(each) in (differing if each.is_blow else concerned if each.carries_out else ())
                for each in (*step.events, *new.step.events)
            ):
                return False
        else:
            parts: tuple[Command | Event, ...] = (*step.instruction.commands, *step.events)
            if concerned.isdisjoint(subject(each) for each in parts if each.carries_out):
                return False
            try:
                new = self._play.decide(self.state, Later(step, self.was, 0, step))
            except Refusal:
                if not self._is_called_off(step):
                    return False
                new = None
        self._take(step, new if new and new.step.events else None, self._as_it_stands(step))
        return True

    def _is_called_off(self, step: Step) -> bool:
        """Whether it carries out what a corrected entry no longer sets going."""
        makers = {subject(each) for each in step.instruction.commands if each.carries_out}
        ours = {each.who[0] for each in RULESETS[self.state.rules].under_way(self.state)}
        return any(each.who[0] in makers - ours for each in self.still_to_come())

    def _retell(self, step: Step) -> None:
        """A cure may now come to more or less, as when it is given to someone who had no wound."""
        is_retold = step.number in self._retold and step.number not in self.forced and not step.went
        if (is_retold or _puts_right(step)) and self.state != self.was:
            with suppress(Refusal):
                again = decide_again(self.state, step, self._seed).step
                if (is_retold and difference(step, again)) or health(self.state, again) != health(self.was, step):
                    self.versions[step.number] = again

    def _take(self, old: Step | None, new: Decided | None, stood: AnyState) -> None:
        self.state = new.state if new else self.state
        if harm(self.state) != harm(stood):
            self._undecided.clear()
        if old and (new is None or difference(old, new.step) or fortunes(self.state) != fortunes(stood)):
            self.versions[old.number] = new.step if new else None
        for step in (old, new.step if new else None):
            if step and (step.is_attack or (step.went and not step.routine) or (step.completes and not self.attack)):
                self.attack, self._is_redone = step.number, True

    def _passed(self, step: Step) -> Decided | None:
        """A `next`, as time would now pass in it. None if more than that would happen."""
        if self.state == self.was:
            return Decided(step, evolve(self.state, step))
        passed = self._passing(step, _STANDS)
        return passed if passed and only_time_differs(self.was, step, self.state, passed.step) else None

    def _passing(self, step: Step, allow: str) -> Decided | None:
        try:
            again = decide_again(self.state, step, self._seed, allow=allow)
        except Refusal:
            return None
        events = tuple(each for each in _no_further(self.state, again) if not isinstance(each, RuleLifted))
        passed = replace(step, events=events, rolled=again.step.rolled)
        return Decided(passed, evolve(self.state, passed))

    def _as_it_stands(self, step: Step) -> AnyState:
        """The state after a step that has the effect that it had."""
        if self.state == self.was:
            return evolve(self.state, step)
        if step.went and (passed := self._passed(step)):
            return passed.state
        edit, would = following(step, self.was, self.state), None
        with suppress(Refusal):
            again = decide_again(self.state, edit, self._seed, allow=_STANDS)
            if (
                edit != step
                or _puts_right(step)
                or [*deeds(self.state, again.step, self.was)] == [*deeds(self.was, step, self.state)]
            ):
                return again.state
            would = health(self.state, again.step)
        if _is_gms_word(step):  # there is nothing left for it to put right
            return self.state
        # The first gauge tells harm from what an action costs.
        if [each for each in would or () if not each[1]] != [each for each in health(self.was, step) if not each[1]]:
            self.forced.add(step.number)
        return self._forced(step, self.was)

    def _forced(self, step: Step, was: AnyState) -> AnyState:
        """Its recorded events, each moving the gauges as far as it did."""
        state, ruleset = self.state, RULESETS[self.state.rules]
        for event in step.events:
            before, was = was, as_far_as_it_fits(was, event, step.number)
            who, moves = subject(event), gauges_moved(before, was)
            if (
                who in state.combatants
                and who in before.combatants
                and ruleset.gauges(state, who) != ruleset.gauges(before, who)
                and follows_from_gauges(state, event)
            ):
                continue
            if not moves or follows_from_gauges(state, event):
                state = as_far_as_it_fits(state, event, step.number)
                continue
            for name, index, by in moves:
                with suppress(Refusal):
                    gauge, then = ruleset.gauges(state, state[name].name)[index], ruleset.gauges(was, name)[index]
                    value = min(gauge.now + by, max(gauge.full, gauge.now, then.now))
                    value = max(value, min(0, then.now)) if gauge.stops_at_0 else value
                    state = applied(state, [SetValue(name, gauge.name, value)], self._seed)
        return state


def awaited(state: AnyState, step: Step, seed: str) -> Decided | None:
    """Whatever the engine would roll before any more play. A `next` that goes nowhere brings it out."""
    here = RULESETS[state.rules].moment(state)
    draft = Step(step.number, Instruction((Next(),)), went=here, origin=step.origin, salt=step.salt)
    decided = decide_again(state, draft, seed)
    return decided if decided.step.events else None


def _no_further(state: AnyState, passed: Decided) -> Iterator[Event]:
    """Where the Phase that a `next` went to is lost, time must not run ahead, or its effects would come twice."""
    step, events = passed.step, iter(passed.step.events)
    if (goal := step.went) is None or RULESETS[state.rules].moment(passed.state) == goal:
        yield from events
        return
    while not has_reached(state, goal) and (event := next(events, None)):
        state = event.evolve(state, step.number)
        yield event
    yield from takewhile(lambda each: subject(each) == goal.who, events)


def _is_gms_word(step: Step) -> bool:
    return all(each.discretion in ("correction", "effect") for each in step.instruction.commands)


def _puts_right(step: Step) -> bool:
    """A cure, a correction or the lifting of an effect comes to as much as there is to put right."""
    is_cure = not step.went and any(each.is_cure for each in step.events)
    return is_cure or _is_gms_word(step)
