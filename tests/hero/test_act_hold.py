from tests.hero.cast import blow, duel, stops


def test_a_held_phase_may_be_used_later_in_the_segment_without_taking_the_turn():
    reply = duel().play("hold", "next", "Wren: move", "Wren: attack Slag roll 9 stun 20 body 5")
    assert (reply["hit"], reply["acting"]) == (True, "Slag")


def test_it_may_be_used_in_a_later_segment_and_moves_no_later_phase():
    fight = duel().until("Wren").given("hold").until("Slag", segment=4)
    assert fight.play("Wren: attack Slag roll 9 stun 20 body 5")["hit"]
    assert stops(fight, 1) == [(6, "Wren")]


def test_it_is_used_once():
    assert duel().given("hold", "next", "Wren: attack Slag roll 18").refused("Wren: move") == "ACT-TURN"


def test_after_a_half_phase_action_only_a_half_is_held():
    fight = duel().given("move", "hold", "next")
    assert fight.refused("Wren: move full") == "ACT-PHASE"
    assert fight.play("Wren: attack Slag roll 9")["hit"]


def test_it_does_not_last_into_the_segment_of_his_next_phase():
    fight = duel(dex=9).until("Wren", segment=9).given("hold").until("Slag", segment=12)
    assert fight.refused("Wren: attack Slag") == "ACT-TURN"


def test_being_stunned_loses_it():
    fight = duel().given("hold", "next", blow(21), "unmark Wren stunned")
    assert fight.refused("Wren: attack Slag") == "ACT-TURN"


def test_there_is_nothing_to_hold_after_an_attack():
    assert duel().given("attack Slag").refused("hold") == "ACT-PHASE"


def test_a_holder_is_told_that_he_is_holding_already():
    assert duel().given("hold").refused("hold") == "ACT-HOLD"
