from tests.hero.ring import power, ring, taken


def test_only_the_named_defence_counts():
    fight = ring(power("4d6", advantages=["avld"], against="Power Defense"), birch={"pd": 30, "power_defense": 4})
    assert taken(fight, "dice 4 4 4 4") == (12, 0)


def test_it_may_name_a_piece_of_gear():
    fight = ring(
        power("4d6", advantages=["avad"], against="Earplugs"), birch={"defenses": [{"name": "Earplugs", "pd": 5}]}
    )
    assert taken(fight, "dice 4 4 4 4") == (11, 0)
