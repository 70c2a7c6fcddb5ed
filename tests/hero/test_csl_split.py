import pytest

from tests.hero.cast import dcvs, duel, level, ocv


def split(purchase):
    return duel(purchase, options=["split-dcv"])


@pytest.mark.parametrize("cost", [8, 10])
def test_all_combat_and_overall_levels_still_count_against_ranged_attacks(cost):
    assert dcvs(split(level(cost)).given("levels dcv 2")) == (9, 9, 4)


@pytest.mark.parametrize("covering", ["dcv", "hth", ["Sabre", "Bow"]])
def test_every_other_level_counts_against_hth_only(covering):
    assert dcvs(split(level(5, covering)).given("levels dcv 2")) == (9, 7, 4)


@pytest.mark.parametrize("purchase", [level(3, ["Bow"]), level(5, "ranged")])
def test_a_level_with_only_ranged_attacks_cannot_go_on_dcv(purchase):
    fight = split(purchase)
    assert fight.refused("levels dcv 2") == "CSL-SPLIT"
    assert ocv(fight.given("levels ocv 2"), "Bow") == 9


def test_the_option_leaves_mental_combat_alone():
    assert dcvs(split(level(5, "mental")).given("levels decv 2")) == (7, 7, 6)


def test_switched_on_in_mid_fight_it_bears_on_levels_already_assigned():
    assert dcvs(duel(level(5, "dcv")).given("levels dcv 2", "option split-dcv on")) == (9, 7, 4)


def test_the_gm_may_let_a_ranged_level_count():
    assert dcvs(split(level(5, "ranged")).given('levels dcv 2 allow "she shoots them down"')) == (7, 9, 4)


def test_ranged_levels_already_on_dcv_count_for_nothing_once_it_is_on():
    assert dcvs(duel(level(5, "ranged")).given("levels dcv 2", "option split-dcv on")) == (7, 7, 4)
