"""A tiny cast. Append TOML lines to a roster to give that character more."""

from tests.table import Fight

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
