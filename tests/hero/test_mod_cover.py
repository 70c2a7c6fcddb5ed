from tests.hero.ring import odds, ring, sixth


def test_cover_lowers_the_attackers_ocv():
    assert odds(ring().given("mark Birch concealed"), "", "ocv") == 5
    assert odds(ring().given("mark Birch mostly concealed"), "", "ocv") == 3


def test_a_degree_given_with_the_attack_replaces_the_mark():
    assert odds(sixth().given("mark Birch concealed"), "cover 6", "ocv") == 1
