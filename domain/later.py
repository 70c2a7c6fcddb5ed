"""Deciding a step again on an amended course: on its own dice, and by today's rules only if the change touches it."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from phasekeeper.domain.common import SetValue
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import DICE_CALLED, DiceChanged
from phasekeeper.domain.errata import RULES_VERSION
from phasekeeper.domain.games import RULESETS, AnyState, errata_since
from phasekeeper.domain.messages import subject
from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.rulings import difference
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Decided, Instruction, Step, after_step, decide, decide_again, keep
from phasekeeper.domain.turns import Later

LATE = ANY_GAME.rule(
    "LATE",
    "An Abort, an assignment or a modifier comes before the roll that it bears on. With `late` the GM lets a "
    "forgotten one in ahead of the last attack. That attack keeps its dice and is ruled on afresh.",
    reading="A blow that fell by the clock counts from when it fell, and an unrolled follow-up goes with its attack.",
    firm=True,
)


_ANY_DICE = "only to compare the two courses"


class LaterPlay:
    """Compares the two courses a step at a time, to tell what the change did from what the errata did."""

    def __init__(self, seed: str, version: int) -> None:
        """`version` is that of the oldest rules that the fight has known."""
        self.revised: list[int] = []  # old rulings that the change touched, and today's rules have replaced
        self.seed = seed
        self._version = version
        self._heirs: Mapping[str, str] = {}  # in the last attack, who has taken whose place as a target
        self._turned: Mapping[str, str] = {}  # whom all of a group who attacked someone now attack instead
        self._several = False  # it has or had several targets

    def note(self, old: Step | None, new: Step | None) -> None:
        """Take in a step that is now past: dice that are given after an attack follow its targets."""
        if any(step and (step.is_attack or aimed_at(step)) for step in (old, new)):
            were, are = aimed_at(old), aimed_at(new)
            self._heirs, self._several = heirs(were, are), max(len(were), len(are)) > 1
            pairs = {pair for aims in members_aims(old, new).values() for pair in zip(*aims, strict=False)}
            self._turned = {was: now for was, now in pairs if [first for first, _ in pairs].count(was) == 1}

    def decide(self, state: AnyState, later: Later, allow: str = "") -> Decided:
        step, stood = later.step, later.stood
        self.note(stood, step)
        step = following(step, later.was, state)
        new = self._try(state, step, allow, set(), later.stops)
        if isinstance(new, Decided) and new.step == later.step:
            return new
        is_old = self._version < RULES_VERSION
        if is_old or self._several:
            newly_refusing = {each.rule for each in errata_since(self._version, state.rules) if each.refuses}
            old = self._try(later.was, stood, "", newly_refusing, ())
            waived = set() if isinstance(old, Refusal) else set(old.waived)
            if self._several and isinstance(old, Decided) and (aimed_at(step) or step.completes):
                against = stood.against or old.against
                turned = {name: self._turned[who] for name, who in against.items() if who in self._turned}
                step = replace(step, against=inherited(against, self._heirs) | turned)
            if waived or step != later.step:
                new = self._try(state, step, allow, waived, later.stops)
            if is_old and (isinstance(old, Refusal) or old.waived or difference(stood, old.step)):
                if isinstance(old, DiceChanged) and isinstance(new, DiceChanged):
                    old, fresh = (self._try(at, stood, _ANY_DICE, waived, ()) for at in (later.was, state))
                else:
                    fresh = new
                if _alike(old, fresh) and _toll(later.was, stood, self.seed) == _toll(state, stood, self.seed):
                    return keep(state, stood)
                self.revised.append(step.number)
        if isinstance(new, Refusal):
            raise new
        return new

    def _try(
        self, state: AnyState, step: Step, allow: str, waive: set[str], stops: Collection[Moment]
    ) -> Decided | Refusal:
        try:
            return decide_as_amended(state, step, self.seed, allow, waive, stops)
        except Refusal as refusal:
            return refusal


def following(step: Step, was: AnyState, now: AnyState) -> Step:
    commands = tuple(command.following(was, now) for command in step.instruction.commands)
    if commands == step.instruction.commands:
        return step
    return replace(step, instruction=replace(step.instruction, commands=commands))


def aimed_at(step: Step | None) -> list[str]:
    return list(dict.fromkeys(who for command in step.instruction.commands for who in command.aimed_at)) if step else []


def members_aims(old: Step | None, new: Step | None) -> dict[str, tuple[Collection[str], Collection[str]]]:
    """If either step is a group's, the old and new targets of everyone who acts in both."""
    were, are = ({subject(c): c.aimed_at for c in step.instruction.commands} if step else {} for step in (old, new))
    return {who: (were[who], are[who]) for who in were if who in are} if max(len(were), len(are)) > 1 else {}


def heirs(were: Collection[str], are: Collection[str]) -> dict[str, str]:
    """A new target has the dice of the one whose place he takes."""
    return dict(zip((who for who in were if who not in are), (who for who in are if who not in were), strict=False))


def inherited(against: Mapping[str, str], heirs: Mapping[str, str]) -> dict[str, str]:
    """One who comes back as a target has his own dice again, and nobody else's."""
    return {name: who if heirs.get(who) in (None, *against.values()) else heirs[who] for name, who in against.items()}


def _alike(old: Decided | Refusal, new: Decided | Refusal) -> bool:
    if isinstance(old, Decided) and isinstance(new, Decided):
        return difference(old.step, new.step) is None
    return isinstance(old, Refusal) and isinstance(new, Refusal) and old.rule == new.rule


def _toll(state: AnyState, step: Step, seed: str) -> object:
    """The sheets of those whom a recorded step hurts, and who falls of it. Today's lesser blow might not show that."""
    ruleset, after = RULESETS[state.rules], after_step(state, step)
    toll = {}
    for who in state.combatants.keys() & after.combatants.keys():
        gauges = {each.name: each.now for each in ruleset.gauges(after, who)}
        if list(ruleset.gauges(state, who)) != list(ruleset.gauges(after, who)):
            setting = Instruction(tuple(SetValue(who, name, value) for name, value in gauges.items()))
            conditions = decide(state, Step(step.number, setting), seed).state[who].conditions
            sheet = [ruleset.value(state, who, field) for field in ruleset.fields if field not in gauges]
            toll[who] = conditions.keys() ^ state[who].conditions.keys(), sheet
    return toll


def decide_as_amended(
    state: AnyState, step: Step, seed: str, allow: str, waive: set[str], stops: Collection[Moment] = ()
) -> Decided:
    """With the GM's permission, the engine rolls in place of a called total whose dice have changed."""
    try:
        decided = decide_again(state, step, seed, allow=allow, waive=waive - set(step.lifted), stops=stops)
        return permitted(decided, *permissions(step, LATE, DICE_CALLED))
    except DiceChanged as changed:
        dice = tuple(roll for roll in step.instruction.dice if roll.purpose != changed.purpose)
        if not allow or dice == step.instruction.dice:
            raise
        without = replace(step, instruction=replace(step.instruction, dice=dice))
        decided = decide_as_amended(state, without, seed, allow, waive, stops)
        return permitted(decided, RuleLifted(DICE_CALLED, changed.message, allow))


def permissions(step: Step, *rules: str) -> list[RuleLifted]:
    """Those that an amendment gave. No command records them, so deciding again would lose them."""
    return [event for event in step.events if isinstance(event, RuleLifted) and event.rule in rules]


def permitted(decided: Decided, *given: RuleLifted) -> Decided:
    return replace(decided, step=replace(decided.step, events=(*given, *decided.step.events))) if given else decided
