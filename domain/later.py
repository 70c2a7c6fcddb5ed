"""Deciding a later step again on an amended course, without putting today's rules on a ruling that is not touched."""

from msgspec.structs import replace

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import DICE_CALLED, DiceChanged
from phasekeeper.domain.errata import RULES_VERSION, newly_refusing
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.rulings import difference
from phasekeeper.domain.step import Decided, Step, decide_again, evolve, keep

LATE = ANY_GAME.rule(
    "LATE",
    "An Abort or an assignment comes before the roll that it bears on. With `late` the GM lets a "
    "forgotten one in ahead of the last attack. That attack keeps its dice and is ruled on afresh.",
    reading="A blow that fell by the clock counts from when it fell, and an unrolled follow-up goes with its attack.",
    firm=True,
)


class LaterPlay:
    """Follows the course that stood, a step at a time, to tell what the change did from what the errata did."""

    def __init__(self, was: AnyState, seed: str, version: int) -> None:
        """`was` is the state before the first later step, and `version` the oldest rules that the fight has known."""
        self.was = was
        self.revised: list[int] = []  # old rulings that the change touched, and today's rules have replaced
        self._seed = seed
        self._version = version

    def skip(self, step: Step) -> None:
        if self._version < RULES_VERSION:
            self.was = evolve(self.was, (step,))

    def decide(self, state: AnyState, step: Step, allow: str = "") -> Decided:
        was = self.was
        self.skip(step)
        new = self._try(state, step, allow, set())
        if self._version < RULES_VERSION and (isinstance(new, Refusal) or new.step != step):
            old = self._try(was, step, "", newly_refusing(self._version))
            if isinstance(old, Refusal) or old.waived or difference(step, old.step):
                new = self._try(state, step, allow, set() if isinstance(old, Refusal) else set(old.waived))
                if _alike(old, new):
                    return keep(state, step)
                self.revised.append(step.number)
        if isinstance(new, Refusal):
            raise new
        return new

    def _try(self, state: AnyState, step: Step, allow: str, waive: set[str]) -> Decided | Refusal:
        try:
            return decide_as_amended(state, step, self._seed, allow, waive)
        except Refusal as refusal:
            return refusal


def _alike(old: Decided | Refusal, new: Decided | Refusal) -> bool:
    if isinstance(old, Decided) and isinstance(new, Decided):
        return difference(old.step, new.step) is None
    return isinstance(old, Refusal) and isinstance(new, Refusal) and old.rule == new.rule


def decide_as_amended(state: AnyState, step: Step, seed: str, allow: str, waive: set[str]) -> Decided:
    """With the GM's permission, the engine rolls in place of a called total whose dice have changed."""
    try:
        decided = decide_again(state, step, seed, allow=allow, waive=waive - set(step.lifted))
        return permitted(decided, *permissions(step, LATE, DICE_CALLED))
    except DiceChanged as changed:
        dice = tuple(roll for roll in step.instruction.dice if roll.purpose != changed.purpose)
        if not allow or dice == step.instruction.dice:
            raise
        without = replace(step, instruction=replace(step.instruction, dice=dice))
        decided = decide_as_amended(state, without, seed, allow, waive)
        return permitted(decided, RuleLifted(DICE_CALLED, changed.message, allow))


def permissions(step: Step, *rules: str) -> list[RuleLifted]:
    """Those that an amendment gave. No command records them, so deciding again would lose them."""
    return [event for event in step.events if isinstance(event, RuleLifted) and event.rule in rules]


def permitted(decided: Decided, *given: RuleLifted) -> Decided:
    return replace(decided, step=replace(decided.step, events=(*given, *decided.step.events))) if given else decided
