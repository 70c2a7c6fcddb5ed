"""The published weapons, armour and shields."""

from typing import Literal

from phasekeeper.domain.messages import Stored

Size = Literal["tiny", "small", "medium", "large", "huge"]
Harm = Literal["bashing", "slashing", "piercing"]
BodyPart = Literal["head", "arm", "leg"]

SIZES: tuple[Size, ...] = ("tiny", "small", "medium", "large", "huge")
HARMS: tuple[Harm, ...] = ("bashing", "slashing", "piercing")
BODY_PARTS: tuple[BodyPart, ...] = ("head", "arm", "leg")


class Weapon(Stored, frozen=True):
    name: str
    size: Size | None = None  # fists, claws and teeth have none
    dr: int = 0
    types: tuple[Harm, ...] = ()  # with none, the GM judges what it can do
    increment: int = 0  # in feet
    throw: int = 0  # for a thrown weapon with no increment of its own: so many times the thrower's Str
    thrown: bool = False  # it leaves the hand
    missile: bool = False  # it is no use in melee
    load: int = 0  # the AP that loading takes
    bow: bool = False
    skill: str = ""
    ab: int | None = None  # a creature's, as printed
    base_damage: int | None = None  # the same
    stowed: bool = False  # it must be drawn first
    natural: bool = False  # part of the body, although it has a size
    tags: tuple[str, ...] = ()  # such as magic, for creatures that resist the rest

    @property
    def is_natural(self) -> bool:
        return self.natural or self.size is None

    @property
    def hands(self) -> int:
        if self.is_natural:
            return 0
        return 2 if self.load or self.size in ("large", "huge") else 1

    def can_be(self, *harms: Harm) -> bool:
        return not self.types or any(harm in self.types for harm in harms)


_B: tuple[Harm, ...] = ("bashing",)
_S: tuple[Harm, ...] = ("slashing",)
_P: tuple[Harm, ...] = ("piercing",)

BOW_LOAD = 3  # AP
UNARMED = Weapon("Unarmed", types=_B)
BARE_HANDS = ("punch", "fist", "fists", "brawl")  # what else people call it

WEAPONS = (
    UNARMED,
    Weapon("Ball & Chain", "medium", 8, _B),
    Weapon("Bastard Sword", "large", 9, _S + _P),
    Weapon("Baton", "tiny", 4, _B),
    Weapon("Battle Axe", "large", 10, _S),
    Weapon("Broadsword", "medium", 8, _S + _P),
    Weapon("Cestus", "tiny", 2, _B),
    Weapon("Club", "medium", 6, _B),
    Weapon("Composite Bow", "medium", 8, _P, 75, missile=True, load=3, bow=True),
    Weapon("Dagger", "tiny", 4, _S + _P, throw=1, thrown=True),
    Weapon("Dart", "tiny", 2, _P, throw=1, thrown=True, missile=True),
    Weapon("Falchion", "medium", 8, _S),
    Weapon("Greatsword", "large", 10, _S + _P),
    Weapon("Hand Axe", "small", 6, _S, throw=1, thrown=True),
    Weapon("Heavy Crossbow", "large", 10, _P, 70, missile=True, load=10),
    Weapon("Javelin", "small", 7, _P, throw=2, thrown=True),
    Weapon("Light Crossbow", "medium", 8, _P, 50, missile=True, load=5),
    Weapon("Long Bow", "medium", 9, _P, 70, missile=True, load=3, bow=True),
    Weapon("Mace", "medium", 8, _B),
    Weapon("Main Gauche", "tiny", 4, _S + _P),
    Weapon("Morning Star", "medium", 8, _B),
    Weapon("Pole Arms", "huge", 11, _P),
    Weapon("Pole Axe", "huge", 11, _S),
    Weapon("Quarterstaff", "large", 8, _B),
    Weapon("Rapier", "medium", 8, _P),
    Weapon("Sai", "tiny", 4, _P),
    Weapon("Scimitar", "small", 7, _S),
    Weapon("Short Bow", "small", 6, _P, 50, missile=True, load=3, bow=True),
    Weapon("Short Spear", "medium", 8, _P, throw=2, thrown=True),
    Weapon("Short Sword", "small", 6, _S + _P),
    Weapon("Sling", "small", 5, _B, 40, missile=True, load=3),
    Weapon("Sling Shot", "small", 6, _B, 30, missile=True, load=3),
    Weapon("Smallsword", "medium", 7, _P + _S),
    Weapon("Spear", "large", 9, _P, throw=2, thrown=True),
    Weapon("War Hammer", "medium", 8, _B),
)


class Armor(Stored, frozen=True):
    name: str
    ar: int
    penalty: int = 0  # on skills that rest on Dex
    covers: BodyPart | None = None  # None is the torso
    called_ar: int = 0  # against a Called Shot at the part that it covers
    light: bool = False  # Agile Defense works in it


ARMOR = (
    Armor("Normal Clothing", 0, light=True),
    Armor("Soft Leather", 4, light=True),
    Armor("Reinforced Leather", 6),
    Armor("Chain", 8, -1),
    Armor("Scale", 10, -2),
    Armor("Plate", 12, -3),
    Armor("Skullcap", 1, 0, "head", 1, light=True),
    Armor("Pot Helm", 1, 0, "head", 3),
    Armor("Full Helm", 1, 0, "head", 5),
    Armor("Leather Bracers", 1, 0, "arm", 4, light=True),
    Armor("Reinforced Leather Bracers", 1, -1, "arm", 5, light=True),
    Armor("Metal Bracers", 1, -1, "arm", 6, light=True),
    Armor("Leather Greaves", 1, 0, "leg", 4),
    Armor("Reinforced Leather Greaves", 1, -1, "leg", 5),
    Armor("Metal Greaves", 1, -1, "leg", 6),
)

SHIELDS = {"small": 2, "normal": 3, "full": 4}
