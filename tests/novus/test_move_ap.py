import pytest

from tests.novus.cast import duel, move, odds, troll, wren


@pytest.mark.parametrize(
    ("words", "ap"),
    [
        ("Dagger", 3),
        ("Broadsword", 4),
        ("Greatsword", 5),
        ("Unarmed", 3),
        ('"Heavy Crossbow"', 2),
        ('Dagger as "All Out Attack"', 5),
        ('"Long Bow" as Brace', 3),
    ],
)
def test_the_cost_is_fixed_or_follows_the_weapons_size(words, ap):
    assert odds(duel(), f"Troll with {words}")["ap"] == ap


def test_it_is_never_below_one():
    fight = duel(wren(), troll(), move("Flick", kind="melee", ap="BMA - 3"))
    assert [odds(fight, f"Troll with {name} as Flick")["ap"] for name in ("Dagger", "Greatsword")] == [1, 2]
