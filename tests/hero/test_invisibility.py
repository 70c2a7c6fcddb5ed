import pytest

from tests.hero.ring import BOLT, has, odds, ring, value

VEIL = {"name": "Veil", "power": "invisibility", "on": True}


def against_the_unseen(*attacks, affects="", **ash):
    return ring(*attacks, birch={"powers": [VEIL | {"affects": affects}]}, **ash)


def ocvs(fight, target="Birch"):
    return [odds(fight, f"with {name}", "ocv", target=target) for name in ("Punch", "Bolt")]


def test_it_costs_2_end_and_gives_the_condition():
    fight = ring(powers=[VEIL | {"on": False}]).given("switch Veil")
    assert (has(fight, "invisible", "Ash"), value(fight, "end", "Ash")) == (True, 98)


def test_he_is_fought_as_if_blind_and_nobody_else_is():
    fight = against_the_unseen()
    assert (ocvs(fight), ocvs(fight, "Cedar")) == ([4, 0], [7, 7])
    assert [odds(fight, "with Punch", "dcv", who=who, target="Ash") for who in ("Birch", "Cedar")] == [4, 7]


def test_the_mark_does_the_same():
    assert ocvs(ring().given("mark Birch invisible")) == [4, 0]


def test_another_targeting_sense_finds_him_unless_it_is_named_too():
    assert ocvs(against_the_unseen(senses=["hearing"])) == [7, 7]
    assert ocvs(against_the_unseen(senses=["hearing"], affects="sight, hearing")) == [4, 0]


def test_a_per_roll_takes_a_half_phase_and_leaves_half_ocv():
    fight = against_the_unseen().given("perceive Birch roll 11")
    assert (ocvs(fight), value(fight, "half_phases", "Ash")) == ([4, 4], 1)
    assert ocvs(against_the_unseen().given("perceive Birch roll 12")) == [4, 0]


def test_an_area_attack_takes_no_penalty():
    assert odds(against_the_unseen(BOLT | {"advantages": ["area"]}), "with Bolt", "ocv") == 7


@pytest.mark.parametrize(("marks", "ocv", "dcv"), [([], 7, 7), (["mark Cedar invisible"], 0, 4)])
def test_a_per_roll_changes_nothing_against_another_foe(marks, ocv, dcv):
    fight = ring().given("mark Birch invisible", *marks, "perceive Birch roll 5")
    assert (odds(fight, "", "ocv"), odds(fight, "", "ocv", target="Cedar")) == (4, ocv)
    assert [odds(fight, "", "dcv", who=who, target="Ash") for who in ("Birch", "Cedar")] == [6, dcv]
