"""The games, and the kinds of command, event and state that each may store."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any, TypeAlias, TypeVar, Union

from phasekeeper.domain import common, decision, groups, rest
from phasekeeper.domain.errata import SHARED_ERRATA, Erratum
from phasekeeper.domain.messages import defined_in
from phasekeeper.domain.rulebook import RULES, Rule
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.state import State

T = TypeVar("T")
AnyState: TypeAlias = State[Any]


class PerGame(Mapping[str, T]):
    """Each game's own of something, given as `module:NAME`. A game is imported only when a fight needs it."""

    def __init__(self, **names: str) -> None:
        self._names = names
        self._found: dict[str, T] = {}

    def __getitem__(self, rules: str) -> T:
        if rules not in self._found:
            self._found[rules] = resolve_name(f"phasekeeper.{self._names[rules]}")
        return self._found[rules]

    def __contains__(self, rules: object) -> bool:
        return rules in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


RULESETS = PerGame[Ruleset[Any]](
    hero5="domain.hero.ruleset:HERO5", hero6="domain.hero.ruleset:HERO6", novus="domain.novus.ruleset:NOVUS"
)


def kinds_of(base: type[T], *games: str) -> list[type[T]]:
    """These games' commands, events or states, with those that all games share."""
    modules = [module for rules in games for module in RULESETS[rules].modules]
    return defined_in(dict.fromkeys([common, decision, groups, rest, *modules]), base)


def of_games(stored: Any, *games: str) -> Any:
    """A generic Struct as the type to decode it by: it holds only what these games have."""
    bases = (each.__bound__ for each in stored.__parameters__)
    return stored[*(Union[*kinds_of(base, *games)] for base in bases)]


def every_rule() -> Mapping[str, Rule]:
    """`RULES` has only those of the games that are imported, in the order of their import."""
    list(RULESETS.values())
    return dict(sorted(RULES.items()))


def errata_since(version: int, rules: str) -> list[Erratum]:
    """What has changed, for a fight under these rules, since that version."""
    errata = (*SHARED_ERRATA, *RULESETS[rules].errata)
    return [each for each in errata if each.version > version and each.rules in ("", rules)]
