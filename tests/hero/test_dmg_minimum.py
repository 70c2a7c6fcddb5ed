from tests.hero.cast import duel, vitals


def test_stun_taken_is_raised_to_the_body_taken():
    fight = duel(slag="rpd = 2")
    assert "DMG-MINIMUM" in fight.rules_behind("attack Slag with Bow roll 9 dice 4 5 stundie 1")
    assert vitals(fight, "Slag") == (43, 8, 50)


def test_it_is_not_cited_when_the_stun_is_enough():
    assert "DMG-MINIMUM" not in duel(slag="rpd = 2").rules_behind("attack Slag with Bow roll 9 dice 4 5 stundie 6")
