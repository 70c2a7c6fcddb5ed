from tests.hero.cast import stops
from tests.hero.ring import dcv, has, ring, value


def test_someone_hesitant_has_half_of_one_phase():
    fight = ring().given("mark Birch hesitant", "next")
    assert fight.refused("move full") == "ACT-PHASE"
    assert value(fight.until("Birch"), "half_phases") == 2


def test_someone_awed_has_half_dcv_and_loses_a_phase():
    fight = ring().given("mark Birch awed")
    assert (dcv(fight, "Birch"), stops(fight, 1), dcv(fight, "Birch")) == (2, [(12, "Cedar")], 4)


def test_someone_cowed_has_no_dcv():
    assert dcv(ring().given("mark Birch cowed"), "Birch") == 0


def test_one_phase_does_not_pay_for_both_awe_and_an_abort():
    fight = ring().given("mark Birch awed", "Birch: abort dodge").until("Ash")
    assert has(fight, "awed")
