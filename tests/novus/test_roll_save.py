import pytest

from tests.novus.cast import duel, troll


@pytest.mark.parametrize(("value", "bonus"), [(3, -3), (5, -2), (8, -1), (12, 0), (13, 1), (17, 2), (22, 4), (37, 9)])
def test_a_save_adds_five_and_the_bonus_that_stat_blocks_print(value, bonus):
    assert duel(foe=troll(con=value)).play("Troll: save con roll 5 5")["total"] == 15 + bonus


def test_it_needs_fifteen_unless_another_number_is_named():
    fight = duel()
    assert fight.play("Troll: save will roll 5 5")["success"]
    assert not fight.play("Troll: save will 16 roll 5 5")["success"]
    assert fight.play("Troll: save will 16 mod +1 charm roll 5 5")["success"]
