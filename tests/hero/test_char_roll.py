import pytest

from tests.hero.ring import ring, told


@pytest.mark.parametrize(("dex", "need"), [(12, 11), (13, 12), (20, 13)])
def test_nine_and_a_fifth_rounded(dex, need):
    assert f"Birch rolls 10 against {need}." in told(ring(birch={"dex": dex}), "contest Ash, Birch rolls 9 10")
