import pytest

from tests.hero.cast import attack, duel, vitals


def cost(kind, damage, roll=9, **keys):
    fight = duel(attacks=[attack("Power", kind, damage, **keys)]).given(f"attack Slag roll {roll}")
    return 40 - vitals(fight)[2]


@pytest.mark.parametrize(
    ("kind", "damage", "end"), [("ranged", "8d6", 4), ("ranged", "9d6", 4), ("ranged", "2d6K", 3), ("mental", "4d6", 4)]
)
def test_a_power_costs_one_for_ten_active_points_and_a_half_is_dropped(kind, damage, end):
    assert cost(kind, damage) == end


def test_it_costs_at_least_one():
    assert cost("ranged", "1d6") == 1


def test_a_miss_costs_the_same():
    assert cost("ranged", "8d6", roll=18) == 4


@pytest.mark.parametrize("end", [0, 9])
def test_the_roster_may_give_the_cost(end):
    assert cost("ranged", "8d6", end=end) == end
