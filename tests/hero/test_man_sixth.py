import pytest

from tests.hero.ring import has, odds, ring, sixth, told


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Shove", (6, None)),
        ("Throw", (7, "4d6")),
        ("Trip", (6, None)),
        ("Choke", (5, "1d6")),
        ("Strafe velocity 12", (5, "8d6")),
    ],
)
def test_the_new_maneuvers(words, expected):
    assert odds(sixth(), f"as {words}", "ocv", "damage") == expected


def test_a_trip_fells_and_a_shove_moves():
    assert has(sixth().given("attack Birch as Trip roll 5"), "prone")
    assert "shoved 4 m" in told(sixth(), "attack Birch as Shove roll 5")


def test_each_edition_has_only_its_own():
    assert (ring().refused("attack Birch as Trip"), sixth().refused("attack Birch as Hurry")) == ("INPUT", "INPUT")
