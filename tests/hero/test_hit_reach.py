import pytest

from tests.hero.cast import duel
from tests.hero.ring import KNIFE, ring


@pytest.mark.parametrize("distance", [0, 1])
def test_a_hth_attack_reaches_the_next_hex(distance):
    assert duel().play(f"attack Slag with Sabre range {distance} roll 9")["hit"]


def test_it_reaches_no_further():
    assert duel().refused("attack Slag with Sabre range 2") == "HIT-REACH"


def test_with_the_gms_permission_it_takes_no_range_penalty():
    assert duel().play('attack Slag with Punch range 6 roll 14 allow "she stretches"')["hit"]


def test_a_long_weapon_reaches_further():
    fight = ring(KNIFE | {"reach": 2})
    assert fight.refused("attack Birch range 4") == "HIT-REACH"
    fight.play("attack Birch range 3")
