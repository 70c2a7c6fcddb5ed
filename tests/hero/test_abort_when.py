import pytest

from tests.hero.cast import blow, dcvs, duel, stops


@pytest.mark.parametrize("action", ["attack Slag roll 18", "move full", "dodge", "recover"])
def test_not_in_a_segment_in_which_he_has_used_his_phase(action):
    assert duel().given(action, "next").refused("Wren: abort dodge") == "ABORT-WHEN"


def test_from_the_next_segment_on_he_may():
    fight = duel().until("Wren").given("attack Slag roll 18", "next", "Wren: abort dodge")
    assert dcvs(fight)[0] == 10


def test_a_phase_that_he_let_pass_is_not_used():
    assert dcvs(duel().given("next", "Wren: abort dodge"))[0] == 10


def test_not_again_until_the_phase_given_up_has_gone_by():
    fight = duel(spd=2).until("Slag", segment=4).given("Wren: abort dodge")
    assert fight.refused("Wren: abort block") == "ABORT-WHEN"
    assert dcvs(fight.until("Slag", segment=8).given("Wren: abort block"))[0] == 7


def test_he_may_after_recovering_from_being_stunned():
    fight = duel(spd=3).given("next", blow(21)).until("Slag", segment=4)
    assert dcvs(fight.given("Wren: abort dodge"))[0] == 10


def test_someone_with_no_phases_has_none_to_give_up():
    assert duel(spd=0).refused("Wren: abort dodge") == "ABORT-WHEN"


def test_the_gm_may_permit_it_and_it_costs_the_next_phase():
    fight = duel().given("attack Slag roll 18", "next", 'Wren: abort dodge allow "heroic effort"')
    assert stops(fight, 2) == [(4, "Slag"), (6, "Wren")]
