from tests.hero.cast import dcvs, duel


def test_someone_who_takes_a_recovery_has_half_dcv():
    assert dcvs(duel().given("recover", "next")) == (4, 4, 4)


def test_it_ends_with_his_next_phase():
    assert dcvs(duel().given("recover").until("Wren")) == (7, 7, 4)


def test_the_free_recovery_after_segment_12_leaves_dcv_alone():
    assert dcvs(duel().given("set Slag stun 10").until("Wren"), "Slag") == (4, 4, 3)
