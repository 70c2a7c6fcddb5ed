import pytest

from tests.hero.ring import power, ring, taken, value


@pytest.mark.parametrize(("roll", "hit"), [(11, True), (12, False)])
def test_an_attack_that_fails_is_still_paid_for(roll, hit):
    fight = ring(power("8d6", activation=11))
    assert (fight.play(f"attack Birch activation {roll} roll 3")["hit"], value(fight, "end", "Ash")) == (hit, 96)


@pytest.mark.parametrize(("roll", "stun"), [(14, 18), (15, 28)])
def test_a_defence_is_rolled_for_against_each_hit(roll, stun):
    fight = ring(birch={"defenses": [{"name": "Vest", "red": 10, "activation": 14}]})
    assert taken(fight, f"stun 28 body 8 armor {roll}")[0] == stun


def test_an_attack_from_inside_an_entangle_must_work_too():
    web = power("2d6", power="entangle")
    fight = ring(web, birch={"attacks": [power("12d6", activation=11)]}).given("attack Birch roll 5 body 2", "next")
    fight.play("escape with Power activation 12")
    assert fight.show("Birch")["entangle"] == {"body": 2, "def": 2}
