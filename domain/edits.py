"""A later `edit` on an amended course. It is recorded as a whole sheet, but stands for the values that it changed."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from phasekeeper.domain.rulebook import ANY_GAME, Refusal
from phasekeeper.domain.state import Sheet

AMEND_EDIT = ANY_GAME.rule(
    "AMEND-EDIT",
    "When an amendment changes a sheet, a later `edit` of it changes only the values that it changed at the time.",
    reading="The amendment stops if the `edit` changed an item that is now gone, or if both change a list whose items "
    "have no names.",
    firm=True,
)

S = TypeVar("S", bound=Sheet)
_ABSENT: Any = object()


def edited_again(was: Sheet, edited: S, now: Sheet) -> S:
    """The sheet as it is `now`, with the changes that made `edited` of what it `was`."""
    sheet: S = _merged(was, edited, now, f"{edited.name}'s sheet")
    return sheet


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
    values = {key: _merged(*(each.get(key, _ABSENT) for each in (was, edited, now)), key) for key in now | edited}
    return {key: value for key, value in values.items() if value is not _ABSENT}
