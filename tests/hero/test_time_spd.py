import pytest

from tests.hero.cast import character, hero, stops, wren


def changed(old, new, segment):
    """The Segments of Wren's next Phases, when her SPD changes after her chance to act in `segment`."""
    fight = hero(wren(spd=old), character("Clock", dex=1, spd=12)).given("start")
    fight.until("Clock", turn=2, segment=segment).given(f"set Wren spd {new}")
    return [segment for segment, who in stops(fight, 24) if who == "Wren"][:3]


@pytest.mark.parametrize(
    ("old", "new", "segment", "expected"),
    [(2, 4, 1, [6, 9, 12]), (2, 3, 1, [12, 4, 8]), (4, 6, 6, [12, 2, 4]), (6, 3, 2, [4, 8, 12])],
)
def test_he_next_acts_in_a_phase_of_both_spds(old, new, segment, expected):
    assert changed(old, new, segment) == expected


def test_with_no_phase_in_common_he_acts_in_segment_12():
    assert changed(1, 4, 1) == [12, 3, 6]


def test_a_change_at_the_end_of_the_turn_costs_nothing():
    assert changed(2, 6, 12) == [2, 4, 6]
