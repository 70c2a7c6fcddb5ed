import pytest

from tests.hero.cast import attack
from tests.hero.ring import BOLT, KNIFE, dcv, has, power, ring, taken, value


def webbed():
    fight = ring(power("3d6", power="entangle"), BOLT, birch={"str": 30, "attacks": [KNIFE]})
    return fight.given("attack Birch roll 5 dice 3 3 1", "next")


def test_it_has_the_body_rolled_and_a_def_for_each_die():
    assert (value(webbed(), "entangle"), dcv(webbed(), "Birch")) == ({"body": 2, "def": 3}, 0)


@pytest.mark.parametrize(("body", "caught", "left"), [(4, True, 0), (5, False, 1), (7, False, 2)])
def test_breaking_out_leaves_time_by_how_well_it_went(body, caught, left):
    fight = webbed().given(f"escape strength {body}")
    assert (has(fight, "entangled"), value(fight, "half_phases")) == (caught, left)


def test_he_may_cut_himself_free():
    assert not has(webbed().given("escape with Knife strength 4 4"), "entangled")


def test_attacks_on_him_hit_it_first():
    fight = webbed().until("Ash")
    assert (taken(fight, "with Bolt stun 28 body 8"), has(fight, "entangled")) == ((23, 3), False)


def test_a_second_adds_one_body():
    assert value(webbed().until("Ash").given("attack Birch roll 5 body 3"), "entangle") == {"body": 4, "def": 3}


def test_an_escape_with_an_attack_keeps_to_that_attacks_rules():
    attacks = [attack("Gun", "ranged", "1d6K", charges=1), attack("Glare", "mental", "4d6")]
    fight = ring(power("6d6", power="entangle"), birch={"attacks": attacks}).given(
        "attack Birch roll 5 total 6", "next"
    )
    assert fight.refused("escape with Glare") == "ENTANGLE"
    assert fight.given("escape with Gun").until("Birch").refused("escape with Gun") == "CHARGES"


def test_def_that_was_bought_is_added():
    fight = ring(power("3d6", power="entangle", extra_def=3)).given("attack Birch roll 3 body 3")
    assert fight.show("Birch")["entangle"] == {"body": 3, "def": 6}
