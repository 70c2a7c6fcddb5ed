import pytest

from tests.hero.cast import attack
from tests.hero.ring import dcv, power, ring, value


def restoring(affects, kind="aid", **keys):
    drain = attack("Sap", "ranged", "3d6", power="drain", affects=affects)
    return ring(power("4d6", power=kind, affects=affects, limitations=["only restores"]), drain, **keys)


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize("kind", ["aid", "succor"])
def test_it_makes_good_what_was_lost_and_no_more(rules, kind):
    fight = restoring("stun", kind, rules=rules).given("set Birch stun 193", "attack Birch total 20")
    assert value(fight, "stun") == 200


def test_it_does_nothing_for_someone_at_his_starting_value():
    assert value(restoring("str").given("attack Birch total 20"), "str") == 10


def test_its_points_fade():
    fight = restoring("stun").given("set Birch stun 150", "attack Birch total 20")
    assert (value(fight, "stun"), value(fight.until("Ash"), "stun")) == (170, 165)


def test_a_recovery_takes_him_no_higher_than_he_started():
    fight = restoring("stun", "succor", birch={"rec": 30}).given("set Birch stun 180", "attack Birch total 20")
    assert value(fight.until("Ash"), "stun") == 200


@pytest.mark.parametrize(("trait", "start"), [("str", 10), ("stun", 200)])
def test_it_offsets_a_drain_while_both_fade(trait, start):
    fight = restoring(trait).until("Ash").given("attack Birch with Sap roll 5 total 8")
    fight.until("Ash").given("attack Birch total 20")
    assert [value(fight, trait), *(value(fight.until("Ash", segment=3), trait) for _ in range(2))] == [start] * 3


def test_it_counts_for_nothing_once_the_drain_is_gone():
    fight = restoring("dcv", rules="hero6").until("Ash").given("attack Birch with Sap roll 5 total 18")
    fight.until("Ash").given("attack Birch total 24")
    assert (dcv(fight, "Birch"), dcv(fight.given("lift Birch Drain"), "Birch")) == (4, 4)


def test_a_transfer_still_takes_all_its_points():
    fight = restoring("stun", "transfer").given("set Ash stun 47", "attack Birch roll 5 total 12")
    assert (value(fight, "stun", "Ash"), value(fight, "stun")) == (50, 188)


def test_an_absorption_gives_back_only_what_he_lacks():
    soak = {"name": "Soak", "power": "absorption", "levels": 20, "against": ["energy"], "affects": "end"}
    fight = ring(rules="hero6", birch={"powers": [soak | {"only_restores": True}]})
    assert value(fight.given("set Birch end 97", "attack Birch roll 5 stun 28 body 8"), "end") == 100
