from tests.hero.cast import attack
from tests.hero.ring import power, ring, value


def test_a_miss_uses_one_and_no_end():
    fight = ring(power("8d6", charges=2)).given("attack Birch roll 18")
    assert (value(fight, "charges", "Ash"), value(fight, "end", "Ash")) == ({"Power": 1}, 100)


def test_an_empty_weapon_needs_a_full_phase_to_reload():
    fight = ring(power("8d6", charges=1)).given("attack Birch").until("Ash")
    assert fight.refused("attack Birch") == "CHARGES"
    fight.play("reload Power")
    assert (value(fight, "charges", "Ash"), value(fight, "half_phases", "Ash")) == ({"Power": 1}, 0)


def test_attacks_may_share_them():
    shared = {"charges": 4, "pool": "Gun"}
    fight = ring(power("8d6", **shared), attack("Slug", "ranged", "2d6K", **shared)).given("attack Birch")
    assert value(fight, "charges", "Ash") == {"Power": 3, "Slug": 3}


def test_the_odds_say_how_many_are_left():
    assert ring(power("8d6", charges=2)).session.send("odds Birch").lines[0].endswith("8d6 · 2 Charges left")
