from tests.hero.ring import dcv, odds, ring


def test_ocv_is_zero_and_dcv_half():
    fight = ring().given("mark Ash noncombat")
    assert (odds(fight, "mod +3", "ocv"), dcv(fight)) == (0, 4)
