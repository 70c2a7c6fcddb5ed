import pytest

from tests.hero.cast import level
from tests.hero.ring import BOLT, has, odds, power, ring, sixth, told, value

MEND = power("2d6", "hth", power="heal")
EDITIONS = pytest.mark.parametrize("rules", ["hero5", "hero6"])


@EDITIONS
def test_2d6_restore_at_most_6_body_for_2_end(rules):  # X-HEAL-1
    fight = ring(MEND, rules=rules).given("set Birch body 30")
    assert fight.play("heal Birch dice 6 6")["healed"] == {"body": 6}
    assert (value(fight, "body"), value(fight, "end", "Ash")) == (36, 98)


@EDITIONS
def test_a_point_restores_1_stun(rules):
    fight = ring(MEND | {"affects": "stun"}, rules=rules).given("set Birch stun 100", "heal Birch total 9")
    assert value(fight, "stun") == 109


def test_it_stops_at_the_starting_value():
    assert value(ring(MEND).given("set Birch body 49", "heal Birch total 12"), "body") == 50


def test_it_never_fades():
    fight = ring(MEND).given("set Birch body 30", "heal Birch total 12").until("Ash", turn=3)
    assert value(fight, "body") == 36


def test_heal_takes_the_first_healing_and_ends_the_phase():
    fight = ring(BOLT, MEND).given("set Birch body 30")
    assert "Ash uses Power on Birch. 2d6 comes to 4. Birch regains 2 BODY." in told(fight, "heal Birch total 4")
    assert fight.refused("heal Birch total 12") == "ACT-PHASE"


def test_heal_is_only_for_a_healing():
    assert "has no Healing" in ring(BOLT).refusal("heal Birch").message
    assert ring(BOLT, MEND).refused("heal Birch with Bolt") == "INPUT"


def test_someone_unwilling_must_be_hit():
    fight = ring(MEND).given("set Birch body 30")
    assert fight.play("attack Birch roll 18 total 12")["hit"] is False
    assert value(fight, "body") == 30


def test_levels_help_to_hit_with_it():
    fight = ring(MEND, levels=[level(3, ["Power"])]).given("levels ocv 2")
    assert odds(fight, "with Power", "ocv") == 9


def test_he_may_heal_himself():
    assert value(ring(MEND).given("set Ash body 4", "heal Ash total 6"), "body", "Ash") == 7


def test_it_stops_someone_dying_and_wakes_him():
    fight = ring(MEND | {"affects": "body, stun"}).given("set Birch body -1", "set Birch stun -3", "heal Birch total 8")
    assert (has(fight, "dying"), has(fight, "unconscious")) == (False, False)


def test_it_does_nothing_for_the_dead():
    fight = ring(MEND).given("set Birch body -50")
    assert "Healing does nothing" in told(fight, "heal Birch total 12")
    assert value(fight, "body") == -50


def test_it_makes_good_a_drain():
    sap = power("3d6", power="drain", affects="dex") | {"name": "Sap"}
    fight = sixth(sap, MEND | {"affects": "dex"}).given("attack Birch with Sap roll 3 total 10")
    fight.given('heal Birch total 6 allow "at once"')
    assert value(fight, "dex") == 12 - 5 + 3


def test_at_the_table_it_waits_for_the_dice():
    fight = ring(MEND).given("set Birch body 30")
    assert fight.session.send("heal Birch", at_table=True).ok
    assert value(fight.given("damage total 8"), "body") == 34
