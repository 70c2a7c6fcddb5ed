"""The fight with one entry changed and later ones decided again: `late`, `whatif` and `amend`."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.change import amendable, changed_step
from phasekeeper.domain.correction import (
    AMEND_ONLY,
    NeverHappened,
    Swayed,
    as_it_stands,
    corrected,
    correction_in,
    make_good,
)
from phasekeeper.domain.dice import DiceChanged
from phasekeeper.domain.entries import Change
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.later import LaterPlay
from phasekeeper.domain.messages import subject
from phasekeeper.domain.outcomes import fortunes, goes_otherwise, harms_otherwise, only_in, only_time_differs
from phasekeeper.domain.play import Past, state_at, steps
from phasekeeper.domain.rulebook import ANY_GAME, BadInput, Refusal
from phasekeeper.domain.step import Correction, Decided, Instruction, Step, after_step, evolve, keep
from phasekeeper.domain.timeline import Fight, standing
from phasekeeper.domain.tries import rolls_anew
from phasekeeper.domain.turns import Later, Turns

AMEND_STOPPED = ANY_GAME.rule(
    "AMEND-STOPPED",
    "An amendment decides later play again, and is refused if some of it has become illegal. The GM "
    "can drop that entry, allow it, or correct only the first entry's effects.",
    reading="If the order of play changes, everyone's commands go with him. Dice stay with whoever threw them, and "
    "with the target that they were thrown against.",
    firm=True,
)


class Stop(Struct, frozen=True):
    """A later step that can no longer be played."""

    entry: int
    rule: str
    message: str
    allowable: bool  # `allowing` would let it through
    others: tuple[int, ...] = ()  # those that would stop the re-run in turn, if each were dropped
    rolls: tuple[int, ...] = ()  # the entries in which the engine would then throw new dice


class Rerun(Struct, frozen=True, kw_only=True):
    """Two courses, from where they part to where they meet again or, if it is stopped, as far as play got."""

    base: int  # the last step that they share
    before: AnyState
    old: tuple[Step, ...]
    new: tuple[Step, ...]
    resumes: int = 0  # the step from which they are the same again
    stopped: Stop | None = None
    corrected: Step | None = None
    revised: tuple[int, ...] = ()  # old rulings that today's rules have replaced

    @property
    def changed_steps(self) -> tuple[Step, ...]:
        stood = {step.number: step for step in self.old}
        return tuple(step for step in self.new if step != stood.get(step.number))


def rerun(past: Past, fight: Fight, change: Change) -> Rerun:
    """Raises if the changed step itself is refused; a later refusal is reported as `stopped`."""
    if change.only and (change.dropping or change.allowing):
        raise BadInput("With `only`, later play stands as it is. Leave out `dropping` and `allowing`.")
    if attack := _corrected_attack(past, fight, change):
        return _rest_corrected(past, fight, change, attack)
    again = _Again(past, fight, change)
    if not change.only:
        return again.run()
    right = again.first.step if again.first else None
    course = again.run()
    return replace(_corrected_now(past, fight, change, right) if course.stopped else course, corrected=right)


class _Again:
    def __init__(self, past: Past, fight: Fight, change: Change) -> None:
        self._past, self._fight, self._change = past, fight, change
        self._place = amendable(past, fight, change.about)
        self._shared = fight.course.before(change.about)
        self._before = self._place.state_before(past)
        self.first = changed_step(past, fight, change, self._place, self._before)
        self._inserts = change.how in ("insert", "late")
        self._play = self._later_play()
        self._state = self.first.state if self.first else self._before
        self._new = [(self._before, self.first.step)] if self.first else []  # each with the state before it
        self._gone = set() if self._inserts else {change.about}  # entries whose corrections go with them
        self._gone.update(change.dropping)
        self._completing = True  # nothing has come after the change but the rest of its attack
        self._swayed = Swayed(blows={step.number for _, step in self._new if not step.went})

    def run(self) -> Rerun:
        """Play is tried beyond the first refusal, to name all that would fail."""
        change, wanted = self._change, self._must_be_reached()
        stood = steps(self._past, self._fight.course.after(self._shared))
        replaced = [] if self._inserts else [next(stood)]
        self._play.note(next(iter(replaced), None), self.first.step if self.first else None)
        turns = Turns(reduce(evolve, replaced, self._before), stood)
        taken: dict[int, Step] = {}
        stops: list[Stop] = []
        reached, furthest, resumes = None, -1, 0
        while later := turns.take(self._state):
            in_order = later.index == len(taken) == furthest + 1 and later.step == later.stood
            if in_order and not wanted and self._state == later.was:
                resumes = later.stood.number
                break
            wanted.discard(later.stood.number)
            try:
                self._decide(later)
            except Refusal as refusal:
                if isinstance(refusal, NeverHappened) and not change.only:
                    raise
                self._note_swayed(later, None)
                allowable = refusal.liftable or isinstance(refusal, DiceChanged)
                stops.append(
                    Stop(later.stood.number, refusal.rule, refusal.message + self._overtaken(later), allowable)
                )
                reached = reached or (furthest, len(self._new))
                if change.only:
                    break
            taken[later.index], furthest = later.stood, max(furthest, later.index)
        # If turns have changed places, the old course runs on to the last of its steps that was reached.
        last, count = reached or (furthest, len(self._new))
        old = islice(steps(self._past, self._fight.course.after(self._shared)), len(replaced) + last + 1)
        new = tuple(step for _, step in self._new[:count])
        return Rerun(
            base=self._shared.last,
            before=self._before,
            old=tuple(old),
            new=new,
            resumes=0 if stops else resumes,
            stopped=self._stop(stops, [*replaced, *taken.values()]),
            revised=tuple(step.number for step in new if step.number in self._play.revised),
        )

    def _overtaken(self, later: Later) -> str:
        """Advice for when the change puts somebody first who, in the play that stands, has yet to act."""
        ruleset = RULESETS[self._state.rules]
        was, now, today = (ruleset.moment(each) for each in (later.was, self._state, self._fight.state))
        if was.time == now.time == today.time and now.who and was.who in ruleset.waiting(self._state):
            return f" To keep it, play on until {now.who} has acted too, and amend then."
        return ""

    def _stop(self, stops: Sequence[Stop], stood: Iterable[Step]) -> Stop | None:
        if not stops:
            return None
        old = {step.number: step for step in stood}
        rolls = tuple(step.number for _, step in self._new if rolls_anew(old.get(step.number), step))
        return replace(stops[0], others=tuple(each.entry for each in stops[1:]), rolls=rolls)

    def _must_be_reached(self) -> set[int]:
        """The steps that must be decided again even if the two courses have met before them."""
        change = self._change
        named = {*change.dropping, *change.allowing}
        if not (named or self._fight.play.corrections):
            return named
        later = {number for number, _ in self._fight.course.after(self._shared)}
        later -= set() if self._inserts else {change.about}
        if strays := sorted(named - later):
            raise BadInput(f"Entry {strays[0]} is not among the play after the change. Name a later entry that stands.")
        return named | (later & set(self._fight.play.corrections))

    def _decide(self, later: Later) -> None:
        change, stood, state = self._change, later.stood, self._state
        correction = correction_in(self._past, stood)
        if stood.number in change.dropping or (correction and self._is_gone(correction)):
            return
        if correction:
            decided = self._correct_again(later)
        else:
            _require_its_turn(later, state)
            decided = self._play.decide(state, self._with_late_dice(later), change.allowing.get(stood.number, ""))
            self._require_the_whole_group(later, decided)
            self._note_swayed(later, decided.step)
            is_named = stood.number == change.about and stood.is_attack  # what was put in before it is meant for it
            self._completing &= is_named or not (stood.is_attack or stood.went)
            if change.only and not (is_named or (self._completing and stood.completes)):
                decided = _standing(later.was, state, stood, decided)
        # What was noted to keep its dice in place is not worth storing if they have stayed there.
        same = replace(decided.step, against=stood.against, clock_salt=stood.clock_salt) == stood
        self._new.append((state, stood if same else decided.step))
        self._state = decided.state

    def _note_swayed(self, later: Later, step: Step | None) -> None:
        """`step` is None if it is now refused, which anyone's new condition may be behind."""
        if not self._fight.play.corrections:
            return
        if caused := only_in(self._state, later.was):
            names = goes_otherwise(later.was, later.stood, self._state, step) if step else self._state.combatants
            last = self._new[-1][1].number if self._new else self._shared.last
            self._swayed.conditions.append((last, {each for each in caused if each[0] in names}))
        if step and not step.went and harms_otherwise(later.was, later.stood, self._state, step):
            self._swayed.blows.add(step.number)

    def _require_the_whole_group(self, later: Later, decided: Decided) -> None:
        """A member whose turn has moved would be left out, and his action and dice lost."""
        state, ruleset = self._state, RULESETS[self._state.rules]
        for who, refusal in decided.excused.items():
            if who not in map(subject, later.stood.events):
                continue
            is_hurt = ruleset.gauges(state, who)[0].now < ruleset.gauges(later.was, who)[0].now
            if refusal.rule == ruleset.turn_rule and not (is_hurt or ruleset.is_down(state, who)):
                raise refusal
            turn = state.turn_of(who)
            others = (
                step
                for before, step in self._new
                if before.turn_of(who) == turn and who not in map(subject, step.instruction.commands)
            )
            if any(x.rolled_for == "attack" and x.maker(state) == who for step in others for x in step.events):
                raise Refusal(AMEND_STOPPED, f"{who}'s attack now comes before those of the rest of his group.")

    def _is_gone(self, correction: Correction) -> bool:
        """What `only` once made good for an entry that is now replaced would count twice."""
        if correction.inserts and self._change.how == "replace" and correction.about == self._change.about:
            return False
        return correction.about in self._gone

    def _with_late_dice(self, later: Later) -> Later:
        """Dice typed with a late Block are for the attack that it meets."""
        if not (self.first and self._change.how == "late" and later.index == 0):
            return later
        spare = tuple(roll for roll in self.first.step.instruction.dice if roll.spare)
        instruction = replace(later.step.instruction, dice=later.step.instruction.dice + spare)
        return replace(later, step=replace(later.step, instruction=instruction))

    def _correct_again(self, later: Later) -> Decided:
        past, fight = self._past, self._fight
        states: dict[int, AnyState] = {step.number: state for state, step in self._new}
        old_before = partial(_state_before, past, fight)

        def before(number: int) -> AnyState:
            return states.get(number) or old_before(number)

        earlier = chain((step for _, step in reversed(self._new)), steps(past, reversed(self._shared)))
        new = make_good(past, later.stood, self._state, earlier, before, self._later_play(), self._swayed)
        if later.stood.corrects is None:
            # Version 1 worked it out in another way, and it keeps its figures unless the change bears on them.
            earlier_then = steps(past, reversed(fight.course.before(later.stood.number)))
            old = make_good(past, later.stood, later.was, earlier_then, old_before, self._later_play())
            if old.step == new.step:
                return keep(self._state, later.stood)
            self._play.revised.append(later.stood.number)
        return new

    def _later_play(self) -> LaterPlay:
        return LaterPlay(self._fight.seed, self._past.entry(1).rules_version)


def _require_its_turn(later: Later, state: AnyState) -> None:
    """If he has lost a turn and is up again at once, the rules would let what he did in it use up the next."""
    ruleset = RULESETS[state.rules]
    was, now = ruleset.moment(later.was), ruleset.moment(state)
    if not (who := now.who) or who != was.who or now.time <= was.time or later.stood.went:
        return
    is_his = any(subject(each) == who and not each.discretion for each in later.stood.instruction.commands)
    if is_his and state.turn_of(who) != later.was.turn_of(who):
        raise Refusal(AMEND_STOPPED, f"{who} has now lost the chance to act in which it was played.")


def _standing(was: AnyState, state: AnyState, stood: Step, decided: Decided) -> Decided:
    """With `only`, time passes as it now would, and all else must have the effect that it had.

    It is told with its new sums while the change has harmed nobody, or it would cite levels that are gone.
    """
    if only_time_differs(was, stood, state, decided.step) and not rolls_anew(stood, decided.step):
        return decided
    if (kept := keep(state, stood)).state == decided.state:
        return decided if fortunes(state) == fortunes(was) and not rolls_anew(stood, decided.step) else kept
    if not (goes_otherwise(was, stood, state, decided.step) or rolls_anew(stood, decided.step)):
        lasting, names = RULESETS[state.rules].lasting, decided.state.combatants
        if fortunes(kept.state) == fortunes(decided.state) and all(
            lasting(kept.state, who) == lasting(decided.state, who) for who in names
        ):
            return decided  # only its sums differ, and a hit that awaits its damage keeps them
    raise Refusal(AMEND_ONLY, f"Entry {stood.number} would go otherwise.")


def _state_before(past: Past, fight: Fight, number: int) -> AnyState:
    return state_at(past, fight.play, fight.course.before(number))


def _corrected_attack(past: Past, fight: Fight, change: Change) -> int:
    """The attack that the changed entry completes, if `only` has put it right."""
    if not (fight.play.corrections and change.how in ("replace", "drop")):
        return 0
    if not amendable(past, fight, change.about).step.completes:
        return 0
    earlier = steps(past, reversed(fight.course.before(change.about)))
    attack = next((step.number for step in earlier if step.is_attack or (step.went and not step.routine)), 0)
    return attack if attack in corrected(past, fight.play) else 0


def _rest_corrected(past: Past, fight: Fight, change: Change, attack: int) -> Rerun:
    """Later play rests on the attack as it was first ruled, so it cannot be played again from the middle of it."""
    whose = f"Entry {change.about} belongs to the attack in entry {attack}, which `only` has corrected."
    if (place := as_it_stands(past, fight.play, change.about)) is None:
        raise Refusal(AMEND_ONLY, f"{whose} It is no longer played. Amend entry {attack} again, with its dice.")
    if not change.only:
        raise Refusal(AMEND_ONLY, f"{whose} Add `only` here too.")
    first = changed_step(past, fight, change, place, place.state_before(past))
    right = first.step if first else None
    return replace(_corrected_now(past, fight, change, right), corrected=right)


def _corrected_now(past: Past, fight: Fight, change: Change, right: Step | None) -> Rerun:
    place = amendable(past, fight, change.about)
    salt, before = place.step.salt, place.state_before(past)
    replaced = place.step if change.how in ("replace", "drop") else None
    if any(_reshapes(before, step) for step in (replaced, right) if step):
        advice = "Leave `only` out, or make the change now."
        raise Refusal(AMEND_ONLY, f"Later play rests on who was in the fight, and on its options and cards. {advice}")
    origin = f"{change.about}/corrected"
    draft = Step(fight.next_entry, Instruction(()), origin=origin, salt=salt, corrects=Correction(change.about, right))
    play = LaterPlay(fight.seed, past.entry(1).rules_version)
    step = make_good(past, draft, fight.state, standing(past, fight), partial(_state_before, past, fight), play).step
    return Rerun(base=fight.course.last, before=fight.state, old=(), new=(step,))


def _reshapes(before: AnyState, step: Step) -> bool:
    """Whether it changes the fight itself, and not just what somebody in it has."""
    after = after_step(before, step)
    is_card = any(each.discretion == "cast" and not subject(each) for each in step.instruction.commands)
    return is_card or (before.combatants.keys(), before.options) != (after.combatants.keys(), after.options)
