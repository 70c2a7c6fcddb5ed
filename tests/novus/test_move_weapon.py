import pytest

from tests.novus.cast import declaring


@pytest.mark.parametrize(
    "words",
    [
        "Mace as Cut",
        'Broadsword as "Basic Shot"',
        '"Long Bow" as "Basic Melee Attack"',
        '"Heavy Crossbow" as "Double Shot"',
        "Broadsword as Brawl",
        'Broadsword as "Basic Dodge"',
    ],
)
def test_a_move_is_refused_with_a_weapon_of_the_wrong_kind(words):
    assert declaring().refused(f"declare attack Troll with {words}") == "MOVE-WEAPON"


def test_with_no_weapon_named_it_is_the_first_that_fits():
    assert "Long Bow" in declaring().play("declare attack Troll as Brace")["story"]
