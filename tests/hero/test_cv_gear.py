from tests.hero.ring import dcv, odds, power, ring


def test_a_weapons_ocv_and_range_bonus():
    fight = ring(power("2d6K", ocv=1, range_mod=3))
    assert [odds(fight, f"range {distance}", "ocv") for distance in (4, 8, 16)] == [8, 8, 7]


def test_a_shield_counts_while_it_is_up():
    fight = ring(defenses=[{"name": "Shield", "dcv": 2}])
    assert (dcv(fight), dcv(fight.given("switch Shield off"))) == (9, 7)
