import pytest

from tests.hero.cast import dcvs, duel, level, ocv, purchase_refused, uses


def sights(covering="ranged", **keys):
    return level(5, covering, limitation="Focus", **keys)


@pytest.mark.parametrize("cost", [2, 3])
def test_a_cheap_level_cannot_be_limited(cost):
    assert purchase_refused(level(cost, ["Bow"], limitation="Focus")) == "CSL-LIMITED"


def test_it_raises_ocv():
    assert ocv(duel(sights()).given("levels ocv 2"), "Bow") == 9


@pytest.mark.parametrize("use", ["dcv", "damage"])
def test_it_raises_nothing_else(use):
    assert duel(sights("hth"), options=["heroic"]).refused(f"levels {use} 2") == "CSL-LIMITED"


def test_the_gm_may_permit_more_for_one_command():
    fight = duel(sights("hth")).given('levels dcv 2 allow "a basket hilt"', "attack Slag with Sabre roll 18")
    assert dcvs(fight) == (9, 7, 4)
    assert fight.until("Wren").refused("levels dcv 1") == "CSL-LIMITED"


def test_a_permission_in_the_roster_lasts_the_whole_fight():
    fight = duel(sights("dcv", allow="a shield")).given("levels dcv 2").until("Wren").given("levels dcv 1")
    assert uses(fight) == {"dcv": 1}


def test_it_gives_no_dcv_against_ranged_attacks_even_without_the_split_dcv_option():
    assert dcvs(duel(sights("dcv", allow="a shield")).given("levels dcv 2")) == (9, 7, 4)


def test_an_accurate_bow_never_makes_its_owner_harder_to_hit():
    assert duel(sights(allow="do as you like")).refused("levels dcv 2") == "CSL-SPLIT"


def test_it_is_cited_before_the_mixing_of_kinds():
    assert purchase_refused(level(3, ["Cudgel", "Bow"], limitation="Focus")) == "CSL-LIMITED"
