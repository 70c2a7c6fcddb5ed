"""A tiny cast. Append TOML lines to a roster to give that character more."""

import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.table import Fight, character

# CV 7, ECV 4; Phases 3 6 9 12; REC 7
KESTREL = """
[[combatant]]
name = "Kestrel"
str = 15
dex = 21
con = 20
ego = 12
spd = 4
pd = 10
ed = 10
stun = 35
attacks = [{ name = "Gale", kind = "ranged", damage = "8d6", defense = "ed" }]
"""
ALL_COMBAT = 'levels = [{ name = "Ace", count = 4, cost = 8 }]\n'

# CV 4, ECV 3; Phases 4 8 12; REC 12; Punch 7d6
SLAG = """
[[combatant]]
name = "Slag"
str = 35
dex = 12
con = 25
body = 15
spd = 3
pd = 18
ed = 12
stun = 50
"""


def hero(*rosters, options=(), rules="hero5"):
    return Fight(rules, *rosters, options=options)


def attack(name, kind, damage, **keys):
    return {"name": name, "kind": kind, "damage": damage, **keys}


def level(cost, covering=None, *, count=2, name="Skill", **keys):
    return {"name": name, "count": count, "cost": cost, **({"with": covering} if covering else {}), **keys}


def wren(*levels, **keys):
    """Kestrel's figures with an attack of every kind. Her weapons are just heavy enough for STR to add nothing."""
    attacks = [
        attack("Gale", "ranged", "8d6", defense="ed"),
        attack("Sabre", "hth", "1d6+1K", str_min=15, tags=["Swords"]),
        attack("Foil", "hth", "1d6K", str_min=15, tags=["Swords"]),
        attack("Cudgel", "hth", "4d6", str_min=15),
        attack("Bow", "ranged", "2d6K", str_min=15),
        attack("Dread", "mental", "4d6"),
    ]
    figures = {"str": 15, "dex": 21, "con": 20, "ego": 12, "spd": 4, "pd": 10, "ed": 10, "stun": 35}
    return character("Wren", **figures | {"attacks": attacks, "levels": levels} | keys)


def duel(*levels, options=(), slag="", **keys):
    """Wren against Slag, in her first Phase. `slag` is more TOML for him."""
    return hero(wren(*levels, **keys), SLAG + slag, options=options).given("start")


def purchase_refused(*levels, **keys):
    """The rule under which a roster with these levels is refused."""
    with pytest.raises(Refusal) as refusal:
        duel(*levels, **keys)
    return refusal.value.rule


def blow(stun, body=0):
    """Slag's Punch, landing so that Wren takes this much past her PD of 10."""
    return f"Slag: attack Wren with Punch hits 30 stun {stun + 10} body {body + 10}"


def ocv(fight, attack="Gale", who="Wren", target="Slag"):
    return fight.play(f"{who}: odds {target} with {attack}")["ocv"]


def dcvs(fight, who="Wren"):
    """Against HTH, Ranged and mental attacks."""
    dcv = fight.show(who)["dcv"]
    return dcv["hth"], dcv["ranged"], dcv["mental"]


def uses(fight, purchase="Skill", who="Wren"):
    assigned = fight.show(who)["levels"][purchase]
    return {use: assigned[use] for use in ("ocv", "dcv", "oecv", "decv", "damage") if assigned[use]}


def vitals(fight, who="Wren"):
    shown = fight.show(who)
    return shown["stun"], shown["body"], shown["end"]


def conditions(fight, who="Wren"):
    return set(fight.show(who)["conditions"])


def stops(fight, count):
    """The Segment and the actor at each of the next places where `next` stops."""
    return [(data["segment"], data["acting"]) for data in (fight.play("next") for _ in range(count))]
