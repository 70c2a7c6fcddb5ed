"""Whom the GM's word left better or worse off, whoever it was that acted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Command, subject
from phasekeeper.domain.step import Step, after_step
from phasekeeper.projections.effects import Effect, effects, sheet_changes

Gains = Mapping[str, int]  # by combatant: above 0 if he is better off, below if worse

_DEFENDERS = ("dcv", "block", "level")  # what an attack's modifier can be on that counts for its target
_MAP = ("range", "velocity", "distances", "bounce", "bystanders")
_FIGURE = re.compile(r"-?\d+")


def modifiers_in(command: Command) -> Iterator[int]:
    """The GM's modifiers, each as it bears on the roll."""
    for part in _parts(command):
        for each in getattr(part, "modifiers", ()):
            is_against = getattr(each, "on", "") in _DEFENDERS or getattr(part, "unlucky", False)
            yield -each.value if is_against else each.value
        yield from getattr(part, "judged", ())


def rests_on_map(command: Command) -> bool:
    return any(getattr(part, name, None) for part in _parts(command) for name in _MAP) or hasattr(command, "inside")


def _parts(command: Command) -> tuple[object, ...]:
    """With the details of its attack, or the actions that it declares."""
    return command, getattr(command, "how", None), *getattr(command, "actions", ())


def by_roll(step: Step) -> Gains:
    """A modifier goes by which way it bears on the roll, and a permission is for whoever got it."""
    is_allowed = any(isinstance(event, RuleLifted) for event in step.events)
    return {subject(each): sum(modifiers_in(each)) or is_allowed for each in step.instruction.commands}


def by_word(step: Step, before: AnyState) -> Gains:
    given = (each for each in step.instruction.commands if each.discretion == "effect")
    return between(before, after_step(before, step)) or {subject(each): getattr(each, "value", 0) for each in given}


def between(before: AnyState, after: AnyState) -> Gains:
    """By the gravest thing that differs, so that a blow counts and the END that it cost does not."""
    ruleset = RULESETS[after.rules]
    both = [who for who, each in after.combatants.items() if before.combatants.get(who, each) is not each]

    def measures() -> Iterator[Gains]:
        yield {who: 1 if who in after.combatants else -1 for who in before.combatants.keys() ^ after.combatants.keys()}
        yield {who: ruleset.is_down(before, who) - ruleset.is_down(after, who) for who in both}
        yield {who: ruleset.gauges(after, who)[0].now - ruleset.gauges(before, who)[0].now for who in both}
        yield _totals(effects(before, after))
        yield _totals(sheet_changes(before, after))

    return next(filter(None, ({who: by for who, by in each.items() if by} for each in measures())), {})


def _totals(changes: Iterable[Effect]) -> Gains:
    totals: Counter[str] = Counter()
    for each in changes:
        if (old := _FIGURE.match(each.before)) and (new := _FIGURE.match(each.after)):
            totals[each.who] += int(new[0]) - int(old[0])
    return totals
