"""The games, and the closed unions of their commands, events and states."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, TypeAlias

from phasekeeper.domain.hero.ruleset import HERO5, HERO6
from phasekeeper.domain.messages import Command, Event
from phasekeeper.domain.novus.ruleset import NOVUS
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.state import State

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (HERO5, HERO6, NOVUS)}


def kinds_of(base: type) -> list[type]:
    """The classes under `base` that have none under them."""
    subclasses: list[type] = base.__subclasses__()
    return [kind for sub in subclasses for kind in kinds_of(sub) or [sub]]


if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
    AnyEvent: TypeAlias = Event
    AnyState: TypeAlias = State[Any]
else:
    # msgspec decodes by union. Gathering it here means that no new event can be left out of it.
    AnyCommand, AnyEvent, AnyState = (reduce(or_, kinds_of(base)) for base in (Command, Event, State))
