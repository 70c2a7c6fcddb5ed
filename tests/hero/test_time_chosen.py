from tests.hero.ring import ring, value


def test_a_lower_spd_starts_with_the_next_turn_and_so_does_the_way_back():
    fight = ring().given("speed 2")
    assert value(fight, "spd", "Ash") == 4
    assert fight.until("Ash").play("show")["segment"] == 6
    assert fight.given("speed 4").until("Ash").play("show")["segment"] == 12
    assert fight.until("Ash").play("show")["segment"] == 3


def test_he_cannot_choose_more_than_he_has():
    assert ring().refused("speed 5") == "INPUT"
