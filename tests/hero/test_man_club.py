from tests.hero.cast import attack
from tests.hero.ring import odds, ring


def test_a_killing_weapon_does_normal_damage_of_the_same_class():
    fight = ring(attack("Axe", "hth", "1d6+1K", str_min=20))
    assert odds(fight, 'as "Club Weapon"', "damage") == "4d6"


def test_it_needs_a_killing_weapon():
    assert ring().refused('attack Birch with Punch as "Club Weapon"') == "MAN-CLUB"
