from tests.hero.ring import power, ring, taken


def test_stun_only():
    assert taken(ring(power("4d6", limitations=["stun only"])), "dice 6 6 6 6") == (24, 0)


def test_reduced_penetration_meets_the_defence_twice_with_its_body():
    assert taken(ring(power("4d6", limitations=["reduced penetration"]), birch={"pd": 3}), "dice 6 6 6 6") == (21, 2)
