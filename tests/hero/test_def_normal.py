from tests.hero.cast import duel


def taken(weapon, totals, slag=""):
    return duel(slag=slag, str=50).play(f"attack Slag with {weapon} roll 9 {totals}")["taken"]


def test_pd_comes_off_both_stun_and_body_of_a_physical_blow():
    assert taken("Punch", "stun 58 body 19") == {"stun": 40, "body": 1}


def test_ed_comes_off_an_energy_attack():
    assert taken("Gale", "stun 45 body 14") == {"stun": 33, "body": 2}


def test_neither_goes_below_nothing():
    assert taken("Gale", "stun 11 body 3") == {"stun": 0, "body": 0}


def test_resistant_defence_is_part_of_the_total_and_is_not_counted_twice():
    assert taken("Gale", "stun 45 body 14", slag="red = 6") == {"stun": 33, "body": 2}
