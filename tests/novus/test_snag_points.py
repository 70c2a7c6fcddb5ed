import pytest

from tests.novus.cast import SPELLS, clash, next_round, odds, troll, wren


def fumbling(points, attack="attack Troll", **hero):
    return clash(attack, hero=wren(**hero)).given(f"resolve total {15 - 10 * points}")


@pytest.mark.parametrize(("total", "snags"), [(6, 0), (5, 1), (-5, 2)])
def test_each_full_ten_short_earns_one(total, snags):
    assert clash("attack Troll").play(f"resolve total {total}")["snags"] == snags


@pytest.mark.parametrize("snag", ["Breakage", "Dud"])
def test_a_snag_must_be_affordable_and_fit(snag):
    assert fumbling(1).refused(f"snag {snag}") == "SNAG-POINTS"


def test_a_fumbled_weapon_can_be_picked_up_and_a_broken_one_cannot():
    again = "declare draw Broadsword, attack Troll"
    assert next_round(fumbling(1).given("snag Fumble")).given("next").play(again)["ok"]
    assert next_round(fumbling(2).given("snag Breakage")).given("next").refused(again) == "WEAPON-READY"


def test_a_strain_outlasts_the_round():
    assert odds(next_round(next_round(fumbling(1).given("snag Strain"))), "Troll")["ab"] == 9


@pytest.mark.parametrize(("snag", "hp"), [("Mishap roll 9", 45), ("Shatter", 30)])
def test_some_hurt_the_attacker(snag, hp):
    assert fumbling(3).given(f"snag {snag}").show("Wren")["hp"] == hp


def test_a_backlash_is_the_will_bonus_for_each_spell_point():
    fight = fumbling(3, "cast Elemental at Troll", sp=5, spells=SPELLS, will=16)
    assert fight.play("snag Backlash")["damage"] == 4


def test_a_wild_blow_is_a_new_attack_with_the_same_arrow():
    fight = fumbling(2, 'attack Troll with "Long Bow"').given("snag Wild at Troll")
    assert fight.play("resolve total 15")["damage"] == 5


def test_a_fumble_does_not_mend_a_broken_weapon():
    fight = clash("attack Troll with Broadsword", foe=troll(**{"def": 25}))
    fight.given("resolve total -6", "snag Breakage", "snag Fumble", "next", "next", "declare nothing")
    assert "is broken" in fight.refusal("declare draw Broadsword").message


def test_each_strain_adds_to_the_last():
    assert odds(fumbling(3).given("snag Strain", "snag Strain", "snag Strain"), "Troll")["ab"] == 7
