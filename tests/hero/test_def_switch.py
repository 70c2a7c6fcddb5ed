import pytest

from tests.hero.ring import ring, taken, value

FIELD = [{"name": "Field", "red": 10, "end": 3, "on": False}]


def test_it_counts_and_costs_only_while_it_is_on():
    fight = ring(defenses=FIELD).given("switch Field on", "hurt Ash stun 20 ed").until("Ash")
    assert (value(fight, "stun", "Ash"), value(fight, "end", "Ash")) == (45, 97)
    fight.given("switch Field off", "hurt Ash stun 20 ed", "next")
    assert (value(fight, "stun", "Ash"), value(fight, "end", "Ash")) == (30, 97)


def test_out_of_his_phase_it_takes_an_abort():
    fight = ring(birch={"defenses": FIELD})
    assert fight.refused("Birch: switch Field on") == "DEF-SWITCH"
    assert taken(fight.given("Birch: abort switch Field"), "stun 28 body 8") == (18, 0)


def test_it_goes_off_as_a_segment_ends_with_him_stunned():
    fight = ring(defenses=FIELD).given("switch Field", "next", "mark Ash stunned")
    assert value(fight, "defenses", "Ash") == {"Field": True}
    assert value(fight.until("Birch"), "defenses", "Ash") == {"Field": False}


def test_it_cannot_be_kept_up_through_a_recovery():
    assert ring(defenses=FIELD).given("switch Field").refused("recover") == "REC-ACTION"


def test_undo_and_redo_never_charge_it_twice():
    assert value(ring(defenses=FIELD).given("switch Field", "next", "undo", "redo"), "end", "Ash") == 97


@pytest.mark.parametrize("constant", [True, False])
def test_one_that_costs_nothing_goes_off_when_he_is_stunned_only_if_it_is_constant(constant):
    fight = ring(defenses=[{"name": "Field", "rpd": 9, "constant": constant}]).given("mark Ash stunned")
    assert fight.until("Ash").show("Ash")["defenses"] == {"Field": not constant}
