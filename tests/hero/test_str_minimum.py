import pytest

from tests.hero.cast import duel


def wielding(weapon, strength):
    odds = duel(str=strength, options=["heroic"]).play(f"odds Slag with {weapon}")
    return odds["ocv"], odds["damage"]


@pytest.mark.parametrize(("strength", "dice"), [(15, "1d6+1K"), (19, "1d6+1K"), (20, "1½d6K"), (25, "2d6K")])
def test_each_full_five_above_it_adds_a_damage_class(strength, dice):
    assert wielding("Sabre", strength) == (7, dice)


@pytest.mark.parametrize(("strength", "expected"), [(14, (6, "1d6K")), (10, (6, "1d6K")), (9, (5, "½d6K"))])
def test_each_five_or_part_below_it_costs_an_ocv_and_a_damage_class(strength, expected):
    assert wielding("Sabre", strength) == expected


def test_a_normal_weapon_gains_only_whole_dice():
    assert wielding("Cudgel", 23) == (7, "5d6")


def test_a_bow_gains_nothing_from_str_but_suffers_from_the_lack_of_it():
    assert (wielding("Bow", 30), wielding("Bow", 12)) == ((7, "2d6K"), (6, "1½d6K"))
