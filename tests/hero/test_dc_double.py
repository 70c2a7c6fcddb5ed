import pytest

from tests.hero.cast import attack, duel, level


def test_str_at_most_doubles_a_killing_attack():
    fight = duel(str=60, attacks=[attack("Claw", "hth", "1d6K")])
    assert fight.play("odds Slag")["damage"] == "2d6K"
    assert "DC-DOUBLE" in fight.rules_behind("attack Slag roll 9")


def test_str_and_levels_share_the_one_limit():
    fight = duel(level(8, count=4), str=25, options=["heroic"]).given("levels damage 4")
    assert fight.play("odds Slag with Foil")["damage"] == "2d6K"


@pytest.mark.parametrize(("options", "expected"), [(["heroic"], "8d6"), ([], "13d6")])
def test_a_normal_weapon_is_held_to_it_only_in_a_heroic_campaign(options, expected):
    assert duel(str=60, options=options).play("odds Slag with Cudgel")["damage"] == expected
