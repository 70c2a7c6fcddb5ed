"""A state that holds only what the players know: the party as it is, a blank for each foe, and nobody hidden.

A seat's commands are read and tried on it, so no name that is offered, no figure and no refusal can rest on a secret.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.projections.players.known import hero, novus
from phasekeeper.projections.players.sight import Sight

_AS_KNOWN: dict[str, Callable[[Any, Sight], AnyState]] = {
    "hero5": hero.as_known,
    "hero6": hero.as_known,
    "novus": novus.as_known,
}


def as_known(sight: Sight) -> AnyState:
    return _AS_KNOWN[sight.after.rules](without_reminders(sight.after), sight)


def without_reminders(state: AnyState) -> AnyState:
    """Conditions that the rules do not know are the GM's reminders."""
    known = RULESETS[state.rules].conditions
    plain = {
        who: replace(each, conditions={name: cause for name, cause in each.conditions.items() if name in known})
        for who, each in state.combatants.items()
        if each.conditions
    }
    return replace(state, combatants=state.combatants | plain) if plain else state
