from tests.hero.ring import odds, power, ring, taken

GAS = power("4d6", advantages=["nnd"], against="sealed")


def test_it_does_stun_only_past_any_defence():
    assert taken(ring(GAS, birch={"pd": 30}), "stun 14") == (14, 0)


def test_it_does_nothing_to_someone_with_the_named_defence():
    assert taken(ring(GAS, birch={"immune": ["Sealed"]}), "stun 14") == (0, 0)
    assert taken(ring(GAS).given('mark Birch "sealed"'), "stun 14") == (0, 0)


def test_str_does_not_add_and_a_class_is_half_a_die():
    fight = ring(power("4d6", "hth", advantages=["nnd"]))
    assert (odds(fight, "", "damage"), odds(fight, "as Haymaker", "damage")) == ("4d6", "6d6")
