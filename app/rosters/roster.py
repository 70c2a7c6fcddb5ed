"""What rosters hold, and the keys that a combatant has in every game."""

from difflib import get_close_matches
from typing import TypeVar
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Command
from phasekeeper.domain.state import PARTY, Sheet
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.limits import LONGEST_NAME

LOST = "_lost"  # after a gauge's name, the key of a wound

S = TypeVar("S", bound=Sheet)


class Roster(Struct, frozen=True):
    rules: str
    sheets: tuple[Sheet, ...]
    preamble: tuple[Command, ...] = ()  # what the sheets rely on, such as additions to a catalogue
    afterwards: tuple[Command, ...] = ()  # for those who come from an earlier fight
    notes: tuple[str, ...] = ()  # about the files that it was read from

    @property
    def commands(self) -> tuple[Command, ...]:
        return (*self.preamble, *map(RULESETS[self.rules].joining, self.sheets), *self.afterwards)


def enlist(fields: Fields, sheet: S, gauges: tuple[str, ...]) -> list[S]:
    """The sheet with its side and wounds, as many times as `count` says."""
    wounds = {name: lost for name in gauges if (lost := fields.number(name + LOST, 0, low=0))}
    sheet = replace(sheet, side=_side(fields), hidden=fields.flag("hidden"), wounds=wounds)
    sheet = replace(sheet, group=fields.text("group", LONGEST_NAME), notes=fields.texts("notes", prose=True))
    count = fields.number("count", 1, 1, MOST_COMBATANTS)
    fields.source.enlisted += count
    if fields.source.enlisted - count <= MOST_COMBATANTS < fields.source.enlisted:
        fields.problem("count", f"That makes too many combatants. A fight holds at most {MOST_COMBATANTS}.")
    if count == 1 or fields.source.enlisted > MOST_COMBATANTS:
        return [sheet]
    return [numbered(sheet, number) for number in range(1, count + 1)]


def _side(fields: Fields) -> str:
    """Any word will do, so a slip in the one that has a meaning must be caught here."""
    side = normalize("NFKC", fields.text("side")).casefold().rstrip(".")
    if (
        side != PARTY
        and len(side) <= len(PARTY) + 1
        and side[:1] == "p"
        and get_close_matches(side, [PARTY], cutoff=0.8)
    ):
        fields.problem("side", f'`side` is "{side}". Did you mean {PARTY}? If not, give the side another name.')
    if side:
        fields.values["side"] = side
    return side


def numbered(sheet: S, number: int) -> S:
    """One of a group of minions."""
    return replace(sheet, name=f"{sheet.name} {number}", group=sheet.name)
