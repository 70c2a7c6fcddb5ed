import pytest

from tests.hero.ring import has, odds, ring, value
from tests.hero.zones import GLOOM, NOW


def inside(fight, who="Birch"):
    return fight.show(who)["inside"]


def test_it_is_rolled_against_the_hex_and_holds_those_named():
    fight = ring(GLOOM)
    assert odds(fight, "range 5", "dcv") == 3
    assert fight.play("attack Birch, Cedar roll 3")["hit"]
    assert [inside(fight, who) for who in ("Ash", "Birch", "Cedar")] == [[], ["Gloom"], ["Gloom"]]


def test_a_miss_places_nothing():
    assert ring(GLOOM).given("attack Birch roll 18").refused("enter Gloom") == "INPUT"


def test_people_come_and_go_in_no_time():
    fight = ring(GLOOM).given("attack Birch roll 3", "next", "exit Gloom", "Cedar: enter Gloom")
    assert (inside(fight), inside(fight, "Cedar"), value(fight, "half_phases")) == ([], ["Gloom"], 2)


def test_each_of_several_is_paid_for_however_many_are_inside():
    fight = ring(GLOOM).given("attack Birch, Cedar roll 3", "attack Birch roll 3" + NOW).until("Ash")
    assert (inside(fight), value(fight, "end", "Ash")) == (["Gloom", "Gloom 2"], 100 - 4 * 2)
    assert inside(fight.given("dismiss Gloom")) == ["Gloom 2"]


@pytest.mark.parametrize("end", [["release Gloom"], ["leave Ash"], ["set Ash end 0", "next", "next", "next"]])
def test_it_ends_for_all_who_are_inside(end):
    fight = ring(GLOOM).given("attack Birch roll 3", *end)
    assert (inside(fight), has(fight, "in darkness")) == ([], False)
