import pytest

from tests.hero.ring import has, odds, power, ring, sixth, told, value


def test_a_dex_roll_less_the_distance_takes_him_clear_and_leaves_him_prone():
    fight = ring().given("Birch: abort dive 2 roll 9")
    assert (fight.play("attack Birch roll 3")["hit"], has(fight, "prone")) == (False, True)


def test_failure_leaves_him_easier_to_hit():
    assert odds(ring().given("Birch: abort dive 2 roll 10"), "", "ocv", "dcv") == (9, 2)


def test_it_may_go_in_late_against_an_area_attack():
    fight = ring(power("4d6", advantages=["area"])).given("attack Birch, Cedar roll 9 stun 14 body 4")
    fight.play("late Birch: abort dive 1 roll 5")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (200, 186)


def test_it_is_no_help_in_a_later_segment():
    assert ring().given("Birch: abort dive roll 5").until("Ash").play("attack Birch roll 9")["hit"]


def test_a_dive_of_5_m_is_at_3_less_and_running_12_m_does_not_clear_a_radius_of_18():
    runner = {"dex": 20, "movement": [{"name": "Running", "distance": 12}]}
    fight = sixth(power("4d6", area="radius", area_size=4), birch=runner)
    assert fight.refused("Birch: abort dive 19") == "MOVE-LIMIT"
    assert "needed 10" in told(fight, "Birch: abort dive 5 roll 10")
    assert (value(fight.given("attack Birch roll 3"), "stun"), has(fight, "prone")) == (200, True)


@pytest.mark.parametrize(("where", "left"), [("", 200), ("distances 4", 185), ("distances 9", 200)])
def test_a_dive_that_ends_inside_an_explosion_meets_the_dice_of_that_place(where, left):
    fight = sixth(power("6d6", advantages=["explosion"], area_size=8)).given("Birch: abort dive 2 roll 5")
    assert value(fight.given(f"attack Birch {where} roll 5 dice 3 3 3 3 3 3"), "stun") == left


@pytest.mark.parametrize("marks", [[], ["mark Birch airborne"]])
def test_a_failed_dive_takes_one_die_off_knockback_as_being_airborne_does(marks):
    fight = ring(options=["knockback"]).given(*marks, "Birch: abort dive roll 17")
    assert fight.play("attack Birch roll 5 stun 28 body 8 knockback 3")["knockback"] == 8 - 3
