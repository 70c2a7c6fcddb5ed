"""An attack as it is declared, before any die is thrown."""

from collections.abc import Iterable

from phasekeeper.domain.messages import Stored
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

MOD_ONE_OFF = Chapter("HERO", "Conditions and modifiers").rule(
    "MOD-ONE-OFF", "The GM may put a modifier, with a label, on any one roll.", basis="engine"
)


class Modifier(Stored, frozen=True):
    on: str  # roll, dcv, dc or block
    value: int
    label: str


class Manner(Stored, frozen=True):
    """All that may be said of an attack beyond its target, maneuver and range."""

    also: tuple[str, ...] = ()  # more maneuvers, such as the Sweep around a Martial Strike
    velocity: int = 0
    location: str = ""
    shots: int = 0
    hexes: int = 0
    push: int = 0
    boost: int = 0
    behind: bool = False
    off_hand: bool = False
    attackers: int = 0  # how many have coordinated on this target
    cover: int = 0
    modifiers: tuple[Modifier, ...] = ()


PLAIN = Manner()


class Plan(Stored, frozen=True):
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str
    range: int = 0
    how: Manner = PLAIN


def one_offs(modifiers: Iterable[Modifier], on: str = "roll") -> list[Term]:
    return [Term(each.label, each.value, MOD_ONE_OFF) for each in modifiers if each.on == on]
