import pytest

from tests.hero.ring import odds, ring


@pytest.mark.parametrize(("size", "ocv"), [("tiny", 3), ("small", 5), ("large", 9), ("huge", 11)])
def test_two_for_each_doubling(size, ocv):
    assert odds(ring().given(f"mark Birch {size}"), "", "ocv") == ocv
