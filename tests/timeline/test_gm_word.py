import pytest

from tests.hero.cast import conditions, dcvs, duel, level, vitals


@pytest.mark.parametrize("command", ["set Slag stun 20", "adjust Slag dex 3", "mark Slag prone", "option heroic on"])
def test_it_goes_on_the_record_and_takes_no_time(command):
    fight = duel()
    assert "GM-WORD" in fight.rules_behind(command)
    assert fight.play("move full")["acting"] == "Wren"


def test_set_gives_a_value_and_adjust_moves_it():
    assert vitals(duel().given("set Slag stun 20", "adjust Slag body -3", "adjust Slag end +2"), "Slag") == (20, 12, 52)


def test_stun_0_knocks_out_and_stun_above_it_wakes():
    fight = duel().given("set Slag stun 0")
    assert conditions(fight, "Slag") == {"unconscious", "prone"}
    assert (conditions(fight.given("set Slag stun 5"), "Slag"), vitals(fight, "Slag")) == ({"prone"}, (5, 15, 5))


def test_a_defence_that_is_set_stops_the_next_blow():
    assert duel().play("set Slag ed 29", "attack Slag roll 9 stun 30 body 8")["taken"]["stun"] == 1


def test_a_lower_full_value_brings_the_current_one_down():
    assert vitals(duel().given("set Slag max_stun 30").until("Wren"), "Slag")[0] == 30


def test_a_marked_condition_has_its_effects_until_it_is_unmarked():
    fight = duel().given("mark Slag stunned")
    assert fight.refused("Slag: abort dodge") == "STUNNED"
    assert dcvs(fight.given("unmark Slag stunned", "Slag: abort dodge"), "Slag")[0] == 7


def test_a_reminder_of_the_gms_own_is_shown_and_does_nothing():
    fight = duel().given('mark Slag "On Fire"')
    assert (conditions(fight, "Slag"), dcvs(fight, "Slag")) == ({"on fire"}, (4, 4, 3))
    assert conditions(fight.given("unmark Slag on fire"), "Slag") == set()


def test_an_option_changed_in_mid_fight_holds_from_then_on():
    fight = duel(level(8)).given("option heroic on", "levels damage 2", "undo", "option heroic off")
    assert fight.refused("levels damage 2") == "CSL-HEROIC"


@pytest.mark.parametrize(
    "command", ["set Slag luck 3", "set Slag stun", "set Slag stun 1000000", "mark Slag prome", "option fog"]
)
def test_what_there_is_no_such_thing_as_is_refused(command):
    assert duel().refused(command) == "INPUT"
