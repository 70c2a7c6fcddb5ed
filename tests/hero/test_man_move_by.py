import pytest

from tests.hero.ring import odds, power, ring, sixth


def test_half_str_and_a_fifth_of_the_velocity():
    assert odds(ring(), 'with Punch as "Move By" velocity 14', "ocv", "damage") == (5, "4d6")


def test_each_extra_target_is_minus_two():
    assert odds(ring(), 'with Punch as "Move By"', "ocv", target="Birch, Cedar") == 3


def test_he_takes_a_third_against_his_own_defences():
    reply = ring().play('attack Birch with Punch as "Move By" velocity 10 roll 5 stun 24 body 8')
    assert (reply["taken"], reply["recoil"]) == ({"stun": 24, "body": 8}, {"stun": 3, "body": 0})


def test_sixth_edition_counts_metres():
    assert odds(sixth(), 'with Punch as "Move By" velocity 20', "damage") == "4d6"


@pytest.mark.parametrize(("bought", "dice"), [("6d6", "7d6"), ("5d6", "6½d6")])
def test_it_halves_the_dice_of_a_hand_to_hand_attack(bought, dice):
    assert odds(ring(power(bought, "hth")), 'as "Move By" velocity 10', "damage") == dice


def test_flight_of_30_m_adds_3d6():
    assert odds(sixth(), 'with Punch as "Move By" velocity 30', "damage") == "5d6"
