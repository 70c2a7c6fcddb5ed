from tests.hero.ring import power, sixth, value


def test_what_the_first_dose_leaves_of_a_defence_meets_the_second():
    poison = power("2d6", doses=2, every="segment", advantages=["one defense"], limitations=["standard effect"])
    fight = sixth(poison, birch={"pd": 8}).given("attack Birch roll 3").until("Ash")
    assert value(fight, "stun") == 196
