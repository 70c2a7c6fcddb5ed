from tests.hero.ring import power, ring, taken

WALL = {"pd": 50, "rpd": 50}


def test_normal_damage_does_at_least_its_body_as_stun():
    assert taken(ring(power("4d6", advantages=["penetrating"]), birch=WALL), "dice 1 2 6 6") == (5, 0)


def test_killing_damage_does_it_as_body():
    assert taken(ring(power("3d6K", advantages=["penetrating"]), birch=WALL), "dice 1 6 6 stundie 2") == (4, 4)
