import pytest

from tests.novus.cast import clash, duel, odds, wren


@pytest.mark.parametrize(("feet", "ab"), [(69, 8), (70, 4), (139, 4), (210, -4)])
def test_each_whole_increment_gives_minus_four(feet, ab):
    assert odds(duel(), f'Troll with "Long Bow" range {feet}')["ab"] == ab


@pytest.mark.parametrize(("weapon", "increment"), [("Dagger", 16), ("Javelin", 32)])
def test_a_thrown_weapons_increment_is_the_throwers_str(weapon, increment):
    found = odds(duel(wren(weapons=[{"name": weapon, "skill": "Knives"}])), "Troll range 32")
    assert (found["increment"], found["ab"], found["ap"]) == (increment, 5 - 4 * (32 // increment), 2)


def test_the_range_may_be_given_with_the_roll():
    assert clash('attack Troll with "Long Bow"').play("resolve range 80 roll 5 5")["total"] == 14
