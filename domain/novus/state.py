"""The state of a Novus fight."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.messages import Command, Event, Stored
from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, is_rolled
from phasekeeper.domain.novus.catalogue import PUBLISHED, Move
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import Combatant, State

ROUND_AP = 5
DECLARING, FIRST_WAVE = 0, 1

PRONE, DAZED, STUNNED, BLEEDING, STRAINED = "prone", "dazed", "stunned", "bleeding", "strained"
UNAWARE, IMMOBILE, FLEEING = "unaware", "immobile", "fleeing"
MAIMED, LAME = "maimed", "lame"  # a useless weapon arm, a useless leg
DYING, STABLE, UNCONSCIOUS, DEAD = "dying", "stable", "unconscious", "dead"
FALLEN = (DEAD, UNCONSCIOUS, DYING)
CONDITIONS = (PRONE, DAZED, STUNNED, BLEEDING, STRAINED, UNAWARE, IMMOBILE, FLEEING, MAIMED, LAME, STABLE, *FALLEN)
AFFLICTIONS = tuple(
    each for each in CONDITIONS if each not in (BLEEDING, STABLE, DYING, DEAD)
)  # an effect may give these

Grip = Literal["in hand", "stowed", "thrown", "dropped", "broken"]
Boosted = Literal["ab", "def", "ip"]


class Planned(Stored, frozen=True):
    """An action in this round's plan."""

    action: Action
    ap: int  # paid this round
    owed: int = 0  # left for later rounds
    wave: int = FIRST_WAVE  # a second attack waits for the second wave, and so on
    cause: int = 0
    carried: bool = False  # begun in an earlier round
    extra: bool = False  # granted by a Boon or a Snag
    finishing: bool = False  # declared at someone who had already fallen
    done: bool = False
    allowed: bool = False  # the GM has waived what its Move needs

    @property
    def move(self) -> str:
        return self.action.move if isinstance(self.action, Attack | Guard) else ""


class Boost(Stored, frozen=True):
    """A Boon's or a run's modifier for one round, as it is recorded."""

    to: Boosted
    value: int
    label: str
    round: int
    rule: str
    cause: int = 0


class Effect(Stored, frozen=True):
    """A change to one value, for a time."""

    label: str
    on: str
    value: int
    rule: str
    last: int | None = None  # the last round that it lasts
    next_attack: bool = False  # the next attack that it bears on uses it up
    against: str = ""  # the one foe against whom it counts
    waiting: bool = False  # for the next round to begin
    is_boost: bool = False  # it adds to others of its name, and its AB is for the round's first attack
    cause: int = 0

    def counts(self, foe: str = "") -> bool:
        return not self.waiting and self.against in ("", foe)


class Injury(Stored, frozen=True):
    """What Called Shots have done to one part of the body."""

    hits: int = 0
    damage: int = 0
    cause: int = 0


class Blow(Stored, frozen=True):
    """The roll just made, while its Boon and Snag Points can be spent."""

    action: Attack | Cast
    hit: bool = False
    boons: int = 0
    head_boons: int = 0  # more Boon Points, good only for what clouds the mind
    snags: int = 0
    spare_ar: int = 0  # armour that the damage did not use up
    bought: tuple[str, ...] = ()

    @property
    def boon_points(self) -> int:
        return self.boons + self.head_boons


class Fighter(Combatant, frozen=True, kw_only=True):
    sheet: NovusSheet
    hp: int
    sp: int = 0
    edited: dict[str, int] = {}  # values on the sheet that the GM has set, each with the entry
    initiative: int | None = None
    initiative_cause: int = 0
    delayed_to: int | None = None
    declared: bool = False
    came_up: int = 0  # the last wave of this round in which he did
    plan: tuple[Planned, ...] = ()
    last: tuple[Action, ...] = ()  # his latest declaration of anything at all
    last_attack: tuple[Action, ...] = ()  # and his latest that held an attack
    blocked: bool = False  # this round's Block is used
    parried: int | None = None  # the last round in which his Block stopped a blow
    most_ap: int = ROUND_AP  # that he has had in this round
    sp_declared: int = 0  # the Spell Points that he had when he last declared a spell
    used: tuple[str, ...] = ()  # the weapons that he has handled, the latest first
    grip_changed: int = 0  # the entry
    grips: dict[str, Grip] = {}  # a weapon that is not here is as the sheet has it
    loads: dict[str, int] = {}  # missiles in each weapon; one that has not yet shot holds all it can
    effects: tuple[Effect, ...] = ()
    expiry: dict[str, int] = {}  # conditions, each with the last round that it lasts
    labels: dict[str, str] = {}  # conditions, each with the GM's name for the effect that gives it
    bleeding: int = 0
    injuries: dict[BodyPart, Injury] = {}

    @property
    def committed(self) -> int:
        return sum(each.ap for each in self.plan)

    @property
    def round_ap(self) -> int:
        return max(0, ROUND_AP + sum(each.value for each in self.effects if each.on == "ap" and each.counts()))

    @property
    def free(self) -> int:
        return max(0, self.round_ap - self.committed)

    @property
    def defensive(self) -> tuple[int, int]:
        """The AB that he shifts to DEF in this round, and the entry that declared it."""
        attacks = [(each.action.defensive, each.cause) for each in self.plan if isinstance(each.action, Attack)]
        return max(attacks, default=(0, 0))

    @property
    def owed(self) -> int:
        return sum(each.owed for each in self.plan)

    @property
    def fallen(self) -> bool:
        return not self.conditions.keys().isdisjoint(FALLEN)

    @property
    def disability(self) -> str | None:
        """The condition that keeps him from acting, if one does."""
        for condition in (*FALLEN, STUNNED) if self.conditions else ():
            if condition in self.conditions:
                return condition
        return None

    @property
    def next_roll(self) -> int | None:
        """Where in his plan the first attack or spell still to be rolled stands."""
        for at, each in enumerate(self.plan):
            if not each.done and is_rolled(each.action):
                return at
        return None

    def with_effects(self, effects: Iterable[Effect]) -> "Fighter":
        changed = replace(self, effects=tuple(effects))
        return replace(changed, most_ap=max(self.most_ap, changed.round_ap))

    def having_done(self, action: Action) -> "Fighter":
        if not isinstance(action, Attack | Draw | Load) or self.used[:1] == (action.weapon,):
            return self
        return replace(self, used=tuple(dict.fromkeys((action.weapon, *self.used))))

    def grip(self, weapon: str) -> Grip:
        return self.grips.get(weapon, "stowed" if self.sheet.weapon(weapon).stowed else "in hand")


class NovusState(State[Fighter], frozen=True, kw_only=True):
    round: int = 1
    wave: int = DECLARING
    moves: dict[str, Move] = {}  # the rosters' own, by folded name
    blows: dict[str, Blow] = {}

    @property
    def catalogue(self) -> list[Move]:
        return list((PUBLISHED | self.moves).values())

    def turn_of(self, who: str) -> int:
        return self.round

    def move(self, name: str) -> Move:
        if found := self.moves.get(name.casefold()) or PUBLISHED.get(name.casefold()):
            return found
        near = get_close_matches(name.casefold(), PUBLISHED | self.moves, n=1, cutoff=0.75)
        guess = f" Did you mean {self.move(near[0]).name}?" if near else ""
        raise BadInput(f"There is no Move called {name}.{guess} A new one is added as a [[move]], or by its card.")

    def are_friends(self, one: Fighter, other: Fighter) -> bool:
        """Once anyone has a side, all who have none are taken to be on another."""
        if one.sheet.side or other.sheet.side:
            return one.sheet.is_friend(other.sheet)
        return one.sheet.is_friend(other.sheet) or any(each.sheet.side for each in self.combatants.values())

    def changing_sheet(self, who: str, /, **changes: Any) -> "NovusState":
        return self.changing(who, sheet=replace(self.combatants[who].sheet, **changes))

    def changing_plan(self, who: str, index: int, /, **changes: Any) -> "NovusState":
        plan = list(self.combatants[who].plan)
        plan[index] = replace(plan[index], **changes)
        return self.changing(who, plan=tuple(plan))

    def changing_blow(self, who: str, /, **changes: Any) -> "NovusState":
        return replace(self, blows=self.blows | {who: replace(self.blows[who], **changes)})


NovusDecision: TypeAlias = Decision[NovusState]


def _tag(name: str) -> str:
    return f"novus.{name}"


class NovusCommand(Command, frozen=True, tag=_tag):
    pass


class NovusEvent(Event, frozen=True, tag=_tag):
    pass
