"""A sheet that is written in the keys of a roster must read back as the same sheet, or `edit` would lose something."""

import pytest
from msgspec.structs import replace

from phasekeeper.bundled import bundled_fights
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.files import read_documents
from phasekeeper.rosters.party import table_of
from tests.rosters.samples import checked, saved

EVERYTHING = """
[[combatant]]
name = "Factotum"
side = "party"
hidden = true
notes = ["A note"]
spd = 0
hardened = 1
martial = ["Legsweep"]
extra_dc = 1
immune = ["gas"]
breakfall = 12
rapid_attack = true
automaton = "cannot be stunned"
reflexes = [{ bonus = 2, with = "hth" }]
penalty_levels = [{ name = "Sights", against = "range", with = "Dart" }]
maneuvers = [{ name = "Wrench", does = "disarm", str = 10, phase = "full" }, { name = "Jab", dc = 1, falls = "both" }]
defenses = [{ name = "Helm", rpd = 3, locations = "3-5, 9", activation = 14, end = 1, on = false }]
levels = [{ name = "Guard", cost = 5, with = "dcv" }, { name = "All", cost = 10 }]
attacks = [
  { name = "Dart", kind = "ranged", damage = "1 pip K", end = 0, charges = 4, advantage_value = "1/2", autofire = 3 },
  { name = "Sap", kind = "hth", power = "drain", affects = "str", damage = "2½d6", advantages = ["penetrating"] },
  { name = "Hex", kind = "hth", negative = 2, lowers = "dcv" },
  { name = "Fist", kind = "hth", damage = "0d6" },
]
"""


def assert_round_trip(result):
    rules = result.roster.rules
    tables = [table_of(result.state, who) for who in result.state.combatants]
    again = read_documents([Document("again", {"combatant": tables}, str)], rules)
    assert list(again.sheets) == [replace(sheet, wounds={}) for sheet in result.roster.sheets]


def test_every_kind_of_hero_key(tmp_path):
    assert_round_trip(checked(saved(tmp_path, "a.toml", EVERYTHING), rules="hero5"))


@pytest.mark.parametrize("fight", bundled_fights(), ids=lambda fight: fight.title)
def test_the_bundled_rosters(fight):
    assert_round_trip(checked(fight.log.with_suffix(".toml"), rules=fight.rules))
