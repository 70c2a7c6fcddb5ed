"""The creatures whose figures are published, in the keys of a roster."""

from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.rosters.fields import Values


def _stats(*values: int) -> Values:
    return dict(zip(STATS, values, strict=True))


def _weapon(name: str, ab: int, base_damage: int, **more: object) -> Values:
    return {"name": name, "ab": ab, "base_damage": base_damage} | more


_SKELETON = _stats(7, 16, 13, 10, 14, 15, 10, 10) | {
    "hp": 57,
    "def": 17,
    "ar": 5,
    "weapons": [_weapon("Short Sword", 9, 7), _weapon("Claws", 8, 5)],
    "resists": ["weapons"],
    "overcome_by": ["bashing", "magic"],
    "notes": [
        "Left to you: whoever its Claws wound makes a Con Save, or loses 1 Con for each 5 damage.",
        "Left to you: it heals 1 HP a minute, or in ten minutes once down, but not fire or holy damage.",
    ],
}
_ZOMBIE = _stats(6, 5, 7, 3, 10, 12, 10, 10) | {
    "hp": 40,
    "def": 16,
    "movement": 5,
    "weapons": [_weapon("Bash", 8, 6, natural=True), _weapon("Claw", 8, 4)],
    "immune": ["bashing"],
    "notes": ["Left to you: it heals 1 HP a minute, but not fire, acid or holy damage."],
}
_ORC = _stats(7, 16, 13, 10, 14, 17, 10, 10) | {
    "hp": 65,
    "def": 19,
    "ar": 8,
    "weapons": [_weapon("Falchion", 16, 10), _weapon("Long Bow", 13, 9)],
}

CREATURES: dict[str, Values] = {"Orc": _ORC, "Skeleton": _SKELETON, "Skeleton Warrior": _SKELETON, "Zombie": _ZOMBIE}
