import pytest

from tests.hero.cast import duel

ACTIONS = ["attack Wren", "move", "dodge", "block", "recover", "hold", 'act half "shouts"']


@pytest.mark.parametrize("action", ACTIONS)
def test_nobody_acts_in_anothers_phase(action):
    assert duel().refused(f"Slag: {action}") == "ACT-TURN"


def test_nobody_acts_in_a_phase_that_he_let_pass():
    assert duel().given("next").refused("Wren: move") == "ACT-TURN"


def test_the_refusal_says_when_he_can():
    assert "Segment 4" in duel().until("Wren").refusal("Slag: move").message


@pytest.mark.parametrize("action", ACTIONS)
def test_the_gm_may_permit_it_and_the_acting_character_keeps_her_phase(action):
    fight = duel().given("set Wren pd 50")
    assert "ACT-TURN" in fight.rules_behind(f'Slag: {action} allow "surprise"')
    assert fight.play("move full")["acting"] == "Wren"
