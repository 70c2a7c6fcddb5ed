import pytest

from tests.hero.cast import conditions, duel, stops, vitals
from tests.hero.ring import has, power, ring, value


@pytest.mark.parametrize(("body", "dead"), [(-14, False), (-15, True)])
def test_he_dies_at_minus_his_full_body(body, dead):
    assert ("dead" in conditions(duel().given(f"set Slag body {body}"), "Slag")) is dead


def test_bleeding_kills_and_then_stops():
    fight = duel().given("set Slag body -14").until("Wren", turn=4)
    assert ("dead" in conditions(fight, "Slag"), vitals(fight, "Slag")[1]) == (True, -15)


def test_the_dead_have_no_phases_and_cannot_abort():
    fight = duel().given("set Slag body -15")
    assert fight.refused("Slag: abort dodge") == "DEATH"
    assert stops(fight, 2) == [(3, "Wren"), (6, "Wren")]


def test_with_everyone_dead_next_comes_back_with_nobody_acting():
    assert duel().play("set Slag body -15", "set Wren body -10", "next")["acting"] is None


def test_someone_marked_dead_stays_dead_when_hurt():
    assert has(ring().given("mark Birch dead", "hurt Birch stun 1 body 1 direct"), "dead")


def test_only_the_gm_raises_the_dead():
    fight = ring().given("set Birch body -10", "effect Birch body -40 for 1 segment").until("Ash")
    assert (value(fight, "body"), has(fight, "dead")) == (-10, True)
    assert not has(fight.given("set Birch body -60", "set Birch body 5"), "dead")


def test_the_gm_can_raise_someone_whose_drain_has_begun_to_fade():
    fight = ring(power("12d6", power="drain", affects="body"), birch={"body": 10}).given("attack Birch roll 5 total 40")
    assert not has(fight.until("Ash").given("set Birch body 10"), "dead")
