import pytest

from tests.hero.ring import card, power, ring, taken


def failed(failure):
    fight = ring(power("8d6", activation=11, failure=failure))
    return fight, fight.play("attack Birch activation 12 roll 3")["hit"]


def test_with_burnout_it_works_once_more():
    fight, hit = failed("burnout")
    assert hit
    assert fight.until("Ash").refused("attack Birch") == "POWER-LOST"


def test_jammed_it_is_lost_at_once_until_it_is_put_right():
    fight, hit = failed("jammed")
    assert not hit
    assert "jammed now" in card(fight)
    assert fight.until("Ash").given("reload Power").until("Ash").play("attack Birch activation 3 roll 3")["hit"]


def test_a_full_rest_puts_it_right():
    fight, _ = failed("jammed")
    assert fight.given("rest Ash full").until("Ash").play("attack Birch activation 3 roll 3")["hit"]


@pytest.mark.parametrize(("failure", "stun"), [("burnout", 10), ("jammed", 20)])
def test_a_defence_is_lost_on_its_roll_against_a_blow(failure, stun):
    fight = ring(birch={"defenses": [{"name": "Screen", "ed": 10, "activation": 11, "failure": failure}]})
    assert taken(fight, "stun 20 body 8 armor 12")[0] == stun
    assert fight.until("Birch").refused("switch Screen on") == "POWER-LOST"
