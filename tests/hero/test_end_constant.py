import pytest

from tests.hero.cast import duel, ocv, vitals
from tests.hero.ring import sixth, value


def keeping_it_up():
    """In her second Phase, with full END."""
    hexer = duel(attacks=[{"name": "Hex", "kind": "hth", "negative": 4, "lowers": "ocv"}])
    return hexer.given("attack Slag with Hex roll 9").until("Wren")


@pytest.mark.parametrize(("ending", "end"), [("next", 38), ("move full", 38), ("attack Slag with Punch roll 18", 37)])
def test_it_is_paid_for_as_each_later_phase_ends(ending, end):
    fight = keeping_it_up()
    assert vitals(fight)[2] == 40
    assert vitals(fight.given(ending))[2] == end


def test_released_before_the_phase_ends_it_costs_no_more():
    assert vitals(keeping_it_up().given("release Hex", "next"))[2] == 40


def test_it_may_be_released_out_of_turn():
    assert ocv(keeping_it_up().given("next", "Wren: release Hex"), "Punch", who="Slag", target="Wren") == 4


def test_what_is_not_kept_up_cannot_be_released():
    assert keeping_it_up().given("release Hex").refused("release Hex") == "END-CONSTANT"


def test_sixth_edition_keeps_a_power_up_at_its_own_price():
    hex_ = {"name": "Hex", "kind": "hth", "negative": 4, "lowers": "dcv", "advantages": ["area"]}
    fight = sixth(hex_).given("attack Birch roll 5").until("Ash").given("next")
    assert value(fight, "end", "Ash") == 100 - 3 - 3
