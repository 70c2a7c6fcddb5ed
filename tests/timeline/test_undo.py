from tests.hero.cast import duel, hero, vitals, wren

HIT = "attack Slag with Gale roll 9 stun 30 body 8"


def test_undo_strikes_out_a_whole_command_and_redo_brings_it_back():
    fight = duel()
    before = fight.session.state
    after = fight.given(HIT).session.state
    assert fight.given("undo").session.state == before
    assert fight.given("redo").session.state == after


def test_both_go_on_the_record_and_the_struck_entry_can_still_be_seen():
    fight = duel()
    assert [fight.play(command)["entry"] for command in (HIT, "undo", "redo", "undo")] == [3, 4, 5, 6]
    assert fight.play("show Slag at 3")["stun"] == 32
    assert fight.play("why 3")["status"] == "struck"


def test_it_goes_back_across_the_end_of_a_turn():
    fight = duel().given(HIT, "next", "next", "undo")
    assert (fight.play("show")["acting"], vitals(fight, "Slag")[0]) == ("Slag", 32)


def test_it_goes_back_to_before_the_start_and_no_further():
    fight = hero(wren()).given("start", "undo")
    assert fight.refused("undo") == "UNDO"
    assert fight.play("start")["acting"] == "Wren"


def test_redo_brings_back_several_in_their_order():
    fight = duel().given("set Slag stun 40", "adjust Slag stun -5", "undo", "undo")
    assert [vitals(fight.given("redo"), "Slag")[0] for _ in range(2)] == [40, 35]
    assert fight.refused("redo") == "UNDO"


def test_redo_brings_back_the_same_rolled_dice():
    fight = duel().given("attack Slag roll 9")
    struck = vitals(fight, "Slag")
    assert vitals(fight.given("undo", "redo"), "Slag") == struck


def test_new_play_clears_redo():
    assert duel().given(HIT, "undo", "move").refused("redo") == "UNDO"


def test_a_question_a_refusal_or_a_dispute_does_not():
    fight = duel().given(HIT, "undo", "odds Slag", 'dispute 3 "it hit"')
    fight.refused("Slag: move")
    assert vitals(fight.given("redo"), "Slag")[0] == 32


def test_undo_passes_over_a_dispute_and_leaves_it_open():
    fight = duel().given(HIT, 'dispute 3 "too far"', "undo")
    assert (vitals(fight, "Slag")[0], fight.play("show")["disputes"]) == (50, 1)
