"""Fights with tell-tale foes, and everything that the players could read of one."""

import re

from msgspec import Struct
from msgspec.structs import astuple

from phasekeeper.domain.terms import Sum
from phasekeeper.projections.players.chronicle import Chronicle
from tests.hero.cast import ALL_COMBAT, KESTREL
from tests.table import Fight

PARTY = KESTREL + ALL_COMBAT + 'side = "party"\n'

# Phases 6 12
ALLY = """
[[combatant]]
name = "Bram"
side = "party"
str = 20
dex = 14
"""

# Phases 4 8 12. None of his figures is one that the party could come by honestly.
BRUTE = """
[[combatant]]
name = "Slag"
side = "syndicate"
str = 35
dex = 12
con = 913
body = 877
spd = 3
pd = 18
ed = 12
stun = 7919
end = 6007
rec = 811
attacks = [{ name = "Cannon 9d6", kind = "ranged", damage = "9d6" }]
levels = [{ name = "Streetwise", count = 2, cost = 8 }]
"""

# Phases 3 5 8 10 12
LURKER = """
[[combatant]]
name = "Nightjar"
hidden = true
dex = 26
spd = 5
stun = 4243
end = 4441
attacks = [
  { name = "Stiletto", kind = "hth", damage = "4d6" },
  { name = "Hex", kind = "hth", negative = 2, lowers = "ocv" },
]
"""

SECRETS = (
    "Nightjar",
    "Stiletto",
    "syndicate",
    "Streetwise",
    "9d6",
    "7919",
    "7899",
    "913",
    "877",
    "6007",
    "4243",
    "xyzzy",
)


def ambush(*rosters, **more):
    return Fight("hero5", *(rosters or (PARTY, BRUTE, LURKER)), **more)


def chronicle(fight):
    return Chronicle(fight.history, fight.history.fight)


def told(fight, number=None):
    return chronicle(fight).told(fight.history.entry(number or fight.history.fight.version))


def text(fight, number=None):
    found = told(fight, number)
    return found and found.text


def explained(fight, number=None):
    return chronicle(fight).explain(number or fight.history.fight.version)


def board(fight):
    return chronicle(fight).board(fight.session.state)


def row(fight, who):
    return next(each for each in board(fight).rows if each.name == who)


def everything(fight):
    """Every story, explanation, board and card, at every entry."""
    view, history, found = chronicle(fight), fight.history, []
    for entry in history.entries():
        state = history.at(entry.number).state
        found += [view.told(entry), view.explain(entry.number), view.board(state)]
        found += [view.card(state, who) for who in state.combatants]
    return found


def leaves(value):
    """The strings and numbers in a projection, with the total of each sum."""
    if isinstance(value, Sum):
        yield value.total
    if isinstance(value, Struct | list | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from leaves(part)
    elif isinstance(value, str | int):
        yield value


def words_in(value):
    return " ".join(map(str, leaves(value)))


def numbers_in(value):
    return {int(number) for number in re.findall(r"\d+", words_in(value))}
