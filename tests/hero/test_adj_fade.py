from tests.hero.ring import power, ring, value


def test_five_points_return_after_each_segment_twelve():
    fight = ring(power("4d6", power="drain", affects="str"), birch={"str": 20}).given("attack Birch roll 5 total 12")
    assert [value(fight.until("Ash", turn=turn), "str") for turn in (2, 3, 4)] == [13, 18, 20]


def test_drained_stun_comes_back_with_them():
    fight = ring(power("4d6", power="drain", affects="stun")).given("hurt Birch stun 50", "attack Birch roll 5 total 8")
    assert [value(fight, "stun"), *(value(fight.until("Ash", turn=turn), "stun") for turn in (2, 3))] == [142, 147, 150]
