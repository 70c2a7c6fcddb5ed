"""The state of a HERO fight."""

from enum import Enum, auto
from typing import Any, ClassVar, Literal, NewType, Self, TypeAlias

from msgspec.structs import replace

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.hero.model.abilities import ADJ_RESTORE, GRADES, POWER_POINTS
from phasekeeper.domain.hero.model.attack import Hit, Modifier
from phasekeeper.domain.hero.model.measures import end_at
from phasekeeper.domain.hero.model.sheet import EDITIONS, FULL, Attack, Defense, Edition, HeroSheet, Maneuver
from phasekeeper.domain.messages import NO_ENTRY, Command, EntryNumber, Event, Stored
from phasekeeper.domain.state import Combatant, State
from phasekeeper.domain.terms import Term

Use = Literal["ocv", "dcv", "oecv", "decv", "damage"]
USES: tuple[Use, ...] = ("ocv", "dcv", "oecv", "decv", "damage")
Ending = Literal["never", "segment", "phase start", "phase end"]

Tick = NewType("Tick", int)  # Segments counted from the start of Turn 1, so the fight opens at 12
NEVER = Tick(0)

STUNNED, UNCONSCIOUS, PRONE, DYING, DEAD = "stunned", "unconscious", "prone", "dying", "dead"


class Assignment(Stored, frozen=True, gc=False):
    uses: dict[Use, int]
    cause: EntryNumber


class Phase(Stored, frozen=True, gc=False):
    """A Phase that has begun and not ended."""

    left: int = FULL
    held: bool = False
    awaits: str = ""  # what he holds it for
    assigned: EntryNumber = NO_ENTRY  # the entry that changed his levels in it
    on_trust: tuple[str, ...] = ()  # purchases assigned in it, which he must yet use
    excused: tuple[str, ...] = ()  # purchases that the GM lets him keep regardless
    stance_before: "Stance | None" = None  # which he has back if someone overtakes him
    wary_before: bool = False
    strength_paid: int = 0  # the END that his STR has cost in it, on an escape
    used: tuple[tuple[str, int], ...] = ()  # the slots that he has moved by in it, each with its Active Points


class Stance(Stored, frozen=True, gc=False):
    """The maneuver whose modifiers last until his next Phase."""

    maneuver: str
    cause: EntryNumber
    rule: str
    dcv: int = 0
    halves_dcv: bool = False
    attack: str | None = None  # what he blocks with
    blocks: int | None = None  # how many he has made; None if he is not blocking
    ward: str = ""  # whom he blocks for
    tick: Tick = NEVER  # when he took it up
    made: bool | None = None  # how its roll went, until an attack has met it
    in_the_air: bool = False  # his dive has failed
    cushioned: bool = False  # against the next damage that he takes
    set_aside: int = 0  # the part of `dcv` that a hold on someone replaces
    modifiers: tuple[Modifier, ...] = ()  # on its roll


class Effect(Stored, frozen=True):
    """Something that changes a value, or gives a condition, for a time."""

    label: str
    on: str
    value: int  # 0 for a condition
    rule: str
    cause: EntryNumber
    ends: Ending = "never"
    at: int = 0  # the tick, or the count of his Phases, at which it ends
    points: int = 0  # the Character Points of a Drain (below 0) or an Aid
    had_anyway: bool = False  # the condition was his before any effect gave it
    fade: int = 0  # the Segments in which 5 of its points fade, if not a Turn; they next do `at`
    restores: bool = False  # it counts only as far as the value is lowered


def _past_the_start(effects: list[Effect]) -> int:
    """Of those on one value: how much more they restore than they take."""
    return max(0, sum([each.value for each in effects if each.restores or each.value < 0]))


class Count(Stored, frozen=True):
    """A number that a rule keeps for someone, such as the END that he has drawn from a reserve."""

    rule: str
    name: str
    value: int
    cause: EntryNumber
    until: int = 0  # the last tick in which it counts, if it runs out
    wear: bool = False  # a full rest clears it, as does a repair to an ability of this name


class Haste(Stored, frozen=True):
    """What moves someone up the order of one Segment."""

    tick: Tick
    how: str  # ego, reflexes, Hipshot or Hurry
    bonus: int
    dcv: int = 0  # from when that Phase comes


class Signal(Enum):
    """What happens to someone, or to the clock, that a mechanic may have to answer."""

    JOINED = auto()
    EDITED = auto()  # he has a new sheet
    RESTORED = auto()  # a Drain, an Aid or the like on him has ended
    PHASE_NEARS = auto()  # the order of play has come down to him
    PHASE_CAME = auto()  # whether he has it or loses it
    ACTS = auto()  # he is about to use some of a Phase
    PHASE_ENDS = auto()
    MARKED = auto()  # he has a new condition, from the GM or from a power of his own
    SWITCHED = auto()  # something of his that has Charges has come on, or gone off
    RESTED = auto()  # he takes a Recovery
    REFRESHED = auto()  # the GM has given him a rest of some minutes, or longer
    MENDED = auto()  # and it was a full one
    MOVED = auto()
    DISPLACED = auto()  # another has pushed or thrown him from where he stood
    ATTACKED = auto()  # he has made an attack
    SETTLED = auto()  # a hit that was waiting has had its damage
    ABORTED = auto()
    DISABLED = auto()
    KNOCKED_DOWN = auto()  # whether or not he is also knocked back
    KNOCKED_BACK = auto()
    POWERS_OFF = auto()  # a Segment ends with him disabled
    LEFT = auto()
    SEGMENT_ENDS = auto()
    TURN_ENDS = auto()


class Ongoing(Stored, frozen=True, tag=True):
    """What someone has on someone until something breaks it: a grip, an aim, a blow on its way, a power kept up."""

    kind: ClassVar[str]
    family: ClassVar[str] = ""  # a second name by which it calls on mechanics, shared by several kinds
    rank: ClassVar[int] = 0  # when several end together, the lowest goes first
    maker_breaks: ClassVar[tuple[Signal, ...]] = ()  # what ends it by happening to `by`, besides his leaving
    target_breaks: ClassVar[tuple[Signal, ...]] = ()
    takes_phase: ClassVar[str] = ""  # the rule under which it uses up any Phase of its maker's
    by: str  # nobody, for one that outlasts its maker
    on: str
    cause: EntryNumber

    @classmethod
    def every(cls, state: "HeroState", *, by: str | None = None, on: str | None = None) -> list[Self]:
        return [x for x in state.ongoing if isinstance(x, cls) and by in (None, x.by) and on in (None, x.on)]

    @classmethod
    def find(cls, state: "HeroState", **having: object) -> Self | None:
        """The first that has these values."""
        for each in state.ongoing:
            if isinstance(each, cls) and all(getattr(each, name) == value for name, value in having.items()):
                return each
        return None

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.on,)

    @property
    def gives(self) -> tuple[str, str]:
        """The conditions of `by` and of `on`."""
        return "", ""

    @property
    def due(self) -> int:
        """The tick for which the clock must stop, if there is one."""
        return 0

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        """Its maker's abilities that it keeps in use, each with its Active Points, or 0 for all."""
        return ()

    @property
    def outlasts(self) -> bool:
        """Whether it goes on when its maker leaves the fight."""
        return False

    @property
    def touching(self) -> bool:
        """Whether it keeps the two body to body."""
        return False

    def serves(self, maneuver: Maneuver) -> bool:
        """Whether the maneuver is done by means of it, and so reaches whatever it does."""
        return False

    @property
    def figures(self) -> dict[str, str]:
        """What it does to `on`, by name and in words, for an amendment to tell."""
        return {self.kind: f"by {self.by}" if self.by not in ("", self.on) else "yes"}

    def made_with(self, state: "HeroState") -> Attack | None:
        """The attack that keeps it on its target, if it has already struck him."""
        return None

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        by_maker = who == self.by and (not self.outlasts if signal is Signal.LEFT else signal in self.maker_breaks)
        return by_maker or (signal in self.target_breaks and who in self.targets)

    def needs(self, sheet: HeroSheet) -> object:
        """What it rests on in its maker's sheet. It ends if an edit changes that."""

    def end(self, decision: "HeroDecision") -> None:
        raise NotImplementedError


class Fighter(Combatant, frozen=True, kw_only=True):
    sheet: HeroSheet
    stun: int
    body: int
    end: int
    edited: dict[str, EntryNumber] = {}  # characteristics that the GM has set, each with the entry
    levels: dict[str, Assignment] = {}
    on_skill: int = 0  # Overall Levels used on a skill roll since his Phase began
    phase: Phase | None = None
    last_assigned: EntryNumber = NO_ENTRY  # the entry that changed his levels in the last Phase that he played
    unused: tuple[str, ...] = ()  # the purchases that cover nothing that he did in that Phase
    stance: Stance | None = None
    effects: tuple[Effect, ...] = ()
    aided: dict[str, int] = {}  # the STUN, BODY and END from effects that he has not yet lost
    switched: dict[str, EntryNumber] = {}  # defences that are not as on the sheet, each with the entry
    charges_used: dict[str, int] = {}
    counts: tuple[Count, ...] = ()
    phases: int = 0  # how many have begun or gone by
    came_up: Tick = NEVER  # when his last Phase began or went by
    acted: Tick = NEVER  # when he last spent any of a Phase
    aborted: EntryNumber = NO_ENTRY  # the entry whose Abort costs him his next Phase
    resumes: Tick = NEVER  # after a change of SPD, when he next acts
    chosen_spd: int = 0  # the lower SPD that he has chosen
    coming_spd: int = 0  # the one that he has chosen for the next Turn
    haste: Haste | None = None
    ahead_of: tuple[tuple[Tick, str], ...] = ()  # when, and before whom, he has won the right to act
    hurt: Tick = NEVER  # when damage last got past his defences
    hurt_stunned: Tick = NEVER  # the same, while he was already Stunned
    ganged: tuple[Tick, int] = (NEVER, 0)  # when coordinated attacks last hit him, and their STUN so far
    hits: int = 0  # that a minion has taken
    worst_body: int = 0  # of the hits so far of one attack, for their Knockback
    flung: int | None = None  # Knockback whose damage has not been dealt
    knocked: Tick = NEVER  # when that was
    floored: bool = False  # it took him off his feet
    fell: Tick = NEVER  # when he was Knocked Out
    resting: bool = False  # a Recovery is due as the Segment ends
    wary: bool = False  # he has made his Defense Maneuver since his Phase began
    tiebreak: tuple[int, ...] = ()  # his dice for this Segment's DEX tie

    def __getitem__(self, characteristic: str) -> int:
        """Its value with every effect on it. That of STUN, BODY or END is the full value."""
        value = self.sheet.characteristics.get(characteristic, 0)
        if self.effects:
            value += self.adjusted(characteristic)
        return min(value, self.chosen_spd) if self.chosen_spd and characteristic == "spd" else value

    def changes(self, *values: str) -> list[Term]:
        if not self.effects:
            return []
        own = [each for each in self.effects if each.on in values]
        terms = [Term(each.label, each.value, each.rule, each.cause) for each in own]
        if own and (excess := _past_the_start(own)):
            terms.append(Term("past the starting value", -excess, ADJ_RESTORE, own[-1].cause))
        return terms

    def cause(self, characteristic: str) -> int:
        """The entry that last changed it."""
        changes = self.effects and self.changes(characteristic)
        return changes[-1].cause if changes else self.edited.get(characteristic, 0)

    @property
    def defenses(self) -> list[Defense]:
        """Those that are on, as strong as they are now."""
        on = [each for each in self.sheet.defenses if each.on != (each.name in self.switched)]
        return [*map(self._as_it_is, on)] if on and (self.counts or self.effects) else on

    def _as_it_is(self, defense: Defense) -> Defense:
        if not (full := defense.active_points) or (points := self.points_in(defense.name, full)) == full:
            return defense
        scaled = {key: value * points // full for key, value in defense.values.items() if key not in GRADES}
        return replace(defense, values=defense.values | scaled, end=end_at(defense.end, points, full))

    def points_in(self, name: str, full: int) -> int:
        """The Active Points of one of his abilities, after Drains and Aids, and after any choice to use less."""
        left = max(0, full + self.adjusted(name))
        return min(left, self.count(POWER_POINTS, name) or left)

    def adjusted(self, name: str) -> int:
        """What effects have added to a characteristic, or to the points of one of his abilities."""
        own = [each for each in self.effects if each.on == name]
        return sum([each.value for each in own]) - _past_the_start(own) if own else 0

    def counted(self, rule: str, name: str, now: int = 0) -> Count | None:
        return next((x for x in self.counts if (x.rule, x.name) == (rule, name) and not 0 < x.until < now), None)

    def count(self, rule: str, name: str, now: int = 0) -> int:
        return found.value if (found := self.counted(rule, name, now)) else 0

    @property
    def calls(self) -> list[str]:
        """The names by which he calls on mechanics."""
        names = [*self.conditions, *[each.rule for each in self.effects]] if self.effects else [*self.conditions]
        if self.stance:
            names.append(self.stance.rule)
        if self.haste:
            names.append(self.haste.how)
        names += self.sheet.calls
        return names

    def outpacing(self, tick: int) -> list[str]:
        return [who for when, who in self.ahead_of if when == tick]

    def ahead_too(self, now: Tick, tick: Tick, who: str) -> tuple[tuple[Tick, str], ...]:
        """`ahead_of` with one more, and without what is past."""
        return *(each for each in self.ahead_of if each[0] >= now), (tick, who)

    def losing(self, *, stun: int = 0, body: int = 0, end: int = 0) -> "Fighter":
        aided = self.aided and self.aid_left(stun=stun, body=body, end=end)
        return replace(self, stun=self.stun - stun, body=self.body - body, end=self.end - end, aided=aided)

    def aid_left(self, **lost: int) -> dict[str, int]:
        """What an effect gave goes first."""
        return {vital: left for vital, had in self.aided.items() if (left := had - lost.get(vital, 0)) > 0}


class HeroState(State[Fighter], frozen=True, kw_only=True):
    turn: int = 1
    segment: int = 12
    pending: tuple[Hit, ...] = ()
    ongoing: tuple[Ongoing, ...] = ()

    @property
    def tick(self) -> Tick:
        return (self.turn - 1) * 12 + self.segment  # type: ignore[return-value]  # calling Tick doubles its time

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.rules]

    def turn_of(self, who: str) -> int:
        fighter = self.combatants.get(who)
        return fighter.phases if fighter else self.tick

    def without(self, name: str) -> Self:
        ongoing = (replace(each, by="") if each.by == name and each.outlasts else each for each in self.ongoing)
        return replace(super().without(name), ongoing=tuple(x for x in ongoing if name not in (x.by, x.on)))

    def replacing(self, *old: Ongoing | None, new: Ongoing | None = None) -> "HeroState":
        kept = tuple(each for each in self.ongoing if each not in old)
        return replace(self, ongoing=(*kept, new) if new else kept)

    def counting(self, who: str, count: Count) -> "HeroState":
        others = (each for each in self.combatants[who].counts if (each.rule, each.name) != (count.rule, count.name))
        return self.changing(who, counts=(*others, count) if count.value else tuple(others))

    def giving(self, who: str, condition: str) -> list[Ongoing]:
        """What is ongoing that gives him this condition."""
        return [each for each in self.ongoing if (who, condition) in zip((each.by, each.on), each.gives, strict=True)]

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


class FighterCommand(HeroCommand, frozen=True):
    who: str


class FighterEvent(HeroEvent, frozen=True):
    who: str
