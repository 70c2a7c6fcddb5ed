import pytest

from tests.hero.cast import attack
from tests.hero.ring import BOLT, KNIFE, RIFLE, odds, ring, sixth, told

SWORD = attack("Sword", "hth", "2d6K", tags=["Blades"])
MASTER = {"name": "Master", "dc": 9, "with": ["Blades"]}
AMBUSH = {"name": "Ambush", "dc": 3, "killing": True, "when": "from hiding"}


@pytest.mark.parametrize(
    ("strength", "options", "dice"), [(15, [], "6d6K"), (25, [], "6½d6K"), (15, ["doubling-cap"], "4d6K")]
)
def test_three_levels_of_weapon_master_with_a_2d6_sword(strength, options, dice):
    assert odds(sixth(SWORD, extra_damage=[MASTER], str=strength, options=options), "", "damage") == dice


def test_it_leaves_other_attacks_alone():
    fight = sixth(extra_damage=[MASTER, {"name": "Any", "dc": 3}])
    assert (odds(fight, "with Bolt", "damage"), odds(fight, "with Mind", "damage")) == ("11d6", "4d6")


def test_a_deadly_blow_waits_for_the_gms_word_and_says_so():
    fight = sixth(RIFLE, BOLT, extra_damage=[AMBUSH])
    assert "+3 DC `using Ambush` (from hiding)" in told(fight, "odds Birch")
    assert (odds(fight, "", "damage"), odds(fight, "using Ambush", "damage")) == ("2d6K", "3d6K")
    assert fight.refused("attack Birch with Bolt using Ambush") == "DC-TALENT"


def test_in_5th_edition_it_raises_the_cap():
    assert odds(ring(KNIFE, extra_damage=[AMBUSH], str=60), "using Ambush", "damage") == "4d6K"
