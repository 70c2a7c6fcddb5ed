import pytest

from tests.novus.cast import clash


@pytest.mark.parametrize(("dice", "blocked"), [(10, False), (11, True)])
def test_a_block_needs_ten_plus_the_attackers_ab(dice, blocked):
    reply = clash("attack Troll", "block").play(f"resolve roll 9 9 block {dice}")
    assert (reply["blocked"], reply["hit"], reply["damage"]) == (blocked, not blocked, 0 if blocked else 18)
