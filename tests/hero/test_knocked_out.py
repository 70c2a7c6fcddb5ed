import pytest

from tests.hero.cast import blow, conditions, duel, stops, vitals


def hit_for(stun):
    return duel(stun=20).given("next", blow(stun))


def test_one_stun_is_enough_to_stay_up():
    assert conditions(hit_for(19)) == set()


def test_at_zero_he_falls_and_loses_his_end():
    fight = hit_for(20)
    assert (conditions(fight), vitals(fight)) == ({"unconscious", "prone"}, (0, 10, 0))


@pytest.mark.parametrize("command", ["abort dodge", "move", "attack Slag"])
def test_he_can_do_nothing(command):
    assert hit_for(20).refused(f"Wren: {command}") == "KNOCKED-OUT"


def test_his_phases_go_by_without_a_stop():
    assert stops(duel().given("next", "set Wren stun -40"), 3) == [(4, "Slag"), (8, "Slag"), (12, "Slag")]


def test_he_wakes_above_zero_still_prone_with_as_much_end_as_stun():
    fight = duel().given("next", "set Wren stun -3", "next")
    assert (conditions(fight), vitals(fight)) == ({"prone"}, (4, 10, 4))


def test_a_recovery_that_reaches_exactly_zero_does_not_wake_him():
    fight = duel(spd=2).given("next", "set Wren stun -7", "next")
    assert (vitals(fight)[0], "unconscious" in conditions(fight)) == (0, True)
