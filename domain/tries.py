"""Counting the engine's rolls that were given up, so that a roll which is bought with an undo says so."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.step import Step

Rolled = tuple[str, int]  # somebody's action at some time, and the entry in which the engine rolled for it


class Tries(Struct, frozen=True, forbid_unknown_fields=True):
    given_up: dict[str, tuple[int, ...]] = {}  # for an action, the entries whose roll no longer stands
    counts: dict[int, int] = {}  # for an entry that came after such, which try it is

    def of(self, number: int) -> int:
        return self.counts.get(number, 1)

    def exchanging(self, old: Collection[Rolled], new: Collection[Rolled]) -> "Tries":
        """When the `new` rolls stand in place of the `old`."""
        given_up = dict(self.given_up)
        for action, number in (*old, *new):
            numbers = {*given_up.get(action, ()), number} - {each for done, each in new if done == action}
            given_up[action] = tuple(sorted(numbers))
        return Tries({action: numbers for action, numbers in given_up.items() if numbers}, self.counts)

    def playing(self, step: Step, before: AnyState, number: int) -> "Tries":
        """`number` is the entry that has the step's dice for the first time."""
        if not (step.rolled or step.instruction.dice):
            return self
        # Such a roll takes the place of the last one with no undo.
        overrides = any(command.overrides for command in step.instruction.commands)
        if not (self.given_up or overrides):
            return self
        count = max((len(self.given_up.get(action, ())) for action in _actions(step, before)), default=0)
        tries = Tries(self.given_up, self.counts | {number: count + 1}) if count else self
        return tries.exchanging(rolls_in(step, before), ()) if overrides else tries


def rolls_in(step: Step, before: AnyState) -> list[Rolled]:
    return [(action, step.number) for action in _actions(step, before)] if step.rolled else []


def _actions(step: Step, before: AnyState) -> Iterator[str]:
    ruleset = RULESETS[before.rules]
    for command in step.instruction.commands:
        who = command.maker(before)
        action = "attack" if command.is_attack or command.completes else command.__struct_config__.tag
        yield f"{ruleset.turn_of(before, who)} {action} {who}"
