"""What is worked out of one combatant, kept from entry to entry of a long log."""

from collections.abc import Callable
from typing import Any, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class Memory:
    def __init__(self) -> None:
        self._kept: dict[tuple[object, str], tuple[object, Any]] = {}

    def recall(self, work: Callable[[S, str], T], state: S, who: str, behind: object) -> T:
        """`behind` is all that the work depends on. It is done again only if that has changed."""
        kept = self._kept.get((work, who))
        if kept is None or kept[0] != behind:
            kept = self._kept[work, who] = behind, work(state, who)
        found: T = kept[1]
        return found
