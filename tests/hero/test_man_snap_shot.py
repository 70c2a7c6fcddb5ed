from tests.hero.ring import odds, ring


def test_it_is_a_full_phase_at_minus_one():
    assert odds(ring(), 'as "Snap Shot"', "ocv") == 6
    assert ring().given("move").refused('attack Birch as "Snap Shot"') == "ACT-PHASE"
