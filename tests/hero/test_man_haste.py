import pytest

from tests.hero.cast import stops
from tests.hero.ring import dcv, odds, ring, value


def test_a_hipshot_goes_one_dex_early_for_one_ocv():
    fight = ring(birch={"dex": 21}, start=False).given("Birch: early hipshot")
    assert fight.play("start")["acting"] == "Birch"
    assert odds(fight, "", "ocv", who="Birch", target="Ash") == 6


def test_a_hurry_overtakes_someone_who_is_up_and_has_done_nothing():
    fight = ring(birch={"dex": 18})
    assert fight.play("Birch: early hurry roll 4")["acting"] == "Birch"
    assert dcv(fight.given("attack Ash roll 18"), "Birch") == 4
    assert fight.play("next")["acting"] == "Ash"
    assert value(fight, "half_phases", "Ash") == 2


def test_it_is_declared_once():
    assert ring().given("Birch: early hurry").refused("Birch: early hurry") == "MAN-HASTE"


def test_someone_who_is_overtaken_keeps_his_dodge_until_his_turn():
    fight = ring(birch={"dex": 20, "spd": 4}).given("dodge").until("Ash", segment=3).given("Birch: early hurry roll 6")
    assert dcv(fight) == 10
    assert dcv(fight.until("Ash", segment=3)) == 7


def test_someone_who_is_overtaken_and_stunned_recovers_in_the_same_segment():
    fight = ring(birch={"dex": 20, "str": 60, "spd": 4}).given("Birch: early hurry roll 6")
    fight.given("attack Ash roll 3 stun 30 body 10")
    assert stops(fight, 2) == [(12, "Cedar"), (3, "Ash")]


@pytest.mark.parametrize(("action", "left"), [("move full", 2), ("dodge", 5), ("attack Ash", 2)])
def test_hurry_costs_dcv_once_whatever_the_phase_is_used_for(action, left):
    fight = ring().given("Birch: early hurry roll 1", "next", action)
    assert dcv(fight, "Birch") == left
    assert dcv(fight.until("Birch"), "Birch") == 4
