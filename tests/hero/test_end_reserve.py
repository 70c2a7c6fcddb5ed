import pytest

from tests.hero.ring import power, ring, sixth, told, value


def cell(end=40, **keys):
    return sixth(power("8d6", reserve="Cell"), reserves=[{"name": "Cell", "end": end, "rec": 10}], **keys)


def left(fight):
    return fight.show("Ash")["reserves"]["Cell"]


def test_it_pays_in_place_of_his_own_end_and_refills_after_segment_12_even_if_he_is_out():
    fight = cell().given("attack Birch roll 18")
    assert (left(fight), value(fight, "end", "Ash")) == (36, 100)
    assert left(fight.given("set Ash stun -5").until("Birch", turn=2)) == 40


def test_with_too_little_the_power_fails_and_his_own_end_is_no_help():
    fight = cell(3)
    assert fight.refused("attack Birch") == "END-RESERVE"
    assert left(fight.given("attack Birch points 30 roll 18")) == 0


def test_his_own_recovery_does_not_fill_it_and_a_rest_does():
    fight = cell().until("Ash").given("attack Birch roll 18").until("Ash").given("recover").until("Ash")
    assert left(fight) == 36
    assert left(fight.given("rest Ash")) == 40


def test_a_defence_goes_off_when_its_reserve_runs_dry():
    field = {"name": "Field", "pd": 5, "end": 2, "on": False, "reserve": "Cell"}
    fight = cell(5, defenses=[field]).until("Ash").given("switch Field on").until("Ash").until("Ash")
    assert left(fight) == 1
    assert not fight.until("Ash").show("Ash")["defenses"]["Field"]


def test_the_end_of_his_str_is_still_his_own():
    fight = ring(power("2d6K", "hth", reserve="Cell"), reserves=[{"name": "Cell", "end": 9}])
    fight.play("attack Birch roll 18")
    assert (left(fight), value(fight, "end", "Ash")) == (6, 98)


@pytest.mark.parametrize("later", [["next"], ["next", "next", "attack Birch roll 18"]])
def test_an_amendment_that_leaves_later_play_standing_puts_the_reserve_right(later):
    fight = cell().given("attack Birch roll 18", *later)
    before = left(fight)
    assert f"Ash's Cell {before} → {before + 3}" in told(fight, "amend 3 only attack Birch points 10 roll 18")
