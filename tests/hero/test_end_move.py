import pytest

from tests.hero.cast import duel, vitals


@pytest.mark.parametrize(("move", "end"), [("move 1", 1), ("move 7", 1), ("move 8", 2), ("move full 20", 4)])
def test_a_move_costs_one_for_five_inches(move, end):
    assert vitals(duel().given(move))[2] == 40 - end


@pytest.mark.parametrize("move", ["move", "move full"])
def test_a_move_with_no_distance_is_free(move):
    assert vitals(duel().given(move))[2] == 40
