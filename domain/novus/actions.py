"""What can be declared for a round."""

from phasekeeper.domain.messages import Stored
from phasekeeper.domain.novus.gear import BodyPart


class Modifier(Stored, frozen=True):
    """The GM's figure for the situation."""

    value: int
    label: str


class _Action(Stored, frozen=True, tag=str.lower):
    pass


class Attack(_Action, frozen=True):
    target: str
    weapon: str
    move: str
    range: int = 0
    part: BodyPart | None = None  # a Called Shot
    modifiers: tuple[Modifier, ...] = ()
    off_hand: bool = False
    sneak: bool = False
    second: str = ""  # the target of a second arrow
    defensive: int = 0  # AB shifted to DEF
    split: int = 0  # the number of attacks that share this weapon's AB
    foes: int = 1  # and of their targets

    @property
    def judged(self) -> tuple[int, ...]:
        return (1,) if self.sneak else ()


class Cast(_Action, frozen=True):
    """With no spell named, it only takes its AP."""

    spell: str = ""
    target: str = ""
    range: int = 0
    boost: int = 0  # more Base Damage
    modifiers: tuple[Modifier, ...] = ()


class Guard(_Action, frozen=True):
    """A Move that is not an attack, such as a Dodge or a Block."""

    move: str
    weapon: str = ""
    target: str = ""


class Walk(_Action, frozen=True, tag="move"):
    ap: int = 1


class Run(_Action, frozen=True):
    ap: int = 1
    pace: int = 0  # feet per AP, when faster than a run


class Draw(_Action, frozen=True):
    weapon: str


class Load(_Action, frozen=True):
    weapon: str
    arrows: int = 1


class Stand(_Action, frozen=True):
    pass


class Wait(_Action, frozen=True, tag="delay"):
    """A delay to a lower Initiative Point."""

    until: int


class Other(_Action, frozen=True, tag="act"):
    ap: int
    text: str


Action = Attack | Cast | Guard | Walk | Run | Draw | Load | Stand | Wait | Other


Rolled = Attack | Cast | Guard  # those that may wait for `resolve`


def is_rolled(action: Action) -> bool:
    """A Move that is aimed at someone counts, although only he may have to roll."""
    if isinstance(action, Cast):
        return bool(action.spell)
    return isinstance(action, Attack) or (isinstance(action, Guard) and bool(action.target))


def weapon_in(action: Action) -> str:
    return action.weapon if isinstance(action, Attack | Guard | Draw | Load) else ""


def target_of(action: Action) -> str:
    return action.target if isinstance(action, Rolled) else ""
