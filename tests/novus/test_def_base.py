import pytest

from tests.novus.cast import duel, sheet_of, wren


@pytest.mark.parametrize(("ranks", "defense"), [(4, 15), (5, 16), (10, 17)])
def test_five_ranks_of_the_best_melee_skill_give_one(ranks, defense):
    assert sheet_of(skills=[{"name": "Axes", "ranks": ranks}, {"name": "Clubs", "ranks": 3}])["def"] == defense


def test_a_skill_with_only_missile_weapons_gives_nothing():
    skills, bow = [{"name": "Hunting", "ranks": 10}], {"name": "Long Bow", "skill": "Hunting"}
    assert sheet_of(skills=skills, weapons=[bow])["def"] == 15
    assert sheet_of(skills=skills, weapons=[bow, {"name": "Dagger", "skill": "Hunting"}])["def"] == 17


def test_spd_a_shield_and_combat_training_add():
    assert sheet_of(spd=16, shield="normal", training=1)["def"] == 21


@pytest.mark.parametrize(("armor", "defense"), [("Soft Leather", 17), ("Chain", 16)])
def test_agile_defense_needs_light_armour(armor, defense):
    assert sheet_of(skills=[{"name": "Axes", "ranks": 5}], talents=["Agile Defense"], armor=[armor])["def"] == defense


def test_a_total_on_the_sheet_or_from_the_gm_is_final():
    fight = duel(wren(shield="full"))
    assert fight.show("Wren")["def"] == 18
    assert fight.given("adjust Wren def 2").show("Wren")["def"] == 20
