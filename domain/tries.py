"""Counting the engine's rolls that were given up, so that a roll which is bought with an undo or a repeat says so."""

from collections.abc import Collection

from msgspec import Struct

from phasekeeper.domain.dice import already_thrown
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command
from phasekeeper.domain.step import Step

Rolled = tuple[str, int]  # somebody's action at some time, and the entry in which the engine rolled for it


class Tries(Struct, frozen=True, forbid_unknown_fields=True):
    given_up: dict[str, tuple[int, ...]] = {}  # for an action, the entries whose roll no longer stands
    counts: dict[int, int] = {}  # for an entry that came after such, which try it is

    def of(self, number: int) -> int:
        return self.counts.get(number, 1)

    def exchanging(self, old: Collection[Rolled], new: Collection[Rolled]) -> "Tries":
        """When the `new` rolls stand in place of the `old`."""
        if not (old or new):
            return self
        given_up = self.given_up.copy()
        for action, number in (*old, *new):
            numbers = {*given_up.get(action, ()), number} - {each for done, each in new if done == action}
            given_up[action] = tuple(sorted(numbers))
        for action in {action for action, _ in (*old, *new) if not given_up[action]}:
            del given_up[action]
        return Tries(given_up, self.counts)

    def playing(self, step: Step, before: AnyState, number: int) -> "Tries":
        """`number` is the entry that has the step's dice for the first time."""
        if (attack := _plain_attack(step, before)) and attack not in self.given_up:
            return self
        actions, attempts = _actions(step, before)
        tries, given_up = self, self.given_up
        if not given_up.keys().isdisjoint(actions + attempts):
            earlier = {entry for each in actions for entry in given_up.get(each, ())}
            earlier |= {entry for each in attempts for entry in given_up.get(each, ())} - {step.number}
            tries = Tries(given_up, self.counts | {number: len(earlier) + 1})
        elif attempts and any(each.replaces(before) for each in step.instruction.commands):
            tries = Tries(given_up, self.counts | {number: 2})
        return tries._attempted(step, attempts) if attempts else tries

    def after_refusals(self, number: int, refused: int) -> "Tries":
        return Tries(self.given_up, self.counts | {number: self.of(number) + refused})

    def attempting(self, step: Step, before: AnyState) -> "Tries":
        return self._attempted(step, _actions(step, before)[1])

    def _attempted(self, step: Step, attempts: list[str]) -> "Tries":
        """A roll that needs no undo to be made again counts against the next one, whether or not it stands."""
        return self.exchanging([(each, step.number) for each in attempts if step.rolled], ())


def rolls_anew(old: Step | None, new: Step) -> bool:
    """Whether the engine has thrown dice in a step that it had not thrown there."""
    thrown = already_thrown(new.rolled, old.rolled if old else ())
    return any(len(roll.faces) > thrown[roll.purpose] for roll in new.rolled)


def action_of(command: Command) -> str:
    return "attack" if command.is_attack or command.completes else str(command.__struct_config__.tag)


def rolls_in(step: Step, before: AnyState) -> list[Rolled]:
    return [(action, step.number) for action in _actions(step, before)[0]] if step.rolled else []


def _plain_attack(step: Step, before: AnyState) -> str:
    """Its one action, if it is no more than somebody's attack. Most rolls are, and this is quicker than `_actions`."""
    commands = step.instruction.commands
    if len(commands) != 1 or not commands[0].is_attack or _has_more(step):
        return ""
    who = commands[0].maker(before)
    return f"{before.turn_of(who)} attack {who}"


def _has_more(attack: Step) -> bool:
    """What is rolled in an attack is part of it, unless it was under way already or a permission has let it in."""
    for event in attack.events:
        if event.carries_out:
            return True
    return bool(attack.lifted)


def _actions(step: Step, before: AnyState) -> tuple[list[str], list[str]]:
    """All that a step rolls for, and more narrowly what it attempts.

    A roll that can come with more than one command, as a Breakout Roll does, goes by its event too.
    """
    actions, attempts = [], []
    commands = step.instruction.commands if step.rolled or step.instruction.dice else ()
    for command in commands:
        who = command.maker(before)
        action = action_of(command)
        actions.append(f"{before.turn_of(who)} {action} {who}")
        if action != "attack":
            if command.carries_out:  # it can wait for another Phase
                under_way = RULESETS[before.rules].under_way(before)
                actions += [f"entry {each.cause}" for each in under_way if each.who[0] == who and each.cause]
            elif who and not command.discretion and command.attempt is not None:
                attempts.append(f"{actions[-1]}: {command.attempt}")
    if commands and commands[0].is_attack and not _has_more(step):
        return actions, attempts
    for event in step.events:
        if (event.rolled_for or event.is_blow) and (who := event.maker(before)):
            actions.append(f"{before.turn_of(who)} {event.rolled_for or event.__struct_config__.tag} {who}")
    return actions, attempts
