import pytest

from tests.hero.cast import dcvs, duel, level, stops, uses


def threatened(*levels, **keys):
    return duel(*levels, **keys).until("Slag", segment=4)


def test_an_abort_lets_levels_go_on_dcv_at_once():
    assert dcvs(threatened(level(8)).given("Wren: abort dodge levels dcv 2")) == (12, 12, 4)


def test_they_may_go_on_decv():
    assert dcvs(threatened(level(8)).given("Wren: abort dodge levels decv 2")) == (10, 10, 6)


def test_moving_levels_is_a_defensive_action_by_itself():
    fight = threatened(level(8)).given("Wren: abort levels dcv 2")
    assert dcvs(fight) == (9, 9, 4)
    assert stops(fight, 1) == [(8, "Slag")]


@pytest.mark.parametrize("split", ["ocv 2", "oecv 2", "damage 2", "dcv 1 ocv 1"])
def test_they_may_not_go_on_attack(split):
    assert threatened(level(8), options=["heroic"]).refused(f"Wren: abort dodge levels {split}") == "CSL-ABORT"


@pytest.mark.parametrize("purchase", [level(8), level(5, "hth"), level(3, ["Swords"]), level(2, ["Block"])])
def test_they_may_go_on_ocv_for_a_block_that_they_cover(purchase):
    fight = threatened(purchase).given("Wren: abort block with Sabre levels ocv 2")
    assert not fight.play("attack Wren block 16 roll 3")["hit"]


def test_they_may_not_go_on_ocv_for_a_block_that_they_do_not_cover():
    assert threatened(level(5, "ranged")).refused("Wren: abort block levels ocv 2") in ("CSL-ABORT", "CSL-USED")


def test_an_assignment_in_the_phase_before_does_not_stop_it():
    fight = duel(level(8)).until("Wren").given("levels ocv 2", "attack Slag roll 18", "next")
    assert uses(fight.given("Wren: abort dodge levels dcv 2")) == {"dcv": 2}


def test_a_holder_who_has_assigned_levels_may_still_move_them_on_an_abort():
    fight = duel(level(8)).given("levels ocv 2", "hold", "next", "Wren: abort dodge levels dcv 2")
    assert uses(fight) == {"dcv": 2}


def test_why_cites_this_rule_for_levels_moved_on_an_abort():
    assert "CSL-ABORT" in threatened(level(8)).rules_behind("Wren: abort dodge levels dcv 2")
