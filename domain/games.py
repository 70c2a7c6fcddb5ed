"""The games, and the closed unions of their commands, events and states."""

from typing import TYPE_CHECKING, Any, TypeAlias

from phasekeeper.domain import common, decision
from phasekeeper.domain.hero.ruleset import HERO5, HERO6
from phasekeeper.domain.messages import Command, Event, union_of
from phasekeeper.domain.novus.ruleset import NOVUS
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.state import State

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (HERO5, HERO6, NOVUS)}

if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
    AnyEvent: TypeAlias = Event
    AnyState: TypeAlias = State[Any]
else:
    _MODULES = (common, decision, *(module for ruleset in RULESETS.values() for module in ruleset.modules))
    AnyCommand, AnyEvent, AnyState = (union_of(base, _MODULES) for base in (Command, Event, State))
