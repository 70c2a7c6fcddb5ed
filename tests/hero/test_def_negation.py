import pytest

from tests.hero.ring import BOLT, odds, power, sixth


def test_it_takes_classes_off_attacks_of_its_kind():
    fight = sixth(birch={"physical_negation": 2})
    assert [odds(fight, f"with {name}", "damage") for name in ("Rifle", "Punch", "Bolt")] == ["1d6+1K", "2d6", "8d6"]


@pytest.mark.parametrize(("negation", "dice"), [(3, "6d6"), (2, "6½d6"), (20, "0d6")])
def test_advantages_make_the_damage_classes_that_it_takes_dearer(negation, dice):
    fight = sixth(power("8d6", advantages=["double knockback"]), birch={"physical_negation": negation})
    assert odds(fight, "", "damage") == dice


def test_reduced_negation_gives_some_back():
    assert odds(sixth(BOLT | {"reduced_negation": 2}, birch={"energy_negation": 3}), "", "damage") == "7d6"
