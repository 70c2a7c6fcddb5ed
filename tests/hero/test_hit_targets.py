import pytest

from tests.hero.cast import character, duel, vitals
from tests.hero.ring import power, ring


def outnumbered():
    return duel(slag=character("Rough", count=2, dex=5))


@pytest.mark.parametrize("targets", ["Slag, Rough 1", "Rough*"])
def test_a_strike_has_one_target(targets):
    assert outnumbered().refused(f"attack {targets} with Gale") == "HIT-TARGETS"


def test_with_the_gms_permission_each_target_gets_a_roll_of_its_own():
    fight = outnumbered().given('attack Rough* with Gale roll 18 roll 9 stun 12 body 0 allow "a wide gust"')
    assert (vitals(fight, "Rough 1")[0], vitals(fight, "Rough 2")[0]) == (20, 10)


def test_self_only_and_others_only():
    aid = power("2d6", "hth", power="aid", affects="str")
    assert ring(aid | {"limitations": ["self only"]}).refused("attack Birch") == "HIT-TARGETS"
    assert ring(aid | {"limitations": ["others only"]}).refused("attack Ash") == "HIT-TARGETS"
