import pytest

from tests.hero.cast import attack
from tests.hero.ring import has, power, ring, told, value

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
