"""With a power made up for the purpose, which costs 2 END and makes its owner small."""

import pytest

from phasekeeper.domain.hero import mechanic
from phasekeeper.domain.hero.model.conditions import Condition
from tests.hero.ring import card, has, ring, told, value


class Dwindling(mechanic.SwitchedPower):
    name, price, conditions = "dwindling", (20, 0), {"small": Condition()}


@pytest.fixture(autouse=True)
def dwindling(monkeypatch):
    monkeypatch.setitem(mechanic.SWITCHED_POWERS, Dwindling.name, Dwindling())


def owner(start=True, **keys):
    powers = [{"name": "Wane", "power": "dwindling", **keys}]
    return ring(powers=powers, birch={"powers": powers}, start=start)


def test_it_is_paid_for_as_it_comes_on_and_as_each_later_phase_begins():
    fight = owner().given("switch Wane")
    assert (has(fight, "small", "Ash"), value(fight, "end", "Ash"), value(fight, "powers", "Ash")) == (
        True,
        98,
        {"Wane": True},
    )
    assert value(fight.given("next"), "end", "Ash") == 98
    assert value(fight.until("Ash"), "end", "Ash") == 96


def test_it_is_switched_on_only_in_his_phase_and_off_at_any_time():
    fight = owner().given("switch Wane on", "next")
    assert not has(fight.given("Ash: switch Wane off"), "small", "Ash")
    assert fight.refused("Ash: switch Wane on") == "DEF-SWITCH"


def test_the_phase_that_an_abort_gave_up_is_paid_for_once():
    fight = owner().given("Birch: abort switch Wane").until("Cedar")
    assert (has(fight, "small"), value(fight, "end")) == (True, 98)


def test_a_phase_that_is_put_off_is_paid_for_once():
    fight = owner(on=True).given("next", "Cedar: presence Birch total 12")
    assert fight.play("show")["acting"] == "Cedar"
    assert value(fight.until("Birch"), "end") == 98


def test_it_goes_off_when_he_cannot_pay():
    fight = owner().given("switch Wane on", "set Ash end 1", "next", "next")
    assert "Ash has not the 2 END to keep Wane on" in told(fight, "next")
    assert (has(fight, "small", "Ash"), value(fight, "stun", "Ash")) == (False, 50)


@pytest.mark.parametrize(("end", "stays"), [(2, False), (0, True)])
def test_a_recovery_ends_it_unless_it_is_free(end, stays):
    assert has(owner(end=end).given("switch Wane on", "recover"), "small", "Ash") is stays


@pytest.mark.parametrize("persistent", [False, True])
def test_it_goes_off_as_a_segment_ends_with_him_knocked_out_unless_it_is_persistent(persistent):
    fight = owner(end=0, persistent=persistent).given("switch Wane on", "set Ash stun -40")
    assert has(fight, "small", "Ash")
    assert has(fight.until("Birch", turn=2), "small", "Ash") is persistent


def test_one_that_starts_on_is_first_paid_for_in_his_first_phase():
    fight = owner(on=True, start=False)
    assert (has(fight, "small", "Ash"), value(fight, "end", "Ash")) == (True, 100)
    assert value(fight.given("start"), "end", "Ash") == 98


def test_unmarking_its_condition_switches_it_off():
    assert value(owner(on=True).given("unmark Ash small"), "powers", "Ash") == {"Wane": False}


def test_it_outlasts_an_edit_and_a_reopening():
    fight = owner().given("switch Wane on", "edit Ash str 25", *["note on"] * 64).reopen()
    assert fight.history.fight == fight.history.rebuild().fight
    assert has(fight, "small", "Ash")


def test_one_that_costs_end_only_to_start_is_paid_for_once_and_lasts_through_a_recovery():
    shell = {"name": "Shell", "end": 5, "on": False, "end_to_start": True}
    for keys in ({"defenses": [shell | {"pd": 5}]}, {"powers": [shell | {"power": "other"}]}):
        fight = ring(**keys).given("switch Shell on").until("Ash").given("recover").until("Ash")
        assert value(fight, "end", "Ash") == 95
        assert "Shell on" in card(fight)


def test_it_comes_on_only_once_in_a_phase():
    fight = ring(powers=[{"name": "Veil", "power": "invisibility"}]).given("switch Veil on", "switch Veil off")
    assert fight.refused("switch Veil on") == "POWER-ON"
    assert has(fight.until("Ash").given("switch Veil on"), "invisible", "Ash")
