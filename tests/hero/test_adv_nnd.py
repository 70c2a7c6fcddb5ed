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


def test_a_defence_gives_its_immunities_only_while_it_is_on():
    mask = {"name": "Mask", "immune": ["sealed"]}
    gas = power("2d6", advantages=["nnd"], against="sealed")
    assert taken(ring(gas, birch={"defenses": [mask]}), "dice 3 4") == (0, 0)
    assert taken(ring(gas, birch={"defenses": [mask | {"on": False}]}), "dice 3 4") == (7, 0)
