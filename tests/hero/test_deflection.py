import pytest

from tests.hero.cast import level
from tests.hero.ring import BOLT, MIND, RIFLE, ring, told, value

SWAT = {"name": "Swat", "power": "deflection", "on": True}
SPEAR = RIFLE | {"name": "Spear", "tags": ["Thrown"]}
BOW = RIFLE | {"name": "Bow", "tags": ["Bows"]}


def blocking(*attacks, rules="hero5", whom="", **keys):
    return ring(*attacks, rules=rules, birch={"powers": [SWAT | keys]}).given(f"Birch: abort block {whom}")


def is_blocked(fight, words):
    return ": blocked." in told(fight, f"attack {words} roll 3")


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
def test_he_blocks_a_ranged_attack_as_any_other(rules):
    assert [is_blocked(blocking(rules=rules), f"Birch block {roll}") for roll in (8, 9)] == [True, False]


def test_its_levels_add_to_his_ocv():
    assert is_blocked(blocking(levels=2), "Birch block 10")


def test_it_must_be_on():
    assert not is_blocked(blocking(on=False), "Birch block 3")


@pytest.mark.parametrize(("grade", "stops"), [("thrown", 1), ("arrows", 2), ("bullets", 3), ("", 4)])
def test_each_grade_includes_those_before_it(grade, stops):
    blocked = [is_blocked(blocking(each, affects=grade), "Birch block 3") for each in (SPEAR, BOW, RIFLE, BOLT)]
    assert blocked == [True] * stops + [False] * (4 - stops)


@pytest.mark.parametrize("attack", [MIND, BOLT | {"advantages": ["area"]}])
def test_it_stops_no_mental_or_area_attack(attack):
    assert not is_blocked(blocking(attack), "Birch block 3")


@pytest.mark.parametrize(("rules", "blocked"), [("hero5", False), ("hero6", True)])
def test_for_someone_else_it_is_at_minus_2_only_in_5th_edition(rules, blocked):
    assert is_blocked(blocking(rules=rules, whom="for Cedar"), "Cedar block 8") is blocked


@pytest.mark.parametrize(("rules", "end"), [("hero5", 100), ("hero6", 98)])
def test_it_costs_end_only_in_6th_edition(rules, end):
    assert value(ring(rules=rules, powers=[SWAT | {"on": False}]).given("switch Swat"), "end", "Ash") == end


def test_the_odds_count_it():
    assert "if not Blocked (26%)" in told(blocking(), "odds Birch with Bolt")


@pytest.mark.parametrize("how", [["levels ocv 2", "block"], ["abort block levels ocv 2"]])
def test_levels_that_name_it_help_against_ranged_attacks_only(how):
    fight = ring(birch={"attacks": [BOLT]}, powers=[SWAT], levels=[level(2, ["Swat"])]).given(*how).until("Birch")
    assert "needed 16: blocked" in told(fight, "attack Ash with Bolt block 16")
    assert "needed 14: failed" in told(fight.given("undo"), "attack Ash with Punch block 16")
