"""A HERO character as the engine needs it. Every value is final: `characteristics.py` fills the gaps."""

from typing import Literal

from msgspec import Struct

from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import Sheet

Kind = Literal["hth", "ranged", "mental"]
KINDS: tuple[Kind, ...] = ("hth", "ranged", "mental")
PHYSICAL: tuple[Kind, ...] = ("hth", "ranged")
KIND_NAMES: dict[Kind, str] = {"hth": "HTH", "ranged": "Ranged", "mental": "Mental"}


class Attack(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    kind: Kind
    damage: Damage | None = None  # as bought, before STR and maneuvers
    defense: Literal["pd", "ed"] = "pd"
    str_min: int | None = None  # having one makes it a weapon
    tags: tuple[str, ...] = ()  # the groups that levels may name
    advantages: tuple[str, ...] = ()
    end: int | None = None  # worked out from the dice unless given
    negative: int = 0  # Negative Combat Skill Levels
    lowers: Literal["ocv", "dcv"] | None = None


PUNCH = Attack("Punch", "hth", Damage())


class Purchase(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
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


class HeroSheet(Sheet, frozen=True, kw_only=True):
    characteristics: dict[str, int]
    attacks: tuple[Attack, ...] = ()
    levels: tuple[Purchase, ...] = ()
    defense_maneuver: int = 0
    martial: tuple[str, ...] = ()
    extra_dc: int = 0

    def __getitem__(self, characteristic: str) -> int:
        return self.characteristics[characteristic]

    @property
    def every_attack(self) -> tuple[Attack, ...]:
        own_punch = any(attack.name.casefold() == "punch" for attack in self.attacks)
        return self.attacks if own_punch else (*self.attacks, PUNCH)

    def attack(self, name: str) -> Attack:
        for attack in self.every_attack:
            if attack.name == name:
                return attack
        raise BadInput(f"{self.name} has no attack called {name}.")

    def purchase(self, name: str) -> Purchase:
        for purchase in self.levels:
            if purchase.name == name:
                return purchase
        raise BadInput(f"{self.name} has no levels called {name}.")
