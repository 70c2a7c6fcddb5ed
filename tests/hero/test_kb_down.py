import pytest

from tests.hero.ring import has, ring


@pytest.mark.parametrize(("roll", "prone"), [(2, True), (8, True), (9, False)])
def test_he_falls_and_goes_nowhere(roll, prone):
    fight = ring(options=["knockdown"])
    assert not fight.play(f"attack Birch roll 5 stun 28 body 8 knockback {roll}")["knockback"]
    assert has(fight, "prone") == prone
