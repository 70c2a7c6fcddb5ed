import pytest

from tests.hero.cast import duel, vitals


def felled(stun):
    """In Segment 4 of Turn 2. Her REC is 1, and her Phases are 6, 9 and 12."""
    return duel(rec=1).until("Slag", segment=4).given(f"set Wren stun {stun}")


def stun_in(fight, turn, segment):
    return vitals(fight.until("Slag", turn=turn, segment=segment))[0]


def test_down_to_minus_ten_he_recovers_in_each_phase_and_after_segment_12():
    fight = felled(-10)
    assert [stun_in(fight, 2, 8), stun_in(fight, 2, 12), stun_in(fight, 3, 4)] == [-9, -8, -5]


@pytest.mark.parametrize("stun", [-12, -20])
def test_down_to_minus_twenty_only_after_segment_12(stun):
    fight = felled(stun)
    assert [stun_in(fight, 2, 12), stun_in(fight, 3, 4)] == [stun, stun + 1]


def test_minus_eleven_is_already_too_deep_for_his_phases():
    assert stun_in(felled(-11), 2, 12) == -11


@pytest.mark.parametrize("stun", [-22, -30])
def test_down_to_minus_thirty_once_a_minute(stun):
    fight = felled(stun)
    assert [stun_in(fight, 7, 4), stun_in(fight, 8, 4), stun_in(fight, 12, 4), stun_in(fight, 13, 4)] == [
        stun,
        stun + 1,
        stun + 1,
        stun + 2,
    ]


def test_below_that_it_is_for_the_gm():
    assert stun_in(felled(-31), 14, 4) == -31


def test_there_is_none_in_the_segment_in_which_he_fell():
    fight = duel(dex=9, spd=3, rec=1).until("Slag", segment=4).given("set Wren stun -5")
    assert [stun_in(fight, 2, 8), stun_in(fight, 2, 12)] == [-5, -4]


def test_the_recovery_after_segment_12_is_no_part_of_that_segment():
    assert vitals(duel().given("next", "set Wren stun -5", "next"))[0] == 2
