from tests.hero.cast import dcvs, duel, stops


def test_it_defends_now_and_costs_the_next_phase():
    fight = duel().until("Slag", segment=4).given("Wren: abort dodge")
    assert dcvs(fight) == (10, 10, 4)
    assert stops(fight, 2) == [(8, "Slag"), (9, "Wren")]


def test_a_phase_still_to_come_in_this_segment_is_the_one_lost():
    assert stops(duel().given("Slag: abort dodge"), 2) == [(3, "Wren"), (4, "Slag")]


def test_a_holder_gives_up_only_the_hold():
    fight = duel().given("hold", "next", "Wren: abort dodge")
    assert fight.refused("Wren: attack Slag") == "ACT-TURN"
    assert stops(fight, 1) == [(3, "Wren")]


def test_its_modifiers_last_until_the_phase_after_the_one_given_up():
    fight = duel().until("Slag", segment=4).given("Wren: abort dodge")
    assert dcvs(fight.until("Slag", segment=8))[0] == 10
    assert dcvs(fight.until("Wren", segment=9))[0] == 7


def test_its_modifiers_replace_those_of_the_last_maneuver():
    fight = duel().until("Wren").given("dodge", "next", "Wren: abort block")
    assert dcvs(fight)[0] == 7
    assert not fight.play("attack Wren block 9 roll 3")["hit"]


def test_one_cannot_abort_to_an_attack():
    assert duel().refused("Slag: abort as Strike") == "ABORT"
