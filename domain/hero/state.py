"""The state of a HERO fight."""

from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.dice import Roll
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.plan import Modifier, Plan
from phasekeeper.domain.hero.sheet import EDITIONS, FULL, Attack, Defense, Edition, HeroSheet
from phasekeeper.domain.messages import Command, Event, Stored
from phasekeeper.domain.state import Combatant, State
from phasekeeper.domain.terms import Sum, Term

Use = Literal["ocv", "dcv", "oecv", "decv", "damage"]
USES: tuple[Use, ...] = ("ocv", "dcv", "oecv", "decv", "damage")
Ending = Literal["never", "segment", "phase start", "phase end"]

STUNNED, UNCONSCIOUS, PRONE, DYING, DEAD = "stunned", "unconscious", "prone", "dying", "dead"


class Assignment(Stored, frozen=True):
    uses: dict[Use, int]
    cause: int


class Phase(Stored, frozen=True):
    """A Phase that has begun and not ended."""

    left: int = FULL
    held: bool = False
    assigned: int = 0  # the entry that changed his levels in it
    on_trust: tuple[str, ...] = ()  # purchases assigned in it, which he must yet use
    excused: tuple[str, ...] = ()  # purchases that the GM lets him keep regardless
    stance_before: "Stance | None" = None  # which he has back if someone overtakes him
    wary_before: bool = False
    strength_paid: int = 0  # the END that his STR has cost in it, on an escape


class Stance(Stored, frozen=True):
    """The maneuver whose modifiers last until his next Phase."""

    maneuver: str
    cause: int
    rule: str
    dcv: int = 0
    halves_dcv: bool = False
    attack: str | None = None  # what he blocks with
    blocks: int | None = None  # how many he has made; None if he is not blocking
    ward: str = ""  # whom he blocks for
    tick: int = 0  # when he took it up
    made: bool | None = None  # how the roll of a Dive For Cover or a Roll With A Punch went
    spent: bool = False  # that roll has met its attack
    grab_dcv: int = 0  # a Grab's modifier, which counts once he holds nobody
    modifiers: tuple[Modifier, ...] = ()  # on the roll of a Roll With A Punch


class Curse(Stored, frozen=True):
    """Negative levels on someone."""

    by: str
    attack: str
    lowers: Literal["ocv", "dcv"]
    levels: int
    cause: int


class Effect(Stored, frozen=True):
    """Something that changes a value, or gives a condition, for a time."""

    label: str
    on: str
    value: int  # 0 for a condition
    rule: str
    cause: int
    ends: Ending = "never"
    at: int = 0  # the tick, or the count of his Phases, at which it ends
    points: int = 0  # the Character Points of a Drain (below 0) or an Aid
    had_anyway: bool = False  # the condition was his before any effect gave it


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
    delayed: bool = False  # a Haymaker's, whose dice are asked for before it lands


class Swing(Stored, frozen=True):
    """A Haymaker on its way."""

    plan: Plan
    lands: int
    hit: Hit | None  # its dice are settled as it is begun
    dice: tuple[Roll, ...] = ()  # the table's, kept until it lands


class Grip(Stored, frozen=True):
    """The Grab that holds someone."""

    by: str
    bonus: int  # the STR that the maneuver adds to the hold
    tick: int
    weak: bool = False  # he is 20 STR or more stronger than the hold
    squeezed: bool = False  # the free squeeze or throw is used
    shrugged: bool = False  # the free try with Casual STR is used


class Bonds(Stored, frozen=True):
    """The Entangle that holds someone."""

    body: int
    defense: int


class Haste(Stored, frozen=True):
    """What moves someone up the order of one Segment."""

    tick: int
    how: str  # ego, reflexes, Hipshot or Hurry
    bonus: int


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
    last_assigned: int = 0  # the entry that changed his levels in the last Phase that he played
    unused: tuple[str, ...] = ()  # the purchases that cover nothing that he did in that Phase
    stance: Stance | None = None
    curses: tuple[Curse, ...] = ()
    effects: tuple[Effect, ...] = ()
    aided: dict[str, int] = {}  # the STUN, BODY and END from effects that he has not yet lost
    switched: dict[str, int] = {}  # defences that are not as on the sheet, each with the entry
    charges_used: dict[str, int] = {}
    phases: int = 0  # how many have begun or gone by
    came_up: int = 0  # when his last Phase began or went by
    acted: int = 0  # when he last spent any of a Phase
    aborted: int = 0  # the entry whose Abort costs him his next Phase
    resumes: int = 0  # after a change of SPD, when he next acts
    chosen_spd: int = 0  # the lower SPD that he has chosen
    coming_spd: int = 0  # the one that he has chosen for the next Turn
    haste: Haste | None = None
    ahead_of: tuple[tuple[int, str], ...] = ()  # when, and before whom, he has won the right to act
    hurt: int = 0  # when damage last got past his defences
    hurt_stunned: int = 0  # the same, while he was already Stunned
    ganged: tuple[int, int] = (0, 0)  # when coordinated attacks last hit him, and their STUN so far
    hits: int = 0  # that a minion has taken
    worst_body: int = 0  # of the hits so far of one attack, for their Knockback
    flung: int | None = None  # Knockback whose damage has not been dealt
    knocked: int = 0  # when that was
    fell: int = 0  # when he was Knocked Out
    resting: bool = False  # a Recovery is due as the Segment ends
    wary: bool = False  # he has made his Defense Maneuver since his Phase began
    aim: tuple[str, int] | None = None  # whom he is Set on, and the entry
    haymaker: Swing | None = None
    covering: Hit | None = None
    grip: Grip | None = None
    bonds: Bonds | None = None
    tiebreak: tuple[int, ...] = ()  # his dice for this Segment's DEX tie

    def __getitem__(self, characteristic: str) -> int:
        """Its value with every effect on it. That of STUN, BODY or END is the full value."""
        value = self.sheet.characteristics.get(characteristic, 0)
        if self.effects:
            value += sum(each.value for each in self.effects if each.on == characteristic)
        return min(value, self.chosen_spd) if self.chosen_spd and characteristic == "spd" else value

    def changes(self, *values: str) -> list[Term]:
        return [Term(each.label, each.value, each.rule, each.cause) for each in self.effects if each.on in values]

    def cause(self, characteristic: str) -> int:
        """The entry that last changed it."""
        changes = self.changes(characteristic)
        return changes[-1].cause if changes else self.edited.get(characteristic, 0)

    @property
    def defenses(self) -> list[Defense]:
        """Those that are on."""
        return [each for each in self.sheet.defenses if each.on != (each.name in self.switched)]

    def outpacing(self, tick: int) -> list[str]:
        return [who for when, who in self.ahead_of if when == tick]

    def ahead_too(self, now: int, tick: int, who: str) -> tuple[tuple[int, str], ...]:
        """`ahead_of` with one more, and without what is past."""
        return *(each for each in self.ahead_of if each[0] >= now), (tick, who)

    def losing(self, *, stun: int = 0, body: int = 0, end: int = 0) -> "Fighter":
        """What an effect gave goes first."""
        if aided := self.aided:
            lost = {"stun": stun, "body": body, "end": end}
            aided = {vital: left for vital, had in aided.items() if (left := had - lost.get(vital, 0)) > 0}
        return replace(self, stun=self.stun - stun, body=self.body - body, end=self.end - end, aided=aided)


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

    def changing_stance(self, who: str, /, **changes: Any) -> "HeroState":
        stance = self.combatants[who].stance
        return self.changing(who, stance=replace(stance, **changes)) if stance else self


HeroDecision: TypeAlias = Decision[HeroState]


def _tag(name: str) -> str:
    return f"hero.{name}"


class HeroCommand(Command, frozen=True, tag=_tag):
    pass


class HeroEvent(Event, frozen=True, tag=_tag):
    pass
