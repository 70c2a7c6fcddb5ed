from tests.hero.ring import has, odds, power, ring, value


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
