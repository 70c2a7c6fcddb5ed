import pytest

from tests.hero.ring import odds, ring, value


def aiming():
    return ring().given("aim Birch").until("Ash")


def test_it_takes_a_full_phase():
    assert ring().given("move").refused("aim Birch") == "ACT-PHASE"


def test_it_helps_against_that_target_only_and_goes_with_brace():
    fight = aiming()
    assert (odds(fight, "as Brace range 8", "ocv"), odds(fight, "", "ocv", target="Cedar")) == (8, 7)


def test_it_lasts_while_he_keeps_to_the_target():
    assert odds(aiming().given("attack Birch roll 18"), "", "ocv") == 8


@pytest.mark.parametrize("command", ["attack Cedar roll 18", "mark Ash stunned", "release aim", "leave Birch"])
def test_it_is_lost(command):
    assert value(aiming().given(command), "aiming_at", "Ash") is None


def test_it_may_be_written_as_a_maneuver():
    assert value(ring().given("attack Birch as Set"), "aiming_at", "Ash") == "Birch"
