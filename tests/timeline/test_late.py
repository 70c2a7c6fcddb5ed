from tests.hero.cast import duel, level, stops, uses, vitals


def punched(roll=8):
    """In Segment 4. Slag needs 8, and Wren takes 15 STUN."""
    return duel(level(8)).until("Slag", segment=4).given(f"attack Wren roll {roll} stun 25 body 7")


def test_a_late_abort_goes_in_before_the_attack_and_may_turn_it_into_a_miss():
    fight = punched()
    assert not fight.play("late Wren: abort dodge")["hit"]
    assert vitals(fight) == (35, 10, 39)


def test_the_attack_keeps_its_dice_and_the_abort_has_its_price_even_if_it_is_no_help():
    fight = punched(roll=5).given("late Wren: abort dodge")
    assert vitals(fight) == (20, 10, 39)
    assert stops(fight, 2) == [(8, "Slag"), (9, "Wren")]


def test_dice_that_the_engine_rolled_are_kept_too():
    fight = duel(level(8)).given("attack Slag roll 9")
    first = vitals(fight, "Slag")
    assert vitals(fight.given("late levels dcv 2"), "Slag") == first


def test_a_late_assignment_may_turn_a_miss_into_a_hit_with_the_damage_that_was_typed():
    fight = duel(level(8)).given("attack Slag roll 16 stun 30 body 8", "late levels ocv 2")
    assert vitals(fight, "Slag")[0] == 32


def test_a_late_block_brings_its_own_roll():
    assert vitals(punched().given("late Wren: abort block roll 14"))[0] == 35
    assert vitals(punched().given("late Wren: abort block roll 15"))[0] == 20


def test_damage_entered_apart_goes_with_an_attack_that_now_misses():
    fight = duel().until("Slag", segment=4).given("attack Wren roll 8 wait", "damage stun 25 body 7")
    assert vitals(fight.given("late Wren: abort dodge", "next"))[0] == 35


def test_it_may_come_while_the_damage_is_still_awaited():
    fight = duel().until("Slag", segment=4).given("attack Wren roll 8 wait", "late Wren: abort dodge")
    assert fight.play("next")["segment"] == 8


def test_play_since_the_attack_is_decided_again():
    fight = punched().given("next")
    assert fight.play("show")["acting"] == "Wren"
    reply = fight.play("late Wren: abort dodge")
    assert (reply["segment"], reply["acting"]) == (8, "Slag")


def test_it_is_recorded_as_the_gms_permission():
    assert "LATE" in punched().rules_behind("late Wren: abort dodge")


def test_the_log_keeps_the_first_ruling_and_undo_brings_it_back():
    fight = punched()
    first = fight.history.fight.version
    assert fight.play("late Wren: abort dodge", f"show Wren at {first}")["stun"] == 20
    assert vitals(fight.given("undo")) == (20, 10, 40)


def test_a_second_late_command_goes_in_after_the_first():
    fight = duel(level(8)).given("attack Slag roll 14 stun 30 body 8", "late Slag: abort dodge")
    assert vitals(fight, "Slag")[0] == 50
    assert (uses(fight.given("late levels ocv 2")), vitals(fight, "Slag")[0]) == ({"ocv": 2}, 50)
    assert vitals(fight.given("undo", "undo"), "Slag")[0] == 32


def test_it_must_have_been_legal_at_the_time():
    assert duel().given("attack Slag", "next", "attack Wren").refused("late Wren: abort dodge") == "ABORT-WHEN"


def test_with_no_attack_standing_there_is_nothing_to_go_before():
    assert duel().refused("late Slag: abort dodge") == "LATE"
    assert duel().given("attack Slag", "undo").refused("late Slag: abort dodge") == "LATE"


def test_with_no_name_it_is_for_whoever_is_acting_now():
    fight = duel().given("attack Slag with Punch roll 12", "next")
    assert "Slag Aborts" in fight.play("late abort dodge")["story"]
