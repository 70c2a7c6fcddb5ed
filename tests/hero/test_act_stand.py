from tests.hero.cast import conditions, dcvs, duel


def test_getting_up_takes_half_a_phase_and_restores_dcv():
    fight = duel().given("mark Wren prone", "stand")
    assert (conditions(fight), dcvs(fight)) == (set(), (7, 7, 4))
    assert fight.refused("move full") == "ACT-PHASE"
    assert fight.play("attack Slag roll 9")["hit"]


def test_nobody_gets_up_by_himself():
    assert conditions(duel().given("mark Wren prone").until("Wren", turn=3)) == {"prone"}


def test_someone_on_his_feet_is_told_so():
    assert duel().refused("stand") == "ACT-STAND"
