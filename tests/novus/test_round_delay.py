import pytest

from tests.novus.cast import clash, duel


def test_a_declared_delay_is_free_and_goes_ahead_of_others_on_that_point():
    assert clash("delay 7, attack Troll with Greatsword").play("show")["acting"] == "Wren"
    assert clash("delay 6, attack Troll with Greatsword").play("show")["acting"] == "Troll"


def test_a_later_delay_costs_one_ap_and_he_comes_up_again():
    fight = clash("attack Troll")
    assert fight.play("delay 3")["acting"] == "Troll"
    assert fight.show("Wren")["ap"] == 0
    assert fight.play("next", "resolve total 15")["hit"]
    assert fight.play("next")["acting"] == "Troll"


@pytest.mark.parametrize(
    ("hers", "before", "delay"),
    [("attack Troll with Greatsword", [], 3), ("attack Troll", [], 18), ("attack Troll", ["resolve total 9"], 3)],
)
def test_it_needs_a_free_ap_a_lower_point_and_an_unused_turn(hers, before, delay):
    assert clash(hers).given(*before).refused(f"delay {delay}") == "ROUND-DELAY"


def test_nobody_delays_upwards():
    assert duel().refused("declare delay 20") == "ROUND-DELAY"
