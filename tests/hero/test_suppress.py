import pytest

from tests.hero.ring import power, ring, value

DAMP = power("4d6", power="suppress", affects="str")


def suppressed():
    return ring(DAMP, birch={"str": 40, "power_defense": 2}).given("attack Birch roll 3 total 14")


def test_nothing_returns_while_its_end_is_paid():
    fight = suppressed().until("Ash", segment=6)
    assert (value(fight, "str"), value(fight, "end", "Ash")) == (28, 100 - 3 * 2)


@pytest.mark.parametrize("end", [["release Power"], ["dismiss Power"], ["mark Ash stunned", "next", "next", "next"]])
def test_all_returns_when_it_stops(end):
    assert value(suppressed().given(*end), "str") == 40


def test_uses_add_up_and_each_is_paid_for():
    fight = suppressed().until("Ash").given("attack Birch roll 3 total 10")
    before = value(fight, "end", "Ash")
    assert (value(fight, "str"), before - value(fight.until("Ash"), "end", "Ash")) == (20, 4)
    assert value(fight.given('dismiss "Power 2"'), "str") == 28


def test_one_that_does_not_get_through_is_not_kept_up():
    fight = ring(DAMP, birch={"power_defense": 20}).given("attack Birch roll 3 total 14").until("Ash")
    assert value(fight, "end", "Ash") == 98


def test_he_stops_paying_once_its_victim_has_left():
    fight = ring(power("4d6", power="suppress", affects="str")).given("attack Birch roll 5 total 9", "leave Birch")
    assert value(fight.until("Ash"), "end", "Ash") == 98


@pytest.mark.parametrize("who", ["Ash", "Birch"])
def test_it_lets_go_when_either_turns_desolid_and_is_no_longer_paid_for(who):
    fight = suppressed().given(f"mark {who} desolid").until("Ash")
    assert (value(fight, "str"), value(fight, "end", "Ash")) == (40, 98)


def test_one_that_affects_the_desolid_holds_on():
    fight = ring(DAMP | {"advantages": ["affects desolid"]}, birch={"str": 40})
    assert value(fight.given("attack Birch roll 3 total 14", "mark Birch desolid"), "str") == 26


def test_an_area_lets_go_only_of_the_one_who_turns_desolid():
    fight = ring(DAMP | {"advantages": ["area"]}).given("attack Birch, Cedar roll 3 total 6", "mark Birch desolid")
    assert (value(fight, "str"), value(fight, "str", "Cedar")) == (10, 4)
