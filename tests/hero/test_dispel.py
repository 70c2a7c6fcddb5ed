import pytest

from tests.hero.cast import attack
from tests.hero.ring import has, power, ring, sixth, told, value

UNDO = power("14d6", power="dispel", affects="any")
WARD = {"name": "Ward", "rpd": 10, "red": 10, "end": 2, "active_points": 30, "tags": ["Magic"]}
VEIL = {"name": "Veil", "power": "invisibility", "on": True}
GLOOM = {"name": "Gloom", "kind": "ranged", "power": "darkness", "active_points": 20}


def against_a_mage(dispel=UNDO, **ward):
    return ring(dispel, birch={"defenses": [WARD | ward], "powers": [VEIL], "attacks": [GLOOM], "power_defense": 2})


@pytest.mark.parametrize(("total", "on"), [(32, True), (33, False)])
def test_it_needs_more_than_the_active_points(total, on):
    fight = against_a_mage()
    assert fight.play(f"attack Birch on Ward roll 3 total {total}")["success"] is not on
    assert fight.show("Birch")["defenses"] == {"Ward": on}


def test_a_failure_shows_the_comparison():
    said = told(against_a_mage(), "attack Birch on Ward roll 3 total 20")
    assert "18 (20 rolled, -2 Power Defense) against the 30 points of Birch's Ward: nothing happens" in said


def test_each_level_of_difficult_to_dispel_doubles_them():
    assert not against_a_mage(difficult_to_dispel=1).play("attack Birch on Ward roll 3 total 62")["success"]


def test_its_owner_may_start_it_afresh():
    fight = against_a_mage().given("attack Birch on Veil roll 3 total 40")
    assert not has(fight, "invisible")
    assert has(fight.given("next", "switch Veil on"), "invisible")


def test_it_ends_what_he_keeps_up_at_a_distance():
    fight = against_a_mage().given('Birch: attack Cedar with Gloom roll 3 allow "first"')
    assert not has(fight.given("attack Birch on Gloom roll 3 total 40"), "in darkness", "Cedar")


def test_it_may_be_bought_against_a_special_effect():
    fight = against_a_mage(UNDO | {"affects": "Magic"})
    assert fight.refused("attack Birch on Veil roll 3") == "ADJ-TRAIT"
    assert fight.play("attack Birch roll 3 total 40")["success"]


def test_a_characteristic_cannot_be_dispelled():
    assert against_a_mage().refused("attack Birch on str roll 3") == "DISPEL"


UNDO = attack("Undo", "ranged", "14d6", power="dispel", affects="any")


def test_a_power_that_is_on_at_fewer_points_counts_only_those():
    ward = {"name": "Ward", "pd": 30, "end": 6, "active_points": 60, "on": False}
    fight = ring(defenses=[ward], birch={"attacks": [UNDO]}).given("switch Ward points 30", "next")
    assert not fight.given("attack Ash on Ward roll 3 total 31").show("Ash")["defenses"]["Ward"]


def test_it_ends_a_barrier_and_an_uncontrolled_attack():
    wall = {"name": "Wall", "kind": "ranged", "power": "wall", "changes": ["pd 5", "body 5"], "active_points": 20}
    fight = sixth(wall, birch={"attacks": [UNDO]}).given("attack Ash roll 3", "next")
    assert fight.given("attack Ash on Wall roll 3 total 21").show("Ash")["inside"] == []
    fight = sixth(power("2d6", advantages=["constant", "uncontrolled"]), birch={"attacks": [UNDO]})
    fight.given("attack Cedar phases 3 roll 3 stun 7 body 2", "next", "attack Ash on Power roll 3 total 21")
    assert value(fight.until("Ash"), "stun", "Cedar") == 193
