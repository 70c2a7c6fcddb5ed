"""A HERO character as the engine needs it. Every value is final: `characteristics.py` fills the gaps."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, TypeVar

from phasekeeper.domain.hero.model.abilities import (
    FREE,
    Changes,
    Continuing,
    ExtraDamage,
    Framework,
    KnownSkill,
    Limits,
    Movement,
    Reserve,
    Sense,
    Susceptibility,
    Vulnerability,
)
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.messages import Stored
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.state import Sheet

Edition = Literal[5, 6]
EDITIONS: dict[str, Edition] = {"hero5": 5, "hero6": 6}
Kind = Literal["hth", "ranged", "mental"]
KINDS: tuple[Kind, ...] = ("hth", "ranged", "mental")
PHYSICAL: tuple[Kind, ...] = ("hth", "ranged")
HTH: tuple[Kind, ...] = ("hth",)
RANGED: tuple[Kind, ...] = ("ranged",)
KIND_NAMES: dict[Kind, str] = {"hth": "HTH", "ranged": "Ranged", "mental": "Mental"}
Power = Literal[
    "damage",
    "flash",
    "entangle",
    "drain",
    "aid",
    "other",
    "heal",
    "transfer",
    "suppress",
    "succor",
    "dispel",
    "transform",
    "mind control",
    "telepathy",
    "mental illusions",
    "telekinesis",
    "darkness",
    "change environment",
    "wall",
]
Shape = Literal["hex", "radius", "cone", "line", "any", "surface"]
DangerSense = Literal["in combat", "out of combat"]
DANGER_SKILL = "Danger Sense"
Automaton = Literal["cannot be stunned", "takes no stun"]

HALF, FULL = 1, 2  # in Half Phases

MANEUVERS = Chapter("HERO", "Maneuvers")
MAN_STRIKE = MANEUVERS.rule("MAN-STRIKE", "Strike: the plain attack, with no modifier.")


class Attack(Stored, frozen=True, cache_hash=True):  # what follows from one alone is cached
    name: str
    kind: Kind
    damage: Damage | None = None  # as bought, before STR and maneuvers
    defense: Literal["pd", "ed"] = "pd"
    str_min: int | None = None  # having one makes it a weapon
    tags: tuple[str, ...] = ()  # the groups that levels may name
    advantages: tuple[str, ...] = ()  # one that is bought twice is there twice
    end: int | None = None  # worked out from the dice unless given
    negative: int = 0  # Negative Combat Skill Levels
    lowers: Literal["ocv", "dcv"] | None = None
    power: Power = "damage"
    affects: str = ""  # the traits of a Drain or the like, or the senses of a Flash, with commas
    against: str = ""  # the defence of an NND or an AVLD
    limitations: tuple[str, ...] = ()
    advantage_quarters: int | None = None  # the Advantages that bear on damage; worked out unless given
    active_points: int | None = None  # worked out unless given
    autofire: int = 0  # the most shots
    charges: int | None = None
    pool: str = ""  # abilities that name the same one share their Charges
    activation: int | None = None
    ocv: int = 0
    range_mod: int = 0
    note: str = ""  # what remains the GM's
    use: Limits = FREE
    offense: Literal["ocv", "omcv"] | None = None  # the CVs, where they are not those of its kind
    versus: Literal["dcv", "dmcv"] | None = None
    max_range: int | None = None  # worked out unless given; 0 for no limit
    reach: int = 0  # beyond the usual
    area: Shape | None = None
    area_size: int = 0
    falloff: int = 0  # the distance for each Damage Class that an Explosion loses, if not the usual
    doses: int = 0  # of a Damage Over Time
    every: int = 0  # the Segments between them
    gives: str = ""  # the trait that a Transfer raises
    fade: int = 0  # the Segments in which 5 points fade, or before a Healing counts in full again, if not the usual
    most: int = 0  # the points that an Aid can give, if not what its dice could roll
    extra_def: int = 0  # of an Entangle
    reduced_negation: int = 0
    strength: int = 0  # of Telekinesis
    changes: Changes = ()  # what a Change Environment does; a wall's figures

    @property
    def traits(self) -> list[str]:
        return parted(self.affects)

    @property
    def calls(self) -> list[str]:
        """The names by which it calls on mechanics."""
        names = [self.power, *self.advantages, *self.use.calls]
        return names + [name for name in ("negative", "doses", "activation") if getattr(self, name)]

    def has(self, modifier: str) -> int:
        """How many times it has this Advantage or Limitation."""
        return (self.advantages + self.limitations).count(modifier) if self.advantages or self.limitations else 0


PUNCH = Attack("Punch", "hth", Damage())


class Maneuver(Stored, frozen=True, cache_hash=True):
    name: str
    rule: str
    does: Literal["attack", "dodge", "block", "escape", "dive", "roll"] = "attack"
    ocv: int = 0
    dcv: int = 0
    takes: int = HALF
    kinds: tuple[Kind, ...] = KINDS  # the attacks that it can be made with
    halves_dcv: bool = False
    martial: bool = False
    damage: Literal["normal", "killing", "nnd", "flash", "none"] = "normal"
    dc: int = 0  # added to Normal damage, or the whole of a damage of its own
    strength: int = 0  # added to STR in a contest
    velocity: int = 0  # it gains a Damage Class for each so many inches or metres
    effect: Literal["grab", "disarm", "shove"] | None = None
    falls: Literal["target", "both"] | None = None
    full_move: bool = False  # it may be made in the course of one
    follows: Literal["grab", "block"] | None = None
    range_mod: int = 0
    affects: str = ""  # the senses of its Flash, with commas
    note: str = ""  # what remains the GM's


STRIKE = Maneuver("Strike", MAN_STRIKE)


class Purchase(Stored, frozen=True, cache_hash=True):
    """Combat Skill Levels bought together. They cover whole `kinds` of combat, or what `names` lists."""

    name: str
    count: int
    cost: int
    kinds: tuple[Kind, ...] = ()
    names: tuple[str, ...] = ()  # attacks, tags and maneuvers
    only: Literal["offense", "defense"] | None = None
    overall: bool = False
    limitation: str = ""
    allow: str = ""  # the GM's permission, for the whole fight


class PenaltyLevels(Stored, frozen=True):
    name: str
    count: int
    against: str  # range, location, block, a condition, or dcv
    names: tuple[str, ...] = ()  # attacks, tags, maneuvers or kinds, none for all; against dcv, what lowers it
    group: bool = False  # bought for a group, even if only one name is known


class Reflexes(Stored, frozen=True):
    """Lightning Reflexes with some actions only."""

    bonus: int
    names: tuple[str, ...]


class Defense(Stored, frozen=True):
    """Protection on top of the sheet's own, that covers part of him or part of the time."""

    name: str
    values: dict[str, int]
    locations: tuple[int, ...] = ()  # the Hit Location rolls that it covers; none for all
    activation: int | None = None
    end: int = 0  # for each Phase in which it is on
    on: bool = True  # as the fight begins
    only: tuple[str, ...] = ()  # the special effects against which it counts; none for all
    never: tuple[str, ...] = ()
    conscious: bool = False  # he must be awake to the blow
    ablative: Literal["body", "stun"] | None = None  # what wears it down by getting past it
    active_points: int | None = None
    tags: tuple[str, ...] = ()
    note: str = ""
    use: Limits = FREE
    immune: tuple[str, ...] = ()  # what it gives him that stops an NND
    constant: bool = False  # it is not Persistent, although it costs no END
    charges: int | None = None
    pool: str = ""
    continuing: Continuing = 0


class ConstantPower(Stored, frozen=True):
    """A power that is switched on, and then kept on."""

    name: str
    power: str  # which one it is
    end: int = 0  # as it comes on, and for each later Phase
    tags: tuple[str, ...] = ()  # its special effects
    against: tuple[str, ...] = ()  # the attacks and special effects against which it fails
    on: bool = False  # as he joins the fight
    persistent: bool = False
    levels: int = 0  # how much of it he has
    changes: Changes = ()  # to his characteristics, in place of the power's usual ones
    affects: str = ""  # senses, or a trait that it raises
    attack: str = ""  # what a Damage Shield does
    every: int = 0  # Segments
    fade: int = 0
    most: int = 0
    only_restores: bool = False  # what it absorbs takes him no higher than his starting value
    active_points: int | None = None
    activation: int | None = None
    note: str = ""
    use: Limits = FREE
    charges: int | None = None
    pool: str = ""
    continuing: Continuing = 0


Switchable = Defense | ConstantPower
Ability = Attack | Switchable | Movement
Named = TypeVar("Named", bound=Ability | Purchase | Framework | Reserve)


def pool_of(ability: Ability) -> str:
    """The name under which its Charges are counted."""
    return ability.pool or ability.name


def parted(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


class HeroSheet(Sheet, frozen=True, kw_only=True, dict=True):
    characteristics: dict[str, int]  # the rarer defences are left out when they are 0
    edition: Edition = 5
    attacks: tuple[Attack, ...] = ()
    levels: tuple[Purchase, ...] = ()
    penalty_levels: tuple[PenaltyLevels, ...] = ()
    defense_maneuver: int = 0
    martial: tuple[str, ...] = ()  # from the book
    maneuvers: tuple[Maneuver, ...] = ()  # his own
    extra_dc: int = 0
    ranged_dc: int = 0
    defenses: tuple[Defense, ...] = ()
    powers: tuple[ConstantPower, ...] = ()
    immune: tuple[str, ...] = ()  # what he has that stops an NND
    lightning_reflexes: int = 0
    reflexes: tuple[Reflexes, ...] = ()
    rapid_attack: bool = False
    rapid_attack_with: Literal["hth", "ranged"] | None = None  # if not with both
    two_weapon_fighting: bool = False
    breakfall: int | None = None
    automaton: Automaton | None = None
    minion: int = 0  # the hits that drop him
    skills: tuple[KnownSkill, ...] = ()
    movement: tuple[Movement, ...] = ()
    senses: tuple[Sense, ...] = ()  # with which he can target, besides sight
    frameworks: tuple[Framework, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    vulnerabilities: tuple[Vulnerability, ...] = ()
    susceptibilities: tuple[Susceptibility, ...] = ()
    extra_damage: tuple[ExtraDamage, ...] = ()
    find_weakness: int | None = None
    find_weakness_with: tuple[str, ...] = ()  # attacks, tags or kinds; none for all
    lack_of_weakness: int = 0
    str_end: Literal["half", "zero"] | None = None
    unplayed: tuple[str, ...] = ()  # purchases that are left to the GM
    luck: int = 0  # dice
    unluck: int = 0
    martial_with: tuple[str, ...] = ()  # the attacks and tags that his art is for; none if that is not known
    groups: tuple[str, ...] = ()  # the tags of his attacks that are no special effect
    danger_sense: DangerSense | None = None  # its roll is among his skills

    def __getitem__(self, characteristic: str) -> int:
        return self.characteristics.get(characteristic, 0)

    @cached_property
    def every_attack(self) -> tuple[Attack, ...]:
        """Those that he can make. One that belongs to a Constant power goes off by itself."""
        made = tuple(each for each in self.attacks if all(power.attack != each.name for power in self.powers))
        return made if any(attack.name.casefold() == "punch" for attack in made) else (*made, PUNCH)

    @property
    def switchables(self) -> tuple[Switchable, ...]:
        return *self.defenses, *self.powers

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return *self.attacks, *self.switchables, *self.movement

    @cached_property
    def calls(self) -> tuple[str, ...]:
        """The names by which it calls on mechanics: those of the lists that he has, and of his Constant powers."""
        lists = ("defenses", "powers", "frameworks", "reserves", "vulnerabilities", "susceptibilities", "martial_with")
        limits = ["limits"] * any(
            each.use.linked or each.use.throughout or each.use.every_phase for each in self.abilities
        )
        limits += ["charges"] * any(each.charges is not None for each in self.switchables)
        own = (name for name in (*lists, "danger_sense") if getattr(self, name))
        return *own, *(each.power for each in self.powers), *limits

    @cached_property
    def attack_calls(self) -> tuple[str, ...]:
        """Those by which it calls on mechanics for each attack that he makes."""
        return tuple(name for name in ("extra_damage", "find_weakness") if getattr(self, name))

    def knows(self, maneuver: Maneuver) -> bool:
        return not maneuver.martial or maneuver.name in self.martial or maneuver in self.maneuvers

    def attack(self, name: str) -> Attack:
        return self._called(name, self.every_attack, "attack")

    def purchase(self, name: str) -> Purchase:
        return self._called(name, self.levels, "levels")

    def defense(self, name: str) -> Defense:
        return self._called(name, self.defenses, "defence")

    def power(self, name: str) -> ConstantPower:
        return self._called(name, self.powers, "power")

    def switchable(self, name: str) -> Switchable:
        return self._called(name, self.switchables, "defence or power")

    def ability(self, name: str) -> Ability:
        return self._called(name, (*self.abilities, PUNCH), "attack, defence or power")

    def framework(self, name: str) -> Framework:
        return self._called(name, self.frameworks, "framework")

    def reserve(self, name: str) -> Reserve:
        return self._called(name, self.reserves, "END Reserve")

    def _called(self, name: str, among: Iterable[Named], what: str) -> Named:
        for each in among:
            if each.name == name:
                return each
        raise BadInput(f"{self.name} has no {what} called {name}.")
