import pytest

from tests.novus.cast import duel, troll


@pytest.mark.parametrize("condition", ["prone", "unaware", "immobile", "stunned"])
def test_it_leaves_twelve_and_magic_whatever_was_declared(condition):
    fight = duel(foe=troll(magic_def=1)).given("declare dodge", f"mark Troll {condition}")
    assert fight.show("Troll")["def"] == 13


def test_standing_up_restores_def_in_ones_turn():
    fight = duel().given("mark Troll prone", "declare stand", "declare nothing")
    assert fight.show("Troll")["def"] == 12
    assert fight.given("next").show("Troll")["def"] == 15
