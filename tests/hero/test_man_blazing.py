from tests.hero.ring import ring, value


def test_every_shot_is_paid_for_and_only_a_three_hits():
    fight = ring().given('attack Birch as "Blazing Away" shots 3 rolls 4 3 4 stun 20 body 8')
    assert (value(fight, "stun"), value(fight, "end", "Ash")) == (180, 88)
