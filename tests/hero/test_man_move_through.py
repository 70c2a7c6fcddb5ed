import pytest

from tests.hero.ring import dcv, odds, ring, sixth, value

CHARGE = 'attack Birch with Punch as "Move Through" velocity 12 roll 5 stun 30 body 8'


def test_velocity_adds_dice_and_costs_ocv():
    words = 'with Punch as "Move Through" velocity 20'
    assert (odds(ring(), words, "ocv", "damage"), odds(sixth(), words, "ocv", "damage")) == ((3, "10d6"), (5, "7d6"))


def test_he_takes_half_and_is_at_minus_three_dcv():
    fight = ring().given(CHARGE)
    assert (value(fight, "stun", "Ash"), dcv(fight)) == (40, 4)


@pytest.mark.parametrize(("roll", "stun"), [(7, 10), (9, 25)])
def test_he_takes_all_of_it_if_he_does_no_knockback(roll, stun):
    assert ring(options=["knockback"]).play(f"{CHARGE} knockback {roll}")["recoil"]["stun"] == stun


def test_velocity_is_inside_the_cap_on_killing_damage():
    assert odds(ring(), 'with Knife as "Move Through" velocity 30', "damage") == "2d6K"
