from tests.hero.ring import power, ring, sixth, told, value

FRAG = power("8d6", advantages=["explosion"])


def lost(fight, words):
    fight.play(f"attack Cedar, Birch roll 3 {words}")
    return 200 - value(fight, "stun", "Cedar"), 200 - value(fight, "stun")


def test_5_m_from_the_centre_it_has_lost_its_two_highest_dice():
    assert lost(sixth(FRAG), "distances 2 5 dice 6 6 5 4 3 2 1 1") == (28, 16)


def test_in_5th_edition_a_die_is_lost_for_each_inch():
    assert lost(ring(FRAG | {"damage": "5d6"}), "distances 0 2 dice 1 2 3 3 1") == (10, 4)


def test_a_killing_die_is_lost_for_each_6_m():
    fight = sixth(FRAG | {"damage": "3d6K"})
    assert lost(fight, "distances 7 5 dice 6 2 1 stundie 1") == (3, 9)


def test_a_called_total_shrinks_in_proportion():
    assert lost(sixth(FRAG), "distances 0 10 stun 28 body 8") == (28, 14)


def test_it_ends_at_its_radius():
    assert lost(sixth(FRAG | {"area_size": 4}), "distances 0 5 stun 28 body 8") == (28, 0)


def test_each_target_needs_a_distance_and_only_an_area_has_any():
    assert ring(FRAG).refused("attack Birch, Cedar distances 1") == "INPUT"
    assert ring().refused("attack Birch distances 1") == "AREA-EXPLOSION"


def test_with_no_distances_the_log_says_that_all_take_it_in_full():
    assert "all are taken to be at its centre" in told(ring(FRAG), "attack Birch, Cedar roll 3")


def test_an_entangle_loses_def_with_its_dice():
    fight = sixth(FRAG | {"power": "entangle", "damage": "4d6"}).given("attack Birch distances 6 roll 3 dice 6 5 2 2")
    assert fight.show("Birch")["entangle"] == {"body": 3, "def": 3}
