import pytest

from tests.hero.cast import dcvs, duel


def test_it_gives_three_dcv_against_all_but_mental_attacks():
    assert dcvs(duel().given("dodge")) == (10, 10, 4)


def test_it_may_follow_a_half_move():
    assert dcvs(duel().given("move", "dodge"))[0] == 10


def test_there_is_no_attack_in_that_phase():
    assert duel().given("dodge").refused("attack Slag") == "ACT-PHASE"


@pytest.mark.parametrize("command", ["attack Slag as Dodge", "dodge with Sabre"])
def test_it_is_not_an_attack_and_needs_no_weapon(command):
    assert duel().refused(command) == "MAN-DODGE"
