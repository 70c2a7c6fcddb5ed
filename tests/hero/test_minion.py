from tests.hero.ring import has, ring


def test_he_drops_on_his_second_hit_and_stays_down():
    fight = ring(birch={"minion": 2, "rec": 10}).given("hurt Birch stun 1")
    assert not has(fight, "unconscious")
    assert has(fight.given("hurt Birch stun 205").until("Ash", turn=3), "unconscious")


def test_one_point_past_his_defences_is_a_hit_and_none_is_not():
    fight = ring(birch={"minion": 1, "pd": 5}).given("hurt Birch stun 5")
    assert not has(fight, "unconscious")
    assert has(fight.given("hurt Birch stun 6"), "unconscious")


def test_the_refusal_of_one_who_has_dropped_says_how_to_raise_him():
    fight = ring(birch={"minion": 1}).given("hurt Birch stun 1 direct")
    assert "`unmark Birch unconscious`" in fight.refusal("Birch: abort dodge").message
