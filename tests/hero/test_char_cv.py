import pytest

from tests.hero.cast import dcvs, duel, ocv


@pytest.mark.parametrize(("dex", "cv"), [(-5, 0), (1, 0), (2, 1), (10, 3), (11, 4), (13, 4), (14, 5), (30, 10)])
def test_ocv_and_dcv_are_a_third_of_dex(dex, cv):
    fight = duel(dex=dex)
    assert (ocv(fight), dcvs(fight)) == (cv, (cv, cv, 4))


@pytest.mark.parametrize(("ego", "ecv"), [(10, 3), (14, 5), (16, 5), (23, 8)])
def test_the_mental_cvs_are_a_third_of_ego(ego, ecv):
    fight = duel(ego=ego)
    assert (ocv(fight, "Dread"), dcvs(fight)) == (ecv, (7, 7, ecv))


def test_they_follow_a_characteristic_that_the_gm_sets():
    assert dcvs(duel().given("set Wren dex 9", "set Wren ego 30")) == (3, 3, 10)
