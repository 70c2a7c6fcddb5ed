import pytest

from tests.hero.ring import dcv, has, power, ring, value


def drained(affects, total, rules="hero5", **birch):
    fight = ring(power("4d6", power="drain", affects=affects), rules=rules, birch=birch)
    return fight.given(f"attack Birch roll 5 total {total}")


def test_points_past_power_defense_buy_the_characteristic_down_and_the_cv_follows():
    fight = drained("dex", 14, power_defense=3)
    assert (value(fight, "dex"), dcv(fight, "Birch"), value(fight, "spd")) == (9, 3, 3)


def test_what_is_left_over_is_banked():
    fight = drained("spd", 9)
    assert value(fight, "spd") == 3
    assert value(fight.until("Ash").given("attack Birch roll 5 total 6"), "spd") == 2


def test_on_a_defence_it_is_halved():
    assert drained("ed", 20, ed=12).play("hurt Birch stun 10 ed")["taken"]["stun"] == 8


def test_draining_stun_can_knock_out():
    assert has(drained("stun", 20, stun=20), "unconscious")


def test_only_takes_back_a_drain_that_nothing_depended_on():
    fight = ring(power("3d6", power="drain", affects="stun")).given("attack Birch roll 5 total 10", "next")
    assert fight.given("amend 3 only attack Birch roll 18").show("Birch")["stun"] == 200


def test_only_takes_back_a_drain_and_lets_later_losses_stand():
    fight = ring(power("3d6", power="drain", affects="stun"))
    fight.given("attack Birch roll 5 total 10", "adjust Birch stun -1")
    story = fight.play("amend 3 only attack Birch roll 18")["story"]
    assert story.endswith("Net change: Birch's STUN 189 → 199, Drain -10 STUN → none.")


@pytest.mark.parametrize(("ed", "body"), [(12, 6), (20, 0)])
def test_resistant_defence_is_never_more_than_what_is_left_of_the_whole(ed, body):
    rust, arc = power("6d6", power="drain", affects="ed"), power("3d6K", defense="ed") | {"name": "Arc"}
    fight = ring(rust, arc, birch={"ed": ed, "red": 12}).given("attack Birch roll 5 total 16")
    assert fight.play('attack Birch with Arc roll 5 stun 30 body 10 allow "at once"')["taken"]["body"] == body
