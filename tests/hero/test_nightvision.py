import pytest

from tests.hero.ring import odds, ring

EYES = {"powers": [{"name": "Cat's Eyes", "power": "nightvision"}]}


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize(("keys", "ocvs"), [({}, [4, 0]), (EYES, [7, 7]), ({"senses": ["hearing"]}, [7, 7])])
def test_someone_unlit_is_fought_blind_without_a_sense_that_finds_him(rules, keys, ocvs):
    fight = ring(rules=rules, **keys).given("mark Birch unlit")
    assert [odds(fight, f"with {each}", "ocv") for each in ("Knife", "Rifle")] == ocvs


@pytest.mark.parametrize(("keys", "dcv"), [({}, 2), (EYES, 4)])
def test_from_the_dark_he_sees_a_foe_who_cannot_see_him(keys, dcv):
    assert odds(ring(birch=keys).given("mark Ash unlit"), "with Rifle", "ocv", "dcv") == (7, dcv)


@pytest.mark.parametrize("line", ['mark Birch "in darkness"', "mark Ash blinded", 'switch "Cat\'s Eyes" off'])
def test_it_is_no_help_against_darkness_or_blindness_or_when_off(line):
    assert odds(ring(**EYES).given("mark Birch unlit", line), "with Rifle", "ocv") == 0
