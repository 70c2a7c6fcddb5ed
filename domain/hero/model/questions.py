"""What mechanics are asked about. None of it is stored."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.model.attack import Declaration, Details, Hit
from phasekeeper.domain.hero.model.sheet import Ability, Attack, Defense, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroDecision
from phasekeeper.domain.terms import Sum, Term

Counted = Literal["stun", "body", "effect"]


class Intent(Struct, frozen=True):
    """What a Phase or an Abort is used for. An Abort that only moves levels has no maneuver."""

    who: str
    maneuvers: tuple[Maneuver, ...] = ()  # the first says what it does
    attack: Attack | None = None  # what it is done with
    targets: tuple[str, ...] = ()
    moves: bool = False
    rests: bool = False
    distance: int = 0  # that he moves, if it is known
    others: tuple[Attack, ...] = ()  # that are made with `attack`

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return (self.attack, *self.others) if self.attack else ()

    @property
    def does(self) -> str:
        return self.maneuvers[0].does if self.maneuvers else ""


class PreparedAttack(Struct):
    """A declaration with its names looked up. Its mechanics change the rest as it is prepared."""

    declared: Declaration
    fighter: Fighter
    attack: Attack
    maneuvers: tuple[Maneuver, ...]  # the first says what the blow does
    calls: frozenset[str]  # the names by which it calls on mechanics
    form: Attack  # the attack as its maneuvers make it
    takes: int  # Half Phases
    rolls: tuple[tuple[str, ...], ...]  # for each Attack Roll, whom it is against
    shots: int  # how many times it is paid for
    burst: int  # the most hits from one roll
    lasting: list[Maneuver]  # those that leave him a stance
    moves: bool
    hexes: int = 0
    repeats: str = ""  # the rule under which each shot has a roll of its own
    halves_strength: str = ""  # the rule that does
    no_range: str = ""  # the same
    need: int | None = None  # the roll that hits, whatever the CVs
    own_dice: bool = False  # the maneuver's, in place of the attack's
    many_targets: bool = False
    two_weapons: bool = False  # so his off hand is no worse
    stops_at_a_miss: bool = False
    harmless: bool = False  # so he may be its target himself
    sure: str = ""  # the rule under which it needs no roll
    carries_on: bool = False  # it only continues an action that he has already taken
    paid: bool = False  # as part of that action
    recoil: int = 0
    helps: bool = False  # so it is not told as an attack
    held_back: bool = False  # its hit is dealt when he chooses
    strength: Term | None = None  # what wrestles in place of his own STR, and at any range
    base_classes: list[Term] = []  # that count as the attack's own
    more_classes: list[Term] = []  # that are added to it
    fewer_classes: list[Term] = []  # that come off at the end
    doses: int = 1  # the damage rolls of one hit
    joined: list["PreparedAttack"] = []  # more attacks that hit or miss with it
    following: list["PreparedAttack"] = []  # those that make its later rolls, if they differ
    leads: bool = True  # it is not one of those two kinds
    works: bool = True  # until a roll that it requires has failed

    @property
    def every(self) -> list["PreparedAttack"]:
        """Each of the attacks that make it up."""
        if not (self.joined or self.following):
            return [self]
        return [part for each in (self, *self.following) for part in (each, *each.joined)]

    @property
    def plan(self) -> Declaration:
        """The declaration, less any attack that has failed its roll."""
        first, *others = (each.attack.name for each in self.every if each.works)
        return replace(self.declared, attack=first, how=replace(self.how, others=tuple(others)))

    def making(self, roll: int) -> "PreparedAttack":
        return self.following[roll - 1] if roll and self.following else self

    @property
    def maneuver(self) -> Maneuver:
        return self.maneuvers[0]

    @property
    def how(self) -> Details:
        return self.declared.how


class Query(Struct):
    """A sum that is being worked out, for mechanics to add to."""

    of: Literal["ocv", "dcv", "knockback dice", "per"]
    fighter: Fighter
    attack: Attack | None = None
    foe: Fighter | None = None
    attacking: PreparedAttack | None = None  # None for a defence, and on his card
    terms: list[Term] = []
    halvings: list[Term] = []  # each a reason, worth nothing yet
    zeroes: list[Term] = []  # the same, for a DCV of 0
    unseen: dict[str, Term] = {}  # the senses that cannot find the foe, each with a reason
    stance: int = 0  # what his stance adds to DCV


class Usage(Struct, frozen=True):
    """An ability that someone is about to use."""

    ability: Ability  # as on his sheet
    points: int  # the Active Points that he uses
    end: int


class Blow(Struct, frozen=True):
    """A hit as it has come out for one target."""

    hit: Hit
    target: Fighter  # as he was before it
    stun: int  # as rolled
    body: int
    taken: tuple[Sum, Sum]
    location: int | None
    met: list[Defense]


class Guard(Struct, frozen=True):
    """Something that may stop an attack before it is rolled."""

    text: str  # for `odds`
    chance: Fraction
    stops: Callable[[HeroDecision], bool]
    stops_all: bool = True  # of the attacks that share a roll; or each meets it by itself
