import pytest

from tests.novus.cast import declaring, move, troll, wren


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


@pytest.mark.parametrize(
    ("needs", "fits", "does_not"),
    [("blunt", "Mace", "Dagger"), ("pointed", "Dagger", "Mace"), (["large", "edged"], "Greatsword", "Broadsword")],
)
def test_a_move_may_ask_for_a_type_or_a_size(needs, fits, does_not):
    fight = declaring(wren(), troll(), move("Trick", ap=3, needs=needs))
    assert fight.refused(f"attack Troll with {does_not} as Trick") == "MOVE-WEAPON"
    assert fight.play(f"attack Troll with {fits} as Trick")["ok"]


def test_a_move_may_ask_for_a_shield():
    fight = declaring(wren(), troll(), move("Trick", ap=3, needs="shield"))
    assert fight.refused("attack Troll as Trick") == "MOVE-WEAPON"
    assert fight.play("edit Wren shield small", "attack Troll as Trick")["ok"]
