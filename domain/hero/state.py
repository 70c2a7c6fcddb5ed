"""The state of a HERO fight."""

from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.sheet import EDITIONS, Edition, HeroSheet, Part
from phasekeeper.domain.hero.sheet import FULL as FULL
from phasekeeper.domain.hero.sheet import HALF as HALF
from phasekeeper.domain.messages import Command, Event
from phasekeeper.domain.state import Combatant, State
from phasekeeper.domain.table import Table
from phasekeeper.domain.terms import Sum

Use = Literal["ocv", "dcv", "oecv", "decv", "damage"]
USES: tuple[Use, ...] = ("ocv", "dcv", "oecv", "decv", "damage")

STUNNED, UNCONSCIOUS, PRONE, DYING, DEAD = "stunned", "unconscious", "prone", "dying", "dead"


class Assignment(Part, frozen=True):
    uses: dict[Use, int]
    cause: int


class Phase(Part, frozen=True):
    """A Phase that has begun and not ended."""

    left: int = FULL
    held: bool = False
    assigned: int = 0  # the entry that changed his levels in it
    on_trust: tuple[str, ...] = ()  # purchases assigned in it, which he must yet use
    excused: tuple[str, ...] = ()  # purchases that the GM lets him keep regardless


class Stance(Part, frozen=True):
    """The maneuver whose modifiers last until his next Phase."""

    maneuver: str
    cause: int
    dcv: int = 0
    halves_dcv: bool = False
    attack: str | None = None  # what he blocks with
    blocks: int | None = None  # how many he has made; None if he is not blocking


class Curse(Part, frozen=True):
    """Negative levels on someone."""

    by: str
    attack: str
    lowers: Literal["ocv", "dcv"]
    levels: int
    cause: int


class Hit(Part, frozen=True):
    """A blow that has landed and awaits its damage."""

    who: str
    target: str
    attack: str
    damage: Damage
    classes: Sum


class Fighter(Combatant, frozen=True, kw_only=True):
    """Times are ticks: Segments counted from the start of Turn 1, so the fight opens at 12."""

    sheet: HeroSheet
    stun: int
    body: int
    end: int
    edited: dict[str, int] = {}  # characteristics that the GM has set, each with the entry
    levels: dict[str, Assignment] = {}
    on_skill: int = 0  # Overall Levels used on a skill roll since his Phase began
    phase: Phase | None = None
    stance: Stance | None = None
    curses: tuple[Curse, ...] = ()
    came_up: int = 0  # when his last Phase began or went by
    acted: int = 0  # when he last spent any of a Phase
    aborted: int = 0  # the entry whose Abort costs him his next Phase
    resumes: int = 0  # after a change of SPD, when he next acts
    ahead_of: tuple[int, str] | None = None  # when, and before whom, a Block lets him act
    hurt: int = 0  # when damage last got past his defences
    hurt_stunned: int = 0  # the same, while he was already Stunned
    fell: int = 0  # when he was Knocked Out
    resting: bool = False  # a Recovery is due as the Segment ends
    tiebreak: tuple[int, ...] = ()  # his dice for this Segment's DEX tie


class HeroState(State[Fighter], frozen=True, kw_only=True):
    turn: int = 1
    segment: int = 12
    pending: tuple[Hit, ...] = ()

    @property
    def tick(self) -> int:
        return (self.turn - 1) * 12 + self.segment

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.rules]

    def changing_phase(self, who: str, /, **changes: Any) -> "HeroState":
        """With the GM's permission things are done outside any Phase, and then there is none to change."""
        phase = self.combatants[who].phase
        return self.changing(who, phase=replace(phase, **changes)) if phase else self


HeroTable: TypeAlias = Table[HeroState]


def _tag(name: str) -> str:
    return f"hero.{name}"


class HeroCommand(Command, frozen=True, tag=_tag):
    pass


class HeroEvent(Event, frozen=True, tag=_tag):
    pass
