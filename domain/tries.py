"""Counting the engine's rolls that were given up, so that a roll which is bought with an undo says so."""

from collections.abc import Collection

from msgspec import Struct

from phasekeeper.domain.dice import already_thrown
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import subject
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
        for action in {action for action, _ in (*old, *new) if not given_up[action]}:
            del given_up[action]
        return Tries(given_up, self.counts)

    def playing(self, step: Step, before: AnyState, number: int) -> "Tries":
        """`number` is the entry that has the step's dice for the first time."""
        tries, given_up = self, self.given_up
        if given_up and not given_up.keys().isdisjoint(actions := _actions(step, before)):
            count = max(len(given_up.get(action, ())) for action in actions)
            tries = Tries(given_up, self.counts | {number: count + 1})
        for command in step.instruction.commands:
            if command.overrides:  # its roll takes the place of the last one with no undo
                return tries.exchanging(rolls_in(step, before), ())
        return tries


def rolls_anew(old: Step | None, new: Step) -> bool:
    """Whether the engine has thrown dice in a step that it had not thrown there."""
    thrown = already_thrown(new.rolled, old.rolled if old else ())
    return any(len(roll.faces) > thrown[roll.purpose] for roll in new.rolled)


def rolls_in(step: Step, before: AnyState) -> list[Rolled]:
    return [(action, step.number) for action in _actions(step, before)] if step.rolled else []


def _actions(step: Step, before: AnyState) -> list[str]:
    """A roll that can come with more than one command, as a Breakout Roll does, goes by its event too."""
    actions, turn_of = [], RULESETS[before.rules].turn_of
    if step.rolled or step.instruction.dice:
        for command in step.instruction.commands:
            who = command.maker(before)
            action = "attack" if command.is_attack or command.completes else command.__struct_config__.tag
            actions.append(f"{turn_of(before, who)} {action} {who}")
    for event in step.events:
        if event.is_blow or hasattr(event, "roll"):
            who = subject(event)
            actions.append(f"{turn_of(before, who)} {event.__struct_config__.tag} {who}")
        elif step.rolled and (action := "attack" if getattr(event, "awaited", False) else event.rolled_for):
            who = subject(event)
            if action == "initiative" and who in before.combatants:  # one roll serves his whole group
                who = before[who].sheet.group or who
            actions.append(f"{turn_of(before, who)} {action} {who}")
    return actions
