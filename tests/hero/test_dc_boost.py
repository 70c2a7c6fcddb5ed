import pytest

from tests.hero.ring import odds, power, ring, value

CELLS = power("6d6", charges=8, advantages=["boostable"])


def test_each_extra_charge_adds_a_class():
    fight = ring(CELLS)
    assert (fight.play("attack Birch boost 2 roll 5")["damage"], value(fight, "charges", "Ash")) == (
        "8d6",
        {"Power": 5},
    )


def test_there_are_at_most_four_and_only_if_they_are_boostable():
    assert (ring(CELLS).refused("attack Birch boost 5"), ring().refused("attack Birch boost 1")) == ("DC-BOOST",) * 2


@pytest.mark.parametrize(("dice", "boost", "boosted"), [("1d6", 1, "1d6+1"), ("2½d6", 4, "4d6")])
def test_dice_that_cost_15_points_take_three_classes_each(dice, boost, boosted):
    curse = power(dice, power="transform", advantages=["boostable"], charges=9)
    assert odds(ring(curse), f"boost {boost}", "damage") == boosted
