import pytest

from tests.hero.cast import conditions, duel, vitals
from tests.hero.ring import ring, value


def spent(end):
    """Her Gale costs 4."""
    return duel().given(f"set Wren end {end}")


def test_spending_the_last_end_burns_nothing():
    assert vitals(spent(4).given("attack Slag roll 18")) == (35, 10, 0)


@pytest.mark.parametrize(("end", "dice"), [(3, 1), (2, 1), (1, 2), (0, 2)])
def test_each_two_end_short_or_part_costs_a_die_of_stun_with_no_defence(end, dice):
    fight = spent(end)
    assert fight.refused(f"attack Slag roll 18 burn {6 * dice + 1}") == "INPUT"
    assert vitals(fight.given(f"attack Slag roll 18 burn {6 * dice}")) == (35 - 6 * dice, 10, 0)


def test_it_can_knock_its_user_out_though_the_attack_still_lands():
    fight = spent(0).given("set Wren stun 2", "attack Slag roll 9 stun 30 body 8")
    assert "unconscious" in conditions(fight)
    assert vitals(fight, "Slag")[0] == 32


def test_someone_knocked_out_by_his_own_blow_burns_nothing():
    fight = ring(stun=5).given("attack Birch with Punch as Move Through velocity 12 roll 5 stun 30 body 8")
    assert value(fight, "stun", "Ash") == -5
