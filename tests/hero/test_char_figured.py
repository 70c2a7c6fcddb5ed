import pytest

from tests.hero.cast import character, duel, hero, stops, vitals

FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")


def figured(**given):
    sheet = hero(character("Moth", **given)).session.state["Moth"].sheet
    return tuple(sheet[name] for name in FIGURED)


def test_an_ordinary_person_has_the_base_values():
    assert figured() == (2, 2, 2, 4, 20, 20)


def test_each_term_is_rounded_by_itself():
    assert figured(str=11, dex=12, con=13, body=14) == (2, 3, 2, 5, 26, 27)
    assert figured(str=13, con=13) == (3, 3, 2, 6, 26, 24)


@pytest.mark.parametrize(("dex", "spd"), [(9, 1), (19, 2), (20, 3), (29, 3)])
def test_spd_always_rounds_down(dex, spd):
    assert figured(dex=dex)[2] == spd


def test_a_negative_primary_contributes_nothing():
    assert figured(str=-10) == (0, 2, 2, 2, 20, 15)


def test_a_value_that_is_given_is_final():
    assert figured(str=50, pd=4, stun=12) == (4, 2, 2, 12, 20, 12)


def test_changing_a_primary_in_the_fight_moves_no_figured_value():
    fight = duel().given("set Wren con 5", "set Wren dex 5")
    assert vitals(fight) == (35, 10, 40)
    assert stops(fight, 2) == [(12, "Slag"), (3, "Wren")]
