"""A tiny cast. Keyword arguments change or add roster keys."""

from phasekeeper.store.verification import verify_fight
from tests.table import Fight, character

SKILLS = [
    {"name": "Swords", "ranks": 6, "stat": "str", "ab": 10, "moves": ["All Out Attack", "Cut"]},
    {"name": "Knives", "ranks": 3, "stat": "dex", "ab": 5},
    {"name": "Bows", "ranks": 6, "stat": "dex", "ab": 8, "moves": ["Brace", "Double Shot", "Defensive Shot"]},
    {"name": "Hammers", "ranks": 2, "stat": "str", "moves": ["Cut"]},
]
WEAPONS = {
    "Broadsword": "Swords",  # Base Damage 10
    "Greatsword": "Swords",  # 12
    "Dagger": "Knives",  # 5
    "Long Bow": "Bows",  # 10
    "Heavy Crossbow": "Bows",  # 11
    "Mace": "Hammers",  # 10
}
SPELLS = [{"name": "Arcane Bolt"}, {"name": "Elemental Bolt"}, {"name": "Cause Fear"}]


def wren(**keys):
    """Str +2; Dex, Spd and Will +1."""
    weapons = [{"name": name, "skill": skill} for name, skill in WEAPONS.items()]
    sheet = {"str": 16, "dex": 13, "spd": 13, "will": 13, "training": 2, "points": 10, "hp": 50, "def": 18, "ar": 4}
    return character("Wren", **sheet | {"side": "party", "skills": SKILLS, "weapons": weapons} | keys)


def troll(**keys):
    weapons = [{"name": "Club", "ab": 9, "base_damage": 8}, {"name": "Claws", "ab": 7, "base_damage": 4}]
    return character("Troll", **{"hp": 60, "def": 15, "ar": 5, "weapons": weapons} | keys)


def rats(**keys):
    weapons = [{"name": "Bite", "ab": 3, "base_damage": 6}]
    return character("Rat", **{"count": 3, "hp": 5, "def": 12, "weapons": weapons} | keys)


def move(name, **keys):
    return character(name, **keys).replace("[[combatant]]", "[[move]]")


def novus(*rosters, options=()):
    return Fight("novus", *rosters, options=options)


def duel(hero=None, foe=None, *others):
    """Wren has initiative 18 and the Troll 7, so the Troll is to declare."""
    fight = novus(hero or wren(), foe or troll(), *others)
    return fight.given("Wren: initiative 9 8", "Troll: initiative 3 4", "start")


def declaring(hero=None, foe=None, *others):
    """The Troll has declared nothing, and Wren is to declare."""
    return duel(hero, foe, *others).given("declare nothing")


def clash(hers, his="nothing", *, hero=None, foe=None):
    """Both have declared, and Wren is up."""
    return duel(hero, foe).given(f"declare {his}", f"declare {hers}")


def hit(points=1, attack="attack Troll with Broadsword", his="nothing", **cast):
    """Wren has just hit the Troll by ten for each Boon Point."""
    return clash(attack, his, **cast).given(f"resolve total {15 + 10 * points}")


def swarm(options=()):
    """Three Rats share initiative 7, and the first is to declare."""
    fight = novus(wren(), rats(), options=options)
    return fight.given("Wren: initiative 9 8", "Rat 1: initiative 3 4", "start")


def next_round(fight):
    """Pass on until a new round begins. Nothing may be left to roll."""
    now = fight.play("show")["round"]
    while fight.play("next")["round"] == now:
        pass
    return fight


def sheet_of(**keys):
    return novus(character("Novice", **keys)).show("Novice")


def odds(fight, words, who="Wren"):
    return fight.play(f"{who}: odds {words}")


def last_entry(fight):
    return fight.history.fight.version


def trying(hers="attack Troll as Trick", his="nothing", *, hero=None, foe=None, **keys):
    """Both have declared, and Wren is up. Everyone has a Basic Move called Trick, with these keys."""
    fight = duel(hero, foe, move("Trick", **{"ap": 3} | keys))
    return fight.given(f"declare {his}", f"declare {hers}")


def verifies(fight):
    return verify_fight(fight.store.catalogue, fight.session.name, fight.history.head).fault is None
