"""Combat maneuvers, as data."""

from typing import Literal

from msgspec import Struct

from phasekeeper.domain.hero.sheet import KINDS, Kind
from phasekeeper.domain.hero.state import HALF
from phasekeeper.domain.rulebook import BadInput, Chapter

_chapter = Chapter("HERO", "Maneuvers")
MAN_LASTS = _chapter.rule("MAN-LASTS", "A maneuver's modifiers last until its user's next Phase begins, at his DEX.")
MAN_STRIKE = _chapter.rule("MAN-STRIKE", "Strike: the plain attack, with no modifier.")
MAN_DODGE = _chapter.rule(
    "MAN-DODGE", "Dodge: +3 DCV against HTH and Ranged attacks. It ends the Phase, and one may Abort to it."
)
MAN_BLOCK = _chapter.rule(
    "MAN-BLOCK",
    "Block: before a HTH attack is rolled, 3d6 at or under 11 + own OCV - the attacker's OCV stops it. "
    "Each further Block is 2 harder, and one failure ends the blocking. If both have their next Phase in "
    "the same Segment, the blocker then goes first. It ends the Phase, and one may Abort to it.",
)


class Maneuver(Struct, frozen=True):
    name: str
    rule: str
    does: Literal["attack", "dodge", "block"] = "attack"
    ocv: int = 0
    dcv: int = 0
    takes: int = HALF
    kinds: tuple[Kind, ...] = KINDS  # the attacks that it can be made with


STRIKE = Maneuver("Strike", MAN_STRIKE)
DODGE = Maneuver("Dodge", MAN_DODGE, "dodge", dcv=3, kinds=("hth",))
BLOCK = Maneuver("Block", MAN_BLOCK, "block", kinds=("hth",))

MANEUVERS = {maneuver.name: maneuver for maneuver in (STRIKE, DODGE, BLOCK)}


def maneuver_called(name: str) -> Maneuver:
    try:
        return MANEUVERS[name]
    except KeyError:
        raise BadInput(f"There is no maneuver called {name}.") from None
