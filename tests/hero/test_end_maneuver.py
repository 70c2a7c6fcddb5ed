import pytest

from tests.hero.cast import duel, level, vitals


@pytest.mark.parametrize("command", ["dodge", "block", "block with Sabre", "abort dodge"])
def test_a_maneuver_that_uses_no_str_costs_one(command):
    assert vitals(duel().given(command))[2] == 39


def test_a_block_is_paid_for_once_however_often_it_is_rolled():
    assert vitals(duel().given("block", "next", "attack Wren block 9"))[2] == 39


def test_an_abort_that_only_moves_levels_is_free():
    assert vitals(duel(level(8)).given("next", "Wren: abort levels dcv 2"))[2] == 40
