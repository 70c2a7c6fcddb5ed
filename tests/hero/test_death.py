import pytest

from tests.hero.cast import conditions, duel, stops, vitals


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
