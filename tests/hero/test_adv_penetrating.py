from tests.hero.ring import power, ring, taken

WALL = {"pd": 50, "rpd": 50}


def test_normal_damage_does_at_least_its_body_as_stun():
    assert taken(ring(power("4d6", advantages=["penetrating"]), birch=WALL), "dice 1 2 6 6") == (5, 0)


def test_killing_damage_does_it_as_body():
    assert taken(ring(power("3d6K", advantages=["penetrating"]), birch=WALL), "dice 1 6 6 stundie 2") == (4, 4)


def test_a_called_total_with_no_body_gets_a_point_a_die_through():
    fight = ring(power("4d6", "mental", advantages=["penetrating"]), birch={"mental_defense": 30})
    assert fight.play("attack Birch roll 5 stun 16")["taken"]["stun"] == 4
