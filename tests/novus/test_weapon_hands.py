import pytest

from tests.novus.cast import clash, declaring, next_round


def having_used(*weapons):
    fight = declaring()
    for weapon in weapons:
        next_round(fight.given(f'attack Troll with "{weapon}"', "resolve total 9")).given("declare nothing")
    return fight


@pytest.mark.parametrize(
    ("used", "weapon", "ap"),
    [
        ([], "Broadsword", 4),
        (["Long Bow"], "Broadsword", 5),
        (["Broadsword"], "Long Bow", 3),
        (["Greatsword"], "Dagger", 4),
        (["Broadsword"], "Dagger", 3),
        (["Broadsword", "Dagger"], "Broadsword", 4),
        (["Broadsword", "Dagger"], "Mace", 5),
        (["Long Bow", "Broadsword"], "Broadsword", 4),
        (["Long Bow"], "Unarmed", 3),
    ],
)
def test_a_weapon_for_which_no_hand_is_free_costs_a_draw(used, weapon, ap):
    assert having_used(*used).given(f'attack Troll with "{weapon}"').show("Wren")["committed"] == ap


def test_with_no_ap_for_the_draw_it_is_refused_and_the_gm_may_allow_it():
    fight = having_used("Long Bow")
    assert fight.refused("attack Troll with Greatsword") == "WEAPON-HANDS"
    assert fight.play('attack Troll with Greatsword allow "he drops the bow"', "resolve total 15")["hit"]


def test_advice_counts_the_draw():
    advice = having_used("Long Bow").play("advise Troll")["advice"]
    assert {each["ap"] for each in advice if (each["with"], each["move"]) == ("Broadsword", "Cut")} == {5}


def test_an_archer_cannot_cancel_into_a_block_with_his_sword():
    fight = clash('attack Troll with "Long Bow"').given("resolve total 9")
    assert fight.refused("Wren: cancel block with Broadsword") == "WEAPON-HANDS"
