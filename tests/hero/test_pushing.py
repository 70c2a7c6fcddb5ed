import pytest

from tests.hero.ring import odds, power, ring, value


def test_each_point_costs_one_end():
    assert odds(ring(), "push 10", "damage", "end") == ("10d6", 14)


def test_it_stops_at_ten_points_and_needs_a_power_that_costs_end():
    assert ring().refused("attack Birch push 11") == "PUSHING"
    assert ring(power("4d6", charges=4)).refused("attack Birch push 5") == "PUSHING"


@pytest.mark.parametrize(("roll", "damage", "end"), [(11, "9d6", 91), (12, "8d6", 96)])
def test_a_hero_needs_an_ego_roll(roll, damage, end):
    fight = ring(options=["heroic"])
    assert (fight.play(f"attack Birch push 10 ego {roll} roll 5")["damage"], value(fight, "end", "Ash")) == (
        damage,
        end,
    )


def test_the_str_that_holds_a_gun_does_not_let_it_be_pushed():
    assert ring(power("2d6K", str_min=10)).refused("attack Birch push 10") == "PUSHING"


@pytest.mark.parametrize(
    ("kind", "affects", "dice"), [("flash", "sight", "9d6"), ("flash", "hearing", "11d6"), ("dispel", "Ward", "11d6")]
)
def test_the_points_buy_dice_at_the_powers_own_price(kind, affects, dice):
    assert odds(ring(power("8d6", power=kind, affects=affects)), "push 9", "damage") == dice
