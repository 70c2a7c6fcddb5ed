from tests.hero.cast import attack
from tests.hero.ring import ring, told

SPELLS = [attack(name, "ranged", "6d6", framework="Magic") for name in ("Fire", "Ice", "Storm")]


def mage(**pool):
    frameworks = [{"name": "Magic", "kind": "pool", "points": 60, **pool}]
    fight = ring(*SPELLS, frameworks=frameworks, skills=[{"name": "Lore", "roll": 14}])
    for spell in ("Fire", "Ice"):
        fight.given(f"attack Birch with {spell} roll 18").until("Ash")
    return fight


def test_it_holds_the_first_powers_that_he_uses_and_must_be_changed_for_another():
    fight = mage()
    assert fight.show("Ash")["frameworks"] == {"Magic": {"Fire": 30, "Ice": 30}}
    assert "`shift Storm`" in fight.refusal("attack Birch with Storm").message


def test_a_change_takes_a_full_phase_and_a_roll_at_1_for_each_10_new_points():
    fight = mage(skill="Lore")
    assert "needed 11: success" in told(fight, "shift Storm, Ice skill 11")
    assert fight.show("Ash")["half_phases"] == 0
    assert fight.until("Ash").refused("attack Birch with Fire and Storm") == "POOL"


def test_a_failed_roll_changes_nothing():
    fight = mage(skill="Lore").given("shift Storm skill 12")
    assert list(fight.show("Ash")["frameworks"]["Magic"]) == ["Fire", "Ice"]


def test_more_than_it_holds_is_refused():
    assert mage().refused("shift Fire, Ice, Storm") == "POOL"


def test_one_that_changes_in_no_time_with_no_roll_shifts_by_itself():
    assert mage(takes="zero").play("attack Birch with Storm roll 3")["hit"]
