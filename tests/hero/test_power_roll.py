import pytest

from tests.hero.cast import attack
from tests.hero.ring import has, power, ring, sixth, told, value

MAGIC = [{"name": "Magic", "roll": 14}]


@pytest.mark.parametrize(("per", "need"), [(10, 10), (20, 12), (5, 5), (0, 14)])
def test_45_points_on_a_skill_of_14(per, need):
    fight = ring(power("9d6", skill="Magic", skill_per=per), skills=MAGIC)
    assert f"needed {need}:" in told(fight, "attack Birch skill 9 roll 3")


def test_a_failure_costs_the_action_and_the_end():
    fight = ring(power("9d6", skill="Magic"), skills=MAGIC)
    assert not fight.play("attack Birch skill 11 roll 3")["hit"]
    assert (value(fight, "end", "Ash"), value(fight, "half_phases", "Ash")) == (96, 0)


def test_fewer_points_make_it_easier():
    assert "needed 12:" in told(ring(power("9d6", skill="Magic"), skills=MAGIC), "attack Birch points 20 skill 9")


def test_a_constant_power_is_rolled_for_only_as_it_is_switched_on():
    ward = {"name": "Ward", "pd": 9, "end": 2, "on": False, "skill": "EGO", "active_points": 20}
    fight = ring(defenses=[ward]).given("switch Ward on skill 10")
    assert (fight.show("Ash")["defenses"], value(fight, "end", "Ash")) == ({"Ward": False}, 98)
    assert fight.refused("switch Ward on skill 9") == "POWER-ON"
    assert fight.until("Ash").given("switch Ward on skill 9").until("Ash").show("Ash")["defenses"] == {"Ward": True}


def test_an_attack_on_an_entangle_makes_its_roll_too():
    web = attack("Web", "ranged", "2d6", power="entangle")
    fight = ring(power("9d6", skill="Magic"), skills=MAGIC, birch={"attacks": [web]})
    fight.given('Birch: attack Ash with Web roll 3 body 2 allow "now"', "escape with Power skill 17")
    assert has(fight, "entangled", "Ash")


MIST = {"name": "Mist", "power": "desolidification", "active_points": 40}


def at_his_next_phase(fight):
    return " ".join(told(fight, "next") for _ in range(3))


@pytest.mark.parametrize(
    ("rules", "keys", "again"), [("hero5", {}, True), ("hero6", {}, False), ("hero6", {"every_phase": True}, True)]
)
def test_an_activation_roll_comes_again_in_5th_edition_or_if_it_was_so_bought(rules, keys, again):
    fight = ring(powers=[MIST | {"activation": 14} | keys], rules=rules).given("switch Mist on activation 5")
    assert ("Mist: rolled" in at_his_next_phase(fight)) == again


def test_a_power_goes_off_unpaid_when_a_later_roll_fails_and_has_no_second_try():
    fight = sixth(powers=[MIST | {"skill": "EGO", "skill_per": 1, "every_phase": True}])
    fight.given("switch Mist on skill 3").until("Ash")
    assert (has(fight, "desolid", "Ash"), value(fight, "end", "Ash")) == (False, 96)
    assert fight.refused("switch Mist on skill 3") == "POWER-ON"


def test_a_constant_attack_does_not_strike_again_once_its_roll_has_failed():
    fight = sixth(power("4d6", advantages=["constant"], skill="EGO", skill_per=1, every_phase=True))
    fight.given("attack Birch skill 3 roll 5 stun 14 body 4").until("Ash")
    assert value(fight, "stun") == 186


def test_one_that_is_on_at_no_end_comes_back_when_its_roll_is_made():
    fight = sixth(powers=[MIST | {"skill": "EGO", "skill_per": 4, "every_phase": True, "on": True, "end": 0}])
    assert not has(fight.until("Ash"), "desolid", "Ash")
    assert has(fight.given('effect Ash ego +90 "Sure"').until("Ash"), "desolid", "Ash")
