from tests.hero.cast import blow, duel, vitals


def winded():
    return duel().given("set Wren stun 10", "set Wren end 10", "set Slag stun 45")


def test_everyone_recovers_after_the_opening_segment_12_up_to_their_full_values():
    fight = winded().given("next", "next")
    assert (vitals(fight), vitals(fight, "Slag")) == ((17, 10, 17), (50, 15, 50))


def test_it_comes_once_a_turn():
    fight = winded().until("Slag", turn=2, segment=12)
    assert vitals(fight) == (17, 10, 17)
    assert vitals(fight.given("next")) == (24, 10, 24)


def test_someone_stunned_has_it_too():
    assert vitals(duel().given("next", blow(21), "next"))[0] == 21


def test_it_comes_on_top_of_a_recovery_taken_in_segment_12():
    assert vitals(winded().given("recover", "next", "next")) == (24, 10, 24)


def test_the_dead_have_none():
    assert vitals(winded().given("set Wren body -10", "next"))[0] == 10
