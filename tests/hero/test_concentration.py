import pytest

from tests.hero.ring import dcv, power, ring, told

PUNCHED = 'Birch: attack Ash with Punch roll 3 stun 12 body 4 allow "now"'
WARD = {"name": "Ward", "pd": 1, "end": 1, "on": False, "concentration": "half"}


@pytest.mark.parametrize(("depth", "left"), [("half", 4), ("zero", 0)])
def test_his_dcv_is_lowered_until_his_next_phase(depth, left):
    fight = ring(power("4d6", concentration=depth)).given("attack Birch roll 18")
    assert dcv(fight) == left
    assert dcv(fight.until("Ash")) == 7


def test_meanwhile_he_may_only_take_a_step():
    fight = ring(defenses=[WARD]).given("switch Ward on")
    assert {fight.refused(line) for line in ("dodge", "move", "move 2", "attack Birch")} == {"CONCENTRATION"}
    fight.play("move 1")


def test_damage_stops_a_power_that_rests_on_it():
    fight = ring(defenses=[WARD | {"throughout": True}]).given("switch Ward on").until("Ash")
    assert dcv(fight) == 4
    assert fight.given(PUNCHED).show("Ash")["defenses"] == {"Ward": False}
    assert dcv(fight) == 7


def test_damage_leaves_one_that_no_longer_does():
    assert ring(defenses=[WARD]).given("switch Ward on", PUNCHED).show("Ash")["defenses"] == {"Ward": True}


def test_it_lasts_through_extra_time_and_damage_spoils_the_attack():
    fight = ring(power("4d6", concentration="half", extra_time="turn")).given("attack Birch roll 3").until("Ash")
    assert dcv(fight) == 4
    assert "comes to nothing" in told(fight, PUNCHED)


def test_an_abort_ends_what_is_left_of_it():
    fight = ring(power("4d6", concentration="zero")).given("attack Birch roll 18").until("Cedar")
    assert dcv(fight.given('Ash: abort dodge allow "too soon"')) == 10


def test_one_that_the_sheet_has_on_takes_it_from_the_start():
    assert dcv(ring(defenses=[WARD | {"throughout": True, "on": True}])) == 4


def test_he_cannot_abort_until_his_next_phase_has_come():
    fight = ring(power("4d6", concentration="half"), spd=2).given("attack Birch roll 18").until("Birch", segment=4)
    assert fight.refused("Ash: abort dodge") == "CONCENTRATION"
    assert dcv(fight.until("Birch", segment=8).given("Ash: abort dodge")) == 10


def test_his_per_rolls_are_at_minus_3_and_no_others():
    fight = ring(power("4d6", concentration="half")).given("attack Birch roll 18")
    assert "needed 8" in told(fight, "Ash: skill PER roll 9")
    assert "needed 11" in told(fight, "Ash: skill INT roll 9")
