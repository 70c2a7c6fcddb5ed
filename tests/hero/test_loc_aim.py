import pytest

from tests.hero.ring import odds, ring


def located():
    return ring(options=["hit-locations"])


@pytest.mark.parametrize(
    ("place", "ocv"), [("head", -1), ("chest", 4), ("leg", 1), ("13", -1), ("head shot", 3), ("body", 6)]
)
def test_each_place_has_its_penalty(place, ocv):
    assert odds(located(), f"at {place}", "ocv") == ocv


def test_it_is_halved_against_someone_stunned():
    assert odds(located().given("mark Birch stunned"), "at stomach", "ocv") == 4


def test_a_hit_lands_where_it_was_aimed():
    assert located().play("attack Birch at vitals roll 3")["location"] == "vitals"


def test_a_zone_has_its_own_dice():
    assert located().play("attack Birch at low shot roll 3 location 19")["location"] == "feet"
    assert located().refused("attack Birch at head shot roll 3 location 12") == "INPUT"


def test_it_needs_the_option_and_an_attack_that_strikes_one_place():
    assert ring().refused("attack Birch at head") == "LOC-AIM"
    assert located().refused("attack Birch with Mind at head") == "LOC-AIM"
