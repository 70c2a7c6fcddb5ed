from tests.hero.ring import MIND, ring

SEER = {"ego": 25, "attacks": [MIND]}


def test_a_mental_attack_may_go_on_ego_and_a_physical_one_may_not():
    fight = ring(birch=SEER).given("Birch: early ego")
    assert fight.refused("attack Ash with Punch") == "TIME-EGO"
    assert fight.play("attack Ash with Mind roll 3")["hit"]


def test_with_the_option_it_needs_no_declaring():
    assert ring(birch=SEER, options=["ego-order"]).play("show")["acting"] == "Birch"


def test_with_the_option_a_low_ego_waits():
    assert ring(options=["ego-order"]).refused("attack Birch with Mind") == "TIME-EGO"
