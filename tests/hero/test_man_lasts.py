from tests.hero.cast import dcvs, duel


def test_a_modifier_lasts_through_other_peoples_phases():
    assert dcvs(duel().until("Wren").given("dodge").until("Slag", segment=4))[0] == 10


def test_it_lasts_into_the_segment_of_the_next_phase_and_ends_at_the_users_dex():
    fight = duel(dex=9).until("Wren", segment=9).given("dodge").until("Slag", segment=12)
    assert dcvs(fight)[0] == 6
    assert dcvs(fight.until("Wren"))[0] == 3
