import pytest

from tests.hero.ring import dcv, odds, ring


@pytest.mark.parametrize(("distance", "ocv"), [(4, 7), (8, 7), (16, 5)])
def test_it_only_cancels_range_penalties(distance, ocv):
    assert odds(ring(), f"as Brace range {distance}", "ocv") == ocv


def test_it_halves_dcv():
    assert dcv(ring().given("attack Birch as Brace range 8 roll 18")) == 4
