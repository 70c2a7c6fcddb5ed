"""The Combat Moves and spells whose figures are published. A roster adds the rest."""

from typing import Literal, get_args

from phasekeeper.domain.messages import Stored

Kind = Literal["melee", "ranged", "unarmed", "any"]
Does = Literal["attack", "block", "dodge", "other"]
Needs = Literal[
    "edged",
    "bow",
    "pointed",
    "blunt",
    "thrown",
    "small",
    "large",
    "shield",
    "after block",
    "after moving",
    "prone foe",
    "not defensive",
]
Stat = Literal["chr", "con", "dex", "int", "spd", "str", "will", "wis"]
When = Literal["use", "hit", "miss", "block"]
Plus = Literal["margin", "ranks"]
Until = Literal["next attack", "end of round", "end of next round"]

KINDS: tuple[Kind, ...] = get_args(Kind)
DOES: tuple[Does, ...] = get_args(Does)
NEEDS: tuple[Needs, ...] = get_args(Needs)
STATS: tuple[Stat, ...] = get_args(Stat)
WHENS: tuple[When, ...] = get_args(When)
PLUSES: tuple[Plus, ...] = get_args(Plus)
UNTILS: tuple[Until, ...] = get_args(Until)

CHANGEABLE = ("ab", "def", "ap", "ar", "damage", "initiative", "actions")  # for a time
AT_ONCE = ("hp", "bleeding")
DISARMED, ATTACKS = "disarmed", "attack"
SAVE_TN = 15


class Result(Stored, frozen=True):
    """Something that follows from a Move, a spell or a Boon."""

    what: str  # a value, a condition, DISARMED, or ATTACKS for one more attack
    by: int = 0
    when: When = "hit"
    on: Literal["self", "target"] = "target"
    rounds: int = 0
    until: Until | None = None
    this_foe: bool = False  # it counts only between these two
    save: Stat | None = None  # the Save that escapes it
    tn: int = SAVE_TN
    plus: Plus | None = None  # what raises the Save's TN

    @property
    def is_round_def(self) -> bool:
        """Whether it says what a Move's DEF figure says: that using it changes one's DEF for the round."""
        return self == Result("def", self.by, "use", "self", until="end of round")


DISARM = Result(DISARMED, save="str", plus="margin")


class Effects(Stored, frozen=True):
    """What a Move or a spell does besides its figures, as far as the engine enforces it."""

    does: Does = "attack"
    needs: Needs | tuple[Needs, ...] | None = None
    damage: int = 0  # added to Base Damage
    scaled: bool = True
    ignores_armor: bool = False
    braced: bool = False  # its AB only cancels range penalties
    disarms: bool = False  # how older logs hold the result DISARM
    arrows: int = 1
    harmless: bool = False
    multiply: int = 1  # Base Damage
    halved: bool = False
    pierce: int = 0  # points of AR that it ignores
    tags: tuple[str, ...] = ()  # such as fire, for creatures that resist some things
    results: tuple[Result, ...] = ()

    @property
    def every_need(self) -> tuple[Needs, ...]:
        return (self.needs,) if isinstance(self.needs, str) else self.needs or ()

    @property
    def every_result(self) -> tuple[Result, ...]:
        return (DISARM, *self.results) if self.disarms else self.results

    @property
    def touch_target(self) -> bool:
        """Whether anything but a Block's answer needs a target."""
        aimed = (each for each in self.every_result if each.when != "block")
        return any(each.on == "target" or each.this_foe or each.what == ATTACKS for each in aimed)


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
    set_up: bool | None = None  # whether the GM has held its effects against its text

    @property
    def is_set_up(self) -> bool:
        """Text with no effect beside it may mean anything, unless the GM has said that it does not."""
        return (not self.text or self.effects != Effects()) if self.set_up is None else self.set_up

    @property
    def round_def(self) -> int:
        """What it does to its user's DEF, from the start of the round."""
        return self.defense + sum(each.by for each in self.effects.results if each.is_round_def)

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
    Move("Basic Disarm", "melee", bma=True, effects=Effects(results=(DISARM,))),
    Move(
        "All Out Attack", "melee", 6, ab=2, defense=-2, ap=2, bma=True, effects=Effects(damage=4, needs="not defensive")
    ),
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
    effects: Effects = Effects()

    @property
    def targeted(self) -> bool:
        return self.base_damage is not None or self.save is not None or self.effects.touch_target


SPELLS = (
    Spell("Arcane Bolt", 16, 1, 50, base_damage=4, boostable=True),
    Spell("Elemental Bolt", 20, 2, 50, 4, "int", text="If it is fire, it lights flammable gear half the time."),
    Spell(
        "Cause Fear",
        22,
        3,
        20,
        save="will",
        save_tn=16,
        text="The target does nothing but flee for a minute.",
        effects=Effects(results=(Result("fleeing", rounds=12),)),
    ),
)
PUBLISHED = {move.name.casefold(): move for move in MOVES}
