"""An attack as the log holds it: declared, and then as a hit that awaits its damage."""

from collections.abc import Iterable
from typing import Literal

from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.messages import Stored
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

MOD_ONE_OFF = Chapter("HERO", "Conditions and modifiers").rule(
    "MOD-ONE-OFF", "The GM may put a modifier, with a label, on any one roll.", basis="engine"
)


class Modifier(Stored, frozen=True):
    on: str  # roll, dcv, dc, block or level
    value: int
    label: str


class Details(Stored, frozen=True):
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
    others: tuple[str, ...] = ()  # more attacks that are made with it
    points: tuple[tuple[str, int], ...] = ()  # those that are used at fewer Active Points
    distances: tuple[int, ...] = ()  # of each target from an Explosion's centre
    level: int = 0  # that a mental power must reach
    harm: Literal["stun", "body"] | None = None  # that an illusion is to do
    trait: str = ""  # what a Drain or the like is aimed at
    willing: bool = False
    using: tuple[str, ...] = ()  # talents whose circumstances the GM finds to hold
    spread: int = 0
    bounce: int = 0
    sfx: tuple[str, ...] = ()  # special effects that its sheet does not give
    phases: int = 0  # for which an Uncontrolled power is given END

    @property
    def judged(self) -> tuple[int, ...]:
        return tuple(filter(None, (-self.cover, int(self.behind), self.attackers, len(self.using), len(self.sfx))))

    @property
    def calls(self) -> list[str]:
        """The names by which it calls on mechanics."""
        return [name for name in ("others", "using", "spread", "bounce", "sfx") if getattr(self, name)]


PLAIN = Details()


class Declaration(Stored, frozen=True):
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str
    range: int = 0
    how: Details = PLAIN


class Hit(Stored, frozen=True):
    """A blow that has landed and awaits its damage."""

    who: str
    target: str
    attack: str
    damage: Damage
    classes: Sum
    form: Attack  # the attack as its maneuver makes it
    ocv: Sum | None = None  # what a Roll With A Punch is made against
    others: tuple[str, ...] = ()  # who else is in the area
    location: str = ""  # where it was aimed
    struck: int | None = None  # the location roll, if it was given before the damage
    martial: bool = False
    pulled: bool = False
    falls: bool = False
    recoil: int = 0  # the attacker takes one part in so many
    coordinated: bool = False
    more: bool = False  # another hit of the same attack on this target follows
    was_awake: bool = False  # an earlier hit of the same attack cannot have left him helpless for this one
    never_doubled: bool = False  # it is no attack, so being helpless makes it no worse
    delayed: bool = False  # its dice are asked for before it lands
    lesser: tuple[tuple[str, Damage], ...] = ()  # those in the area who meet fewer of its dice
    distances: tuple[tuple[str, int], ...] = ()  # from an Explosion's centre
    level: int = 0
    harm: Literal["stun", "body"] | None = None
    pierce: int = 0  # what a Penetrating power's dice count as Normal BODY, once they are rolled
    extras: tuple[Term, ...] = ()  # that a mental power needs beyond its level
    weakness: tuple[tuple[str, int, int], ...] = ()  # whose normal and resistant defences are halved, and how often
    so_far: tuple[int, int] = (0, 0)  # the STUN and BODY of earlier doses, which have used up that much defence

    @property
    def targets(self) -> tuple[str, ...]:
        return self.target, *self.others

    @property
    def alone(self) -> str:
        """Its target, unless others share its dice."""
        return "" if self.others else self.target

    @property
    def calls(self) -> frozenset[str]:
        """The names by which it calls on mechanics."""
        if not (self.pulled or self.falls or self.recoil or self.delayed):
            return frozenset()
        return frozenset([name for name in ("pulled", "falls", "recoil", "delayed") if getattr(self, name)])


def one_offs(modifiers: Iterable[Modifier], on: str = "roll") -> list[Term]:
    return [Term(each.label, each.value, MOD_ONE_OFF) for each in modifiers if each.on == on] if modifiers else []
