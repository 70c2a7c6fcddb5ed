import pytest

from tests.hero.cast import character, duel, hero, stops

CHART = {
    1: [7],
    2: [6, 12],
    3: [4, 8, 12],
    4: [3, 6, 9, 12],
    5: [3, 5, 8, 10, 12],
    6: [2, 4, 6, 8, 10, 12],
    7: [2, 4, 6, 7, 9, 11, 12],
    8: [2, 3, 5, 6, 8, 9, 11, 12],
    9: [2, 3, 4, 6, 7, 8, 10, 11, 12],
    10: [2, 3, 4, 5, 6, 8, 9, 10, 11, 12],
    11: list(range(2, 13)),
    12: list(range(1, 13)),
}


@pytest.mark.parametrize("spd", CHART)
def test_everyone_acts_in_the_opening_segment_12_and_then_by_the_chart(spd):
    fight = hero(character("Moth", spd=spd))
    opening = fight.play("start")
    assert (opening["turn"], opening["segment"], opening["acting"]) == (1, 12, "Moth")
    assert [segment for segment, _ in stops(fight, 2 * spd)] == CHART[spd] * 2


def test_spd_0_has_no_phases():
    assert stops(duel(spd=0), 3) == [(4, "Slag"), (8, "Slag"), (12, "Slag")]


def test_spd_above_12_counts_as_12():
    assert [segment for segment, _ in stops(hero(character("Moth", spd=15)).given("start"), 12)] == CHART[12]
