"""Counting the engine's rolls that were struck out, so that a roll which is bought with an undo says so."""

from collections.abc import Iterator

from msgspec import Struct

from phasekeeper.domain.course import Course
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.step import Step


class Tries(Struct, frozen=True, forbid_unknown_fields=True):
    rolled: dict[str, tuple[int, ...]] = {}  # for somebody's action at some time, entries whose roll was given up
    counts: dict[int, int] = {}  # for an entry that came after such, which try it is

    def of(self, number: int) -> int:
        return self.counts.get(number, 1)

    def striking(self, step: Step, before: AnyState) -> "Tries":
        if not step.rolled:
            return self
        known = self.rolled
        more = {key: tuple(sorted({*known.get(key, ()), step.number})) for key in _actions(step, before)}
        return Tries(known | more, self.counts)

    def playing(self, step: Step, before: AnyState, course: Course) -> "Tries":
        """`course` is the play that stands."""
        if not (step.rolled or step.instruction.dice):
            return self
        # Such a roll takes the place of the last one with no undo.
        overrides = any(command.overrides for command in step.instruction.commands)
        if not (self.rolled or overrides):
            return self
        earlier = (self.rolled.get(key, ()) for key in _actions(step, before))
        count = max((sum(overrides or n not in course for n in each) for each in earlier if each), default=0)
        tries = Tries(self.rolled, self.counts | {step.number: count + 1}) if count else self
        return tries.striking(step, before) if overrides else tries


def _actions(step: Step, before: AnyState) -> Iterator[str]:
    ruleset = RULESETS[before.rules]
    for command in step.instruction.commands:
        who = command.maker(before)
        action = "attack" if command.is_attack or command.completes else command.__struct_config__.tag
        yield f"{ruleset.turn_of(before, who)} {action} {who}"
