import pytest

from tests.hero.cast import dcvs, duel, level


@pytest.mark.parametrize(("dex", "half"), [(9, 2), (18, 3), (21, 4)])
def test_a_half_rounds_up(dex, half):
    assert dcvs(duel(dex=dex).given("mark Wren prone"))[0] == half


def test_levels_and_maneuvers_go_in_before_the_halving():
    assert dcvs(duel(level(8)).given("mark Wren prone", "levels dcv 2", "dodge"))[0] == 6


def test_several_halvings_halve_once():
    assert dcvs(duel().given("recover", "mark Wren prone", "mark Wren stunned"))[0] == 4


@pytest.mark.parametrize(("negative", "halved"), [(8, -6), (7, -4)])
def test_halving_a_negative_cv_makes_it_worse(negative, halved):
    fight = duel(attacks=[{"name": "Hex", "kind": "hth", "negative": negative, "lowers": "dcv"}])
    assert dcvs(fight.given("attack Slag with Hex roll 9", "mark Slag prone"), "Slag")[0] == halved
