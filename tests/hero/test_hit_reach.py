import pytest

from tests.hero.cast import duel


@pytest.mark.parametrize("distance", [0, 1])
def test_a_hth_attack_reaches_the_next_hex(distance):
    assert duel().play(f"attack Slag with Sabre range {distance} roll 9")["hit"]


def test_it_reaches_no_further():
    assert duel().refused("attack Slag with Sabre range 2") == "HIT-REACH"


def test_with_the_gms_permission_it_takes_no_range_penalty():
    assert duel().play('attack Slag with Punch range 6 roll 14 allow "she stretches"')["hit"]
