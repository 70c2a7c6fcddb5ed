"""Where a game plugs its roster keys in. They are imported only when a roster is read or written."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from phasekeeper.domain.games import PerGame
from phasekeeper.domain.messages import Command
from phasekeeper.rosters.fields import Fields, Key, Source, Values
from phasekeeper.rosters.meanings import Meanings, explained
from phasekeeper.rosters.roster import Roster
from phasekeeper.rosters.summary import Summary


class Reader(Struct, frozen=True):
    read: Callable[[Sequence[Fields], str], Roster]
    summary: Callable[[Any, Any], Summary]  # of a sheet, in the state that it has joined
    write: Callable[[Any], Values]  # the table that `read` makes this sheet from
    usual: Sequence[str]  # the keys that a form puts first, of a combatant and of what it lists
    catalogue: Callable[[Any], tuple[Command, ...]] = lambda _: ()  # what a state's sheets rely on
    additions: Callable[[Any], list[str]] = lambda _: []  # the same, as `check` shows it
    tables: Callable[[Any], Values] = lambda _: {}  # and as the top-level lists of a roster
    meanings: Mapping[str, Meanings] = {}


_HERO = "rosters.hero.reader:READER"
READERS = PerGame[Reader](hero5=_HERO, hero6=_HERO, novus="rosters.novus.reader:READER")


@cache
def keys_of(rules: str) -> Mapping[str, Key]:
    """A combatant's keys, found by watching the game's reader, so that no second list can fall behind."""
    source = Source(str)
    source.probing = True
    document = Fields({}, source)
    READERS[rules].read([document], rules)
    return explained(document.asked["combatant"].keys, READERS[rules].meanings)
