"""What every game's state has in common. A combatant's full name is its id and never changes."""

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput

if TYPE_CHECKING:
    import typing_extensions

PARTY = "party"


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A combatant as written down before the fight."""

    name: str
    side: str = ""
    group: str = ""  # minions made from one roster row share it
    hidden: bool = False
    wounds: dict[str, int] = {}  # how far each gauge starts below full
    notes: tuple[str, ...] = ()  # what was guessed or skipped when it was read

    def is_friend(self, other: "Sheet") -> bool:
        return bool((self.side and other.side == self.side) or (self.group and other.group == self.group))


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    sheet: Sheet
    conditions: dict[str, EntryNumber] = {}  # each with the entry that caused it

    @property
    def name(self) -> str:
        return self.sheet.name


C = TypeVar("C", bound=Combatant)


class State(
    Struct, Generic[C], frozen=True, kw_only=True, tag=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    rules: str
    options: tuple[str, ...] = ()
    combatants: dict[str, C] = {}
    started: bool = False
    acting: str | None = None
    left_unseen: tuple[str, ...] = ()  # the names and groups of those who left while hidden, which are still secrets

    def __getitem__(self, name: str) -> C:
        try:
            return self.combatants[name]
        except KeyError:
            raise BadInput(f"{name} is not in the fight. Name someone who is, or `join` first.") from None

    def turn_of(self, who: str) -> int:
        """Numbers the Phase or the round that he is in. `who` may be empty."""
        raise NotImplementedError

    def having(self, combatant: C) -> Self:
        combatants = self.combatants.copy()
        combatants[combatant.sheet.name] = combatant
        return replace(self, combatants=combatants)

    def without(self, name: str) -> Self:
        others = dict(self.combatants)
        sheet = others.pop(name).sheet
        unseen = tuple(dict.fromkeys(filter(None, (*self.left_unseen, *((name, sheet.group) if sheet.hidden else ())))))
        return replace(self, combatants=others, acting=None if self.acting == name else self.acting, left_unseen=unseen)

    def changing(self, name: str, /, **changes: Any) -> Self:
        """This state with some fields of one combatant replaced."""
        combatants = self.combatants.copy()
        combatants[name] = replace(combatants[name], **changes)
        return replace(self, combatants=combatants)


if TYPE_CHECKING:
    GameState = typing_extensions.TypeVar("GameState", bound=State[Any], default=State[Any], covariant=True)
else:
    GameState = TypeVar("GameState", bound=State)


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    """A place where `next` stops: a time that sorts in order of play, and who acts."""

    time: tuple[int, int]
    who: str | None


class UnderWay(Struct, frozen=True):
    """Harm that is still to come of an earlier entry: a declared attack, a Haymaker, a wound that bleeds."""

    cause: int  # the entry that declared it, if it is an attack
    who: tuple[str, ...]  # its maker, and then whom it is on
    what: object


class Gauge(Struct, frozen=True):
    """A value that play wears down, such as STUN or HP."""

    name: str
    now: int
    full: int
    stops_at_0: bool = False
