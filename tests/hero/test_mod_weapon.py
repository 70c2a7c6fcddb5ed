from tests.hero.ring import odds, ring


def test_each_is_minus_three():
    assert (odds(ring(), "offhand", "ocv"), odds(ring().given("mark Ash off hand"), "offhand", "ocv")) == (4, 4)
    assert odds(ring().given("mark Ash unfamiliar"), "offhand", "ocv") == 1
