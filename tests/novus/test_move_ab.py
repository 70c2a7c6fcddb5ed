import pytest

from tests.novus.cast import clash, duel, move, odds, troll, wren


def test_the_modifier_is_in_the_odds_and_in_the_roll():
    fight = clash("attack Troll as Cut")
    assert fight.play("odds")["ab"] == 11
    assert fight.play("resolve roll 5 5")["total"] == 21


@pytest.mark.parametrize(("feet", "ab"), [(10, 8), (70, 8), (140, 5)])
def test_brace_only_cancels_range_penalties(feet, ab):
    assert odds(duel(), f'Troll with "Long Bow" as Brace range {feet}')["ab"] == ab


def test_it_counts_in_a_block():
    parry = move("Turning Blade", does="block", ab=3, ap=3)
    fight = duel(wren(), troll(), parry).given("declare block as Turning", "declare attack Troll")
    assert fight.play("resolve roll 5 5 block 4 4")["blocked"]
