from tests.hero.cast import duel


def test_a_half_move_leaves_time_to_attack():
    assert duel().play("move", "attack Slag roll 9")["hit"]


def test_a_full_move_does_not():
    assert duel().given("move full").refused("attack Slag") == "ACT-PHASE"


def test_a_move_goes_on_the_record_under_this_rule():
    assert "ACT-MOVE" in duel().rules_behind("move 3")
