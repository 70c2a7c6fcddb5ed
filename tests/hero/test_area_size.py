import pytest

from tests.hero.ring import BOLT, card, ring, sixth, told, value


def area(shape, **keys):
    return BOLT | {"advantages": ["area"], "area": shape} | keys


@pytest.mark.parametrize(
    ("shape", "words"),
    [("radius", '4" radius'), ("cone", '9" cone'), ("line", '16" line'), ("any", "any 4 hexes"), ("hex", "one hex")],
)
def test_the_areas_of_8d6_in_5th_edition(shape, words):
    fight = ring(area(shape))
    assert words in card(fight)
    assert words in told(fight, "odds Birch")


@pytest.mark.parametrize(("distance", "hit"), [(0, True), (5, True), (10, True), (18, True), (20, False)])
def test_who_is_in_a_radius_of_18_m(distance, hit):
    fight = sixth(area("radius", area_size=18)).given(f"attack Cedar, Birch distances 0 {distance} roll 3")
    assert (value(fight, "stun") < 200) == hit


def test_the_centre_hex_is_the_first_inch():
    fight = ring(area("radius")).given("attack Cedar, Birch distances 3 4 roll 3")
    assert (value(fight, "stun", "Cedar") < 200, value(fight, "stun")) == (True, 200)


@pytest.mark.parametrize(("shape", "left"), [("cone", 50), ("line", 50), ("radius", 35)])
def test_his_own_no_range_cone_or_line_spares_him(shape, left):
    fight = ring(area(shape, limitations=["no range"])).given("attack Birch, Ash roll 5 stun 20 body 5")
    assert (value(fight, "stun"), value(fight, "stun", "Ash")) == (180, left)
