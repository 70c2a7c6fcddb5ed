import pytest

from tests.hero.cast import stops
from tests.hero.ring import ring, told


@pytest.mark.parametrize(
    ("rolls", "outcome"),
    [("11 10", "Ash goes first"), ("12 10", "Ash and Birch act at once"), ("13 10", "Birch goes first")],
)
def test_the_better_margin_goes_first(rolls, outcome):
    assert outcome in told(ring().given("hold", "next"), f"contest Ash, Birch rolls {rolls}")


def test_a_mental_power_rolls_ego():
    assert "Birch goes first" in told(ring(), "contest Ash ego, Birch rolls 11 10")


def test_a_winner_who_has_yet_to_come_up_does_so_now():
    fight = ring()
    assert fight.play("contest Ash, Cedar rolls 18 3")["acting"] == "Cedar"
    assert stops(fight, 2) == [(12, "Ash"), (12, "Birch")]
