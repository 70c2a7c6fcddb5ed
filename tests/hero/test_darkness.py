from tests.hero.ring import BOLT, dcv, odds, ring
from tests.hero.zones import GLOOM


def shots(fight):
    """The OCV of Ash's Bolt at Birch and at Cedar."""
    return [odds(fight, "with Bolt", "ocv", target=who) for who in ("Birch", "Cedar")]


def test_nobody_sees_into_it():
    assert shots(ring(GLOOM, BOLT).given("attack Birch roll 3")) == [0, 7]


def test_nobody_sees_out_of_it_not_even_its_maker():
    fight = ring(GLOOM, BOLT).given("attack Ash roll 3")
    assert (shots(fight), dcv(fight)) == ([0, 0], 4)


def test_personal_immunity_lets_him_see_though_others_cannot_see_him():
    fight = ring(GLOOM | {"advantages": ["personal immunity"]}, BOLT).given("attack Ash, Birch roll 3")
    assert shots(fight) == [7, 7]
    assert odds(fight, "with Punch", "ocv", who="Cedar", target="Ash") == 2


def test_a_sense_that_it_does_not_name_still_works():
    assert shots(ring(GLOOM, BOLT, senses=["radio"]).given("attack Birch roll 3")) == [7, 7]
    assert shots(ring(GLOOM | {"affects": "hearing"}, BOLT).given("attack Birch roll 3")) == [7, 7]


def test_the_mark_does_the_same():
    assert shots(ring().given('mark Birch "in darkness"')) == [0, 7]


def test_it_covers_the_desolid():
    assert shots(ring(GLOOM, BOLT).given("mark Birch desolid", "attack Birch roll 3")) == [0, 7]
