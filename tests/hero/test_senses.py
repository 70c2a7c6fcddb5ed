from tests.hero.ring import dcv, odds, power, ring

BANG = {"attacks": [power("4d6", power="flash", affects="sight, hearing")]}


def test_another_targeting_sense_makes_up_for_sight():
    fight = ring(senses=["hearing"]).given("mark Ash blinded")
    assert (odds(fight, "with Bolt", "ocv"), dcv(fight)) == (7, 7)


def test_a_flash_can_put_that_out_too():
    fight = ring(senses=["hearing"], birch=BANG).given('Birch: attack Ash roll 3 body 4 allow "first"')
    assert (odds(fight, "with Bolt", "ocv"), dcv(fight)) == (0, 4)
