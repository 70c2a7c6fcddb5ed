"""The games, and the closed unions of their commands, events and states."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, TypeAlias

from phasekeeper.domain import common, decision, groups, rest
from phasekeeper.domain.errata import SHARED_ERRATA, Erratum
from phasekeeper.domain.hero.ruleset import HERO5, HERO6
from phasekeeper.domain.messages import Command, Event, defined_in
from phasekeeper.domain.novus.ruleset import NOVUS
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.state import State

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (HERO5, HERO6, NOVUS)}

if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
    AnyEvent: TypeAlias = Event
    AnyState: TypeAlias = State[Any]
else:
    _SHARED = (common, decision, groups, rest)
    _MODULES = dict.fromkeys([*_SHARED, *(module for each in RULESETS.values() for module in each.modules)])
    AnyCommand, AnyEvent, AnyState = (reduce(or_, defined_in(_MODULES, base)) for base in (Command, Event, State))


def errata_since(version: int, rules: str) -> list[Erratum]:
    """What has changed, for a fight under these rules, since that version."""
    errata = (*SHARED_ERRATA, *RULESETS[rules].errata)
    return [each for each in errata if each.version > version and each.rules in ("", rules)]
