from tests.hero.cast import blow, dcvs, duel


def test_someone_stunned_has_half_dcv_and_half_decv():
    assert dcvs(duel().given("next", blow(21))) == (4, 4, 2)


def test_a_dodge_still_counts_and_is_halved_with_the_rest():
    assert dcvs(duel().given("dodge", "next", blow(21)))[0] == 5


def test_full_dcv_returns_at_his_dex_in_the_phase_that_he_spends_recovering():
    fight = duel(dex=9, spd=3).given("next", "next", blow(21))
    assert dcvs(fight)[0] == 2
    assert dcvs(fight.until("Slag", segment=8))[0] == 3
