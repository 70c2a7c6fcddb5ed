"""The parts of a sheet that say how an ability may be used, and what else bears on a fight."""

from typing import Literal

from phasekeeper.domain.messages import Stored
from phasekeeper.domain.rulebook import Chapter

LIMITS = Chapter("HERO", "Using powers")
POWER_POINTS = LIMITS.rule(
    "POWER-POINTS",
    "A power may be used at fewer Active Points than it has. Its dice, defence or distance shrink in proportion, and "
    "so does its END.",
    reading="What is less than half a die, or a point, is lost.",
)
GM_NOTE = LIMITS.rule(
    "GM-NOTE",
    "What a sheet leaves to the GM about an ability is put in the log each time that the ability is used, or that a "
    "blow meets it.",
    basis="engine",
)

ADJ_RESTORE = Chapter("HERO", "Healing and adjusting").rule(
    "ADJ-RESTORE",
    "An Aid, a Succor, a Transfer or an Absorption that Only Restores To Starting Values makes good what was lost or "
    "Drained, and never takes a trait higher.",
    basis="unconfirmed",
    reading="Its points fade as usual, even if he has recovered in the meantime.",
)

GRADES = ("hardened", "impenetrable")  # of a defence, whatever its strength
TURN, MINUTE, HOUR, DAY = 12, 60, 3600, 86_400  # in Segments
Wait = Literal["delayed phase", "full phase", "extra segment", "extra phase"]
Continuing = Literal["extra phase"] | int  # how long a Charge lasts: Segments, or 0 for one Phase
Recovers = Literal["short rest", "never"]
RECOVERY_WORDS: dict[Recovers, str] = {"short rest": "Recoverable", "never": "Never Recover"}
Mode = Literal["running", "swimming", "leaping", "flight", "gliding", "teleportation", "swinging", "tunneling"]
Sense = Literal["sight", "hearing", "smell", "touch", "radio", "mental", "unusual"]
Changes = tuple[tuple[str, int], ...]  # each a value, and how far it moves


class Limits(Stored, frozen=True):
    """What limits the use of an attack, a defence, a power or a way of moving."""

    framework: str = ""  # of which it is a slot
    variable: bool = False
    slot_points: int | None = None  # its Active Points unless given
    reserve: str = ""  # where its END comes from
    skill: str = ""  # the roll that it requires
    skill_per: int = 10  # the Active Points for each -1 to that roll; 0 for no penalty
    every_phase: bool = False  # its rolls are made again for as long as it is kept up
    failure: Literal["burnout", "jammed"] | None = None
    extra_time: Wait | int = 0  # or Segments
    no_other_actions: bool = False  # during that time
    concentration: Literal["half", "zero"] | None = None
    throughout: bool = False  # he concentrates for as long as it is on
    linked: str = ""
    end_to_start: bool = False
    difficult_to_dispel: int = 0
    restrainable: bool = False  # or it needs Gestures
    recovers: Recovers | None = None  # when its Charges come back, if not with a full rest

    @property
    def calls(self) -> list[str]:
        """The names by which it calls on mechanics: those of the fields that are given."""
        return [] if self is FREE else [name for name in self.__struct_fields__ if getattr(self, name)]


FREE = Limits()


class Movement(Stored, frozen=True):
    name: str
    mode: Mode
    distance: int
    end: int | None = None  # for the whole distance; the usual unless given
    active_points: int | None = None
    activation: int | None = None
    tags: tuple[str, ...] = ()
    note: str = ""
    use: Limits = FREE
    charges: int | None = None
    pool: str = ""
    continuing: Continuing = 0


class KnownSkill(Stored, frozen=True):
    name: str
    roll: int


class Framework(Stored, frozen=True):
    name: str
    kind: Literal["multipower", "pool", "unified"] = "multipower"
    points: int = 0
    note: str = ""
    skill: str = ""  # the roll that a change to a pool requires
    takes: Literal["full", "half", "zero"] = "full"  # of a Phase, for that change


class Reserve(Stored, frozen=True):
    name: str
    end: int
    rec: int = 0
    note: str = ""


class Vulnerability(Stored, frozen=True):
    name: str
    double: bool = False  # else half as much again
    on: Literal["stun", "body", "both", "effect"] = "stun"
    tags: tuple[str, ...] = ()  # more special effects than its name


class Susceptibility(Stored, frozen=True):
    name: str
    dice: int
    every: Literal["instant", "phase"] | int = "instant"  # or Segments


class ExtraDamage(Stored, frozen=True):
    """Weapon Master or Deadly Blow."""

    name: str
    dc: int
    names: tuple[str, ...] = ()  # attacks, tags or kinds; none for all
    killing: bool = False  # with Killing attacks only
    when: str = ""  # what the GM must find to be so, for each attack
