import itertools

import pytest

from tests.hero.cast import attack, duel
from tests.hero.ring import odds, power, ring

LADDER = ["½d6K", "1d6K", "1d6+1K", "1½d6K", "2d6K", "2d6+1K", "2½d6K", "3d6K", "3d6+1K", "3½d6K", "4d6K"]


def dice(damage, strength):
    return duel(str=strength, attacks=[attack("Claw", "hth", damage)]).play("odds Slag")["damage"]


@pytest.mark.parametrize(("bought", "next_up"), list(itertools.pairwise(LADDER)))
def test_killing_dice_climb_in_thirds(bought, next_up):
    assert (dice(bought, 0), dice(bought, 5)) == (bought, next_up)


def test_a_die_less_one_is_the_same_class_as_the_half_die_below_it():
    assert dice("2d6-1K", 5) == "2d6K"


def test_a_normal_damage_class_is_one_die():
    assert dice("4d6", 5) == "5d6"


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize("kind", [{"power": "dispel", "affects": "Punch"}, {"power": "flash", "affects": "hearing"}])
@pytest.mark.parametrize(("words", "left"), [("as Haymaker", "16½d6"), ("spread 3", "5d6"), ("spread 2", "6½d6")])
def test_a_damage_class_is_5_points_of_a_power_that_costs_3_a_die(rules, kind, words, left):
    assert odds(ring(power("10d6", **kind), rules=rules), words, "damage") == left
