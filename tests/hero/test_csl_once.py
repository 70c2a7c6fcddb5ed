import pytest

from tests.hero.cast import ALL_COMBAT, KESTREL, SLAG, duel, hero, level, uses


def assigned_once():
    return hero(KESTREL + ALL_COMBAT, SLAG).given("start", "levels ocv 4")


def test_a_second_change_in_one_phase_is_refused():
    assert assigned_once().refused("levels dcv 4") == "CSL-ONCE"


def test_the_next_phase_allows_another_change():
    fight = assigned_once().until("Kestrel", segment=3).given("levels dcv 4")
    assert fight.show("Kestrel")["dcv"]["hth"] == 11


def test_a_refused_command_is_not_a_change():
    fight = hero(KESTREL + ALL_COMBAT, SLAG).given("start")
    assert fight.refused("levels ocv 5") == "CSL-COUNT"
    assert fight.play("levels ocv 4")["entry"] == 3


def test_the_gm_may_permit_a_second_change_and_the_log_says_so():
    fight = assigned_once()
    entry = fight.play('levels dcv 4 allow "misheard"')["entry"]
    assert "CSL-ONCE" in fight.play(f"why {entry}")["rules"]
    assert fight.show("Kestrel")["levels"]["Ace"]["dcv"] == 4


def test_several_purchases_may_move_in_one_command():
    fight = duel(level(8), level(5, "dcv", name="Guard")).given("levels Skill ocv 2, Guard dcv 2")
    assert (uses(fight), uses(fight, "Guard")) == ({"ocv": 2}, {"dcv": 2})


def test_another_purchase_in_a_second_command_is_a_second_change():
    fight = duel(level(8), level(5, "dcv", name="Guard")).given("levels Skill ocv 2")
    assert fight.refused("levels Guard dcv 2") == "CSL-ONCE"


@pytest.mark.parametrize("between", [["move"], ["hold", "next"]])
def test_a_half_move_or_a_hold_does_not_make_a_new_phase(between):
    assert assigned_once().given(*between).refused("Kestrel: levels dcv 4") == "CSL-ONCE"


def test_an_assignment_that_is_undone_is_not_a_change():
    assert uses(assigned_once().given("undo", "levels dcv 4"), "Ace", "Kestrel") == {"dcv": 4}


@pytest.mark.parametrize("command", ['levels dcv 2 allow "misheard"', "late Wren: levels dcv 2"])
def test_a_second_change_after_the_phase_is_over_is_logged_as_one(command):
    fight = duel(level(8)).given("levels ocv 2", "attack Slag roll 18", "next", "attack Wren roll 18")
    assert {"CSL-WHEN", "CSL-ONCE"} <= set(fight.rules_behind(command if "late" in command else f"Wren: {command}"))


def test_an_abort_in_the_middle_of_his_own_phase_is_no_second_chance():
    fight = duel(level(8)).given("levels ocv 2")
    assert fight.refused("abort dodge levels dcv 2") == "CSL-ONCE"
    assert uses(fight.given("hold", "next", "Wren: abort dodge levels dcv 2")) == {"dcv": 2}
