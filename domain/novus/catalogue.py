"""The Combat Moves and spells whose figures are published. A roster adds the rest."""

from typing import Literal

from phasekeeper.domain.messages import Stored

Kind = Literal["melee", "ranged", "unarmed", "any"]
Does = Literal["attack", "block", "dodge"]
Needs = Literal["edged", "bow"]
Stat = Literal["chr", "con", "dex", "int", "spd", "str", "will", "wis"]

KINDS: tuple[Kind, ...] = ("melee", "ranged", "unarmed", "any")
DOES: tuple[Does, ...] = ("attack", "block", "dodge")
NEEDS: tuple[Needs, ...] = ("edged", "bow")
STATS: tuple[Stat, ...] = ("chr", "con", "dex", "int", "spd", "str", "will", "wis")


class Effects(Stored, frozen=True):
    """What a Move does besides its figures, as far as the engine enforces it."""

    does: Does = "attack"
    needs: Needs | None = None
    damage: int = 0  # added to Base Damage
    scaled: bool = True
    ignores_armor: bool = False
    braced: bool = False  # its AB only cancels range penalties
    disarms: bool = False
    arrows: int = 1


class Move(Stored, frozen=True):
    name: str
    kind: Kind
    cost: int = 0  # in Character Points; a Basic Move is free
    ab: int = 0
    defense: int = 0
    ap: int = 0
    bma: bool = False  # `ap` is added to the weapon's BMA
    rng: int = 0
    effects: Effects = Effects()
    text: str = ""  # what is left to the GM, who sees it when the Move is used

    @property
    def basic(self) -> bool:
        return self.cost == 0


BASIC_MELEE = Move("Basic Melee Attack", "melee", bma=True)
BASIC_SHOT = Move("Basic Shot", "ranged", ap=2)
BASIC_BLOCK = Move("Basic Block", "melee", ap=3, effects=Effects(does="block"))
BASIC_DODGE = Move("Basic Dodge", "any", defense=3, ap=3, effects=Effects(does="dodge"))
# The book's unarmed Moves are not at hand. This is its plain unarmed attack, under a name of ours.
BRAWL = Move("Brawl", "unarmed", ap=3)

MOVES = (
    BASIC_MELEE,
    BASIC_SHOT,
    BRAWL,
    BASIC_BLOCK,
    BASIC_DODGE,
    Move("Basic Disarm", "melee", bma=True, effects=Effects(disarms=True)),
    Move("All Out Attack", "melee", 6, ab=2, defense=-2, ap=2, bma=True, effects=Effects(damage=4)),
    Move("Cut", "melee", 5, 1, 1, bma=True, effects=Effects(needs="edged", scaled=False, ignores_armor=True)),
    Move("Brace", "ranged", 4, ab=5, ap=3, effects=Effects(braced=True)),
    Move("Defensive Shot", "ranged", 3, ab=-2, defense=4, ap=2),
    Move(
        "Double Shot",
        "ranged",
        4,
        ab=2,
        ap=3,
        effects=Effects(needs="bow", arrows=2),
        text="Two targets must be on one side of the archer, within 5 feet of each other per 20 feet of range.",
    ),
)


class Spell(Stored, frozen=True):
    name: str
    ctn: int
    sp: int
    range: int = 0
    base_damage: int | None = None  # if it has any, it attacks DEF
    damage_stat: Stat | None = None
    save: Stat | None = None
    save_tn: int = 15
    boostable: bool = False  # more damage or range can be had for a higher CTN and more Spell Points
    text: str = ""

    @property
    def targeted(self) -> bool:
        return self.base_damage is not None or self.save is not None


SPELLS = (
    Spell("Arcane Bolt", 16, 1, 50, base_damage=4, boostable=True),
    Spell("Elemental Bolt", 20, 2, 50, 4, "int", text="If it is fire, it lights flammable gear half the time."),
    Spell("Cause Fear", 22, 3, 20, save="will", save_tn=16, text="The target does nothing but flee for a minute."),
)
PUBLISHED = {move.name.casefold(): move for move in MOVES}
