"""A later `edit` or copy on an amended course. It holds a whole sheet, but stands for the values that it changed."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.state import State

AMEND_EDIT = ANY_GAME.rule(
    "AMEND-EDIT",
    "When an amendment changes a sheet, a later `edit` of it changes only the values that it changed at the time. "
    "A later copy is made of the amended sheet.",
    reading="The amendment stops if the `edit` changed an item that is now gone, or if both change a list whose items "
    "have no names.",
    firm=True,
)

J = TypeVar("J", bound=Any)
_ABSENT: Any = object()


def carried_over(join: J, was: State[Any], now: State[Any]) -> J:
    """A game's `Join`, with the changes that it first made to a sheet made to that sheet as it is `now`."""
    model = join.who if join.again else join.like
    if model not in was.combatants or model not in now.combatants:
        return join
    base, edited = join.first or (was[model].sheet, join.sheet)
    sheet = _merged(base, edited, now[model].sheet, f"{model}'s sheet")
    return replace(join, sheet=sheet, first=() if now[model].sheet == base else (base, edited))


def _merged(was: Any, edited: Any, now: Any, label: str) -> Any:
    if edited == was:
        return now
    if now in (was, edited):
        return edited
    if all(isinstance(each, Struct) for each in (was, edited, now)):
        return replace(now, **_by_key(asdict(was), asdict(edited), asdict(now)))
    if isinstance(edited, dict):
        return _by_key(was, edited, now)
    items = [item for each in (was, edited, now) if isinstance(each, tuple) for item in each]
    if items and all(hasattr(item, "name") for item in items):
        return tuple(_by_key(*({item.name: item for item in each} for each in (was, edited, now))).values())
    if any(isinstance(each, Struct) for each in (edited, *items)):
        raise Refusal(AMEND_EDIT, f"It edits {label}, as the amendment does. Drop it, and `edit` the sheet afterwards.")
    return edited


def _by_key(was: dict[str, Any], edited: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    values = {
        key: _merged(was.get(key, _ABSENT), edited.get(key, _ABSENT), now.get(key, _ABSENT), key)
        for key in now | edited
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}
