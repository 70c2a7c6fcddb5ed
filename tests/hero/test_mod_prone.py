from tests.hero.cast import dcvs, duel, ocv


def test_someone_prone_has_half_dcv_and_full_ocv_and_decv():
    fight = duel().given("mark Wren prone")
    assert (dcvs(fight), ocv(fight)) == ((4, 4, 4), 7)


def test_an_attack_on_him_cites_it():
    assert "MOD-PRONE" in duel().given("mark Slag prone").rules_behind("attack Slag")
