import pytest

from tests.hero.cast import attack, duel, vitals
from tests.hero.ring import odds, ring, value


def cost(weapon, **keys):
    return 40 - vitals(duel(**keys).given(f"attack Slag with {weapon} roll 18"))[2]


@pytest.mark.parametrize(("strength", "end"), [(5, 1), (15, 1), (16, 2), (40, 4)])
def test_superheroic_str_costs_one_for_ten(strength, end):
    assert cost("Punch", str=strength) == end


@pytest.mark.parametrize(("strength", "end"), [(10, 2), (12, 2), (13, 3), (20, 4)])
def test_heroic_str_costs_one_for_five(strength, end):
    assert cost("Punch", str=strength, options=["heroic"]) == end


@pytest.mark.parametrize("weapon", ["Sabre", "Bow"])
def test_a_weapon_costs_only_its_str(weapon):
    assert cost(weapon, options=["heroic"]) == 3


def test_a_hth_power_costs_its_own_end_and_the_str_behind_it():
    assert cost("Claw", str=20, attacks=[attack("Claw", "hth", "2d6K")]) == 5


def test_str_that_broke_a_hold_is_not_paid_for_again_in_that_phase():
    fight = ring(birch={"str": 40}).given("attack Birch as Grab roll 5", "next", "escape strength 16 resistance 1")
    assert value(fight.given("attack Ash with Punch roll 18"), "end") == 96


@pytest.mark.parametrize(("reduced", "end"), [("half", 2), ("zero", 0)])
def test_reduced_endurance_on_str_40(reduced, end):
    assert odds(ring(str=40, str_end=reduced), "with Punch", "end") == end
