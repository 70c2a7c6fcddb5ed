import pytest

from tests.hero.cast import level
from tests.hero.ring import has, odds, ring, value

HAND = {"name": "Hand", "kind": "ranged", "power": "telekinesis", "str": 40}


def holding(**keys):
    return ring(HAND, **keys).given("attack Birch with Hand as Grab range 10 roll 3")


@pytest.mark.parametrize(("rules", "ocv"), [("hero5", 3), ("hero6", 5)])
def test_it_strikes_for_its_own_strength_at_range(rules, ocv):
    assert odds(ring(HAND, rules=rules), "with Hand range 10", "damage", "end", "ocv") == ("8d6", 6, ocv)


def test_levels_and_pushing_add_to_it():
    fight = ring(HAND, rules="hero6", levels=[level(3, ["Hand"], count=3)]).given("levels ocv 1 damage 2")
    assert odds(fight, "with Hand push 10", "damage", "ocv") == ("11d6", 8)


def test_it_grabs_and_squeezes_with_that_strength():
    fight = holding()
    assert (has(fight, "grabbed"), fight.play("squeeze")["damage"], value(fight, "end", "Ash")) == (True, "8d6", 94)


def test_he_cannot_squeeze_with_his_own():
    assert holding().until("Ash").refused("attack Birch with Punch as Squeeze") == "GRAB-HOLD"


def test_an_escape_is_against_that_strength():
    fight = holding().given("effect Ash str -20", "next")
    assert "8d6 cannot make body 17" in fight.refusal("escape strength 2 resistance 17").message


def test_a_hold_costs_end_once_in_each_phase():
    fight = holding().until("Ash").given("next").until("Ash").given("squeeze roll 18")
    assert value(fight, "end", "Ash") == 100 - 3 * 6


@pytest.mark.parametrize("end", [["release Hand"], ["set Ash end 5", "next"]])
def test_it_ends_when_he_lets_go_or_cannot_pay(end):
    assert not has(holding().until("Ash").given(*end), "grabbed")


def test_it_disarms_with_that_strength():
    fight = ring(HAND)
    assert fight.play("attack Birch with Hand as Disarm range 10 roll 3 strength 16 resistance 2")["success"]


def test_a_recovery_ends_the_hold():
    fight = ring({"name": "Hand", "kind": "ranged", "power": "telekinesis", "str": 20})
    assert not has(fight.given("attack Birch with Hand as Grab roll 3").until("Ash").given("recover"), "grabbed")
