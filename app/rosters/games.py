"""Where a game plugs its roster keys in."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from phasekeeper.rosters import hero, novus
from phasekeeper.rosters.fields import Fields, Key, Source
from phasekeeper.rosters.roster import Roster
from phasekeeper.rosters.summaries import Summary
from phasekeeper.rosters.summaries import hero as hero_summary
from phasekeeper.rosters.summaries import novus as novus_summary


class Reader(Struct, frozen=True):
    read: Callable[[Sequence[Fields], str], Roster]
    summary: Callable[[Any, Any], Summary]  # of a sheet, in the state that it has joined


_HERO = Reader(hero.read, hero_summary.summary)

READERS: dict[str, Reader] = {"hero5": _HERO, "hero6": _HERO, "novus": Reader(novus.read, novus_summary.summary)}


@cache
def keys_of(rules: str) -> Mapping[str, Key]:
    """A combatant's keys, found by watching the game's reader, so that no second list can fall behind."""
    source = Source(str)
    source.probing = True
    document = Fields({}, source)
    READERS[rules].read([document], rules)
    return document.asked["combatant"].keys
