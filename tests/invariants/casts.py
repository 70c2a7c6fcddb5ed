"""A roster for each game with as much of the game in it as will fit."""

from tests.hero.cast import attack, level
from tests.table import character

MARTIAL = [
    "Martial Strike",
    "Martial Block",
    "Martial Dodge",
    "Martial Throw",
    "Martial Grab",
    "Martial Disarm",
    "Martial Escape",
    "Killing Strike",
    "Nerve Strike",
    "Choke Hold",
    "Legsweep",
    "Sacrifice Throw",
]


def _hero(*, all_combat, overall, all_hth, mental):
    fencer = character(
        "Wren",
        side="party",
        str=18,
        dex=21,
        con=18,
        spd=5,
        pd=12,
        ed=10,
        rpd=4,
        stun=45,
        defense_maneuver=4,
        martial=MARTIAL,
        extra_dc=1,
        breakfall=12,
        lightning_reflexes=2,
        two_weapon_fighting=True,
        attacks=[
            attack("Sabre", "hth", "1d6+1K", str_min=12, tags=["Swords"]),
            attack("Maul", "hth", "5d6", str_min=20),
            attack("Pistol", "ranged", "1½d6K", charges=6, autofire=3, advantages=["armor piercing"]),
        ],
        levels=[
            level(3, ["Swords"], name="Blades", count=4),
            level(2, ["Pistol"], name="Aim"),
            level(overall, name="Overall"),
        ],
        penalty_levels=[{"name": "Keen", "count": 2, "against": "range"}],
        defenses=[{"name": "Vest", "rpd": 3, "locations": "9-13"}, {"name": "Charm", "ed": 4, "activation": 11}],
    )
    witch = character(
        "Old Moth",
        side="party",
        dex=14,
        ego=23,
        con=15,
        pre=25,
        spd=4,
        pd=10,
        ed=10,
        end=50,
        stun=40,
        mental_defense=5,
        attacks=[
            attack("Gale", "ranged", "8d6", defense="ed", advantages=["boostable"], charges=12),
            attack("Dread", "mental", "3d6"),
            attack("Burst", "ranged", "6d6", advantages=["explosion"], activation=14),
            attack("Fumes", "ranged", "3d6", advantages=["nnd", "area"], against="gas mask"),
            attack("Glare", "ranged", "4d6", power="flash"),
            attack("Web", "ranged", "3d6", power="entangle"),
            attack("Wither", "hth", "3d6", power="drain", affects="spd"),
            attack("Sap", "hth", "3d6", power="drain", affects="stun"),
            attack("Cheer", "hth", "3d6", power="aid", affects="dex"),
            {"name": "Hex", "kind": "hth", "negative": 3, "lowers": "dcv"},
        ],
        levels=[level(all_combat, name="Ace", count=3), level(mental, "mental", name="Mind")],
        powers=[{"name": "Mist", "power": "desolidification", "against": ["Sling"]}],
        defenses=[{"name": "Ward", "rpd": 6, "red": 6, "end": 1}],
    )
    brute = character(
        "Slag",
        str=40,
        dex=14,
        con=25,
        body=15,
        spd=3,
        pd=16,
        ed=12,
        rpd=5,
        stun=70,
        power_defense=1,
        physical_reduction=25,
        knockback_resistance=2,
        rapid_attack=True,
        attacks=[attack("Claw", "hth", "1d6K", advantages=["penetrating"])],
        levels=[level(all_hth, "hth", name="Brawl")],
    )
    sling = attack("Sling", "ranged", "4d6")
    roughs = character("Rough", count=3, dex=14, pd=5, spd=2, end=6, attacks=[sling], levels=[level(3, ["Sling"])])
    return fencer + witch + brute + roughs


def _novus():
    moves = """
[[move]]
name = "Wheeling Cut"
kind = "melee"
cost = 4
ab = -2
def = 1
ap = "BMA+3"

[[move]]
name = "High Arc"
kind = "ranged"
cost = 2
ap = 3
rng = 60

[[move]]
name = "Shoulder Dip"
kind = "melee"
ap = 2
harmless = true
on_hit = ["self ab +4 until next attack against this foe", "target def -2 until next attack"]
on_miss = ["self def -2 until end of next round", "self hp -1"]

[[move]]
name = "Rattle"
ap = 3
halved = true
pierce = 2
on_hit = ["target ap -2 for 1 round", "target stunned for 1 round unless con save 18 plus ranks", "target bleeding +1"]
on_use = ["self attacks", "self initiative +3 for 2 rounds"]

[[move]]
name = "Turning Blade"
does = "block"
ap = 2
on_block = ["self attacks", "target disarmed unless str save 20", "self damage +3 until next attack"]

[[move]]
name = "Answer"
ap = 3
multiply = 2
needs = ["after block", "pointed"]

[[move]]
name = "Jeer"
does = "other"
ap = 1
on_use = ["target actions -2 for 2 rounds unless will save 25", "target unconscious for 1 round unless will save 12"]

[[move]]
name = "Gather"
does = "other"
ap = 2
on_use = ["self hp +4", "self ap +2 until end of next round", "self ar +3 until next attack", "self prone for 2 rounds"]

[[move]]
name = "Unread"
ap = 3
effect = "Nobody has set this one up."
"""
    knight = character(
        "Wren",
        side="party",
        str=16,
        training=2,
        points=12,
        fate=6,
        ar=4,
        skills=[{"name": "Blades", "ranks": 9, "ab": 16, "moves": ["Cut", "All Out Attack", "Wheeling Cut"]}],
        weapons=[{"name": "Broadsword", "skill": "Blades"}, {"name": "Dagger", "skill": "Blades", "stowed": True}],
    )
    ward = {"name": "Ward", "ctn": 10, "sp": 1, "on_hit": ["target def +3 for 2 rounds", "target hp +5"]}
    archer = character(
        "Old Moth",
        side="party",
        dex=17,
        training=1,
        points=8,
        fate=3,
        casting=9,
        sp=8,
        spells=[{"name": "Arcane Bolt"}, {"name": "Cause Fear"}, ward],
        skills=[{"name": "Bows", "ranks": 9, "stat": "dex", "moves": ["Double Shot", "High Arc"]}],
        weapons=[{"name": "Long Bow", "skill": "Bows"}, {"name": "Heavy Crossbow", "skill": "Bows"}],
    )
    claws = [{"name": name, "ab": 12, "base_damage": 5, "size": "small"} for name in ("Claws", "Bite")]
    undead = {"resists": ["weapons"], "immune": ["spells", "dazed"], "overcome_by": ["bashing"]}
    beast = character("Slag", hp=90, ar=2, weapons=claws, **{"def": 13} | undead)
    spear = {"skills": [{"name": "Spears", "ranks": 1}], "weapons": [{"name": "Spear", "skill": "Spears"}]}
    return moves + knight + archer + beast + character("Rough", count=2, hp=15, **spear)


CASTS = {
    "novus": _novus(),
    "hero5": _hero(all_combat=8, overall=10, all_hth=5, mental=5),
    "hero6": _hero(all_combat=10, overall=12, all_hth=8, mental=6),
}
