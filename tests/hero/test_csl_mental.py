import pytest

from tests.hero.cast import attack, dcvs, duel, level, ocv
from tests.hero.ring import odds, sixth


@pytest.mark.parametrize("use", ["oecv", "decv"])
@pytest.mark.parametrize("purchase", [level(5, "ranged"), level(5, "hth"), level(5, "dcv"), level(3, ["Gale"])])
def test_physical_levels_cannot_go_on_mental_combat(purchase, use):
    assert duel(purchase).refused(f"levels {use} 2") == "CSL-MENTAL"


@pytest.mark.parametrize("use", ["ocv", "dcv", "damage"])
@pytest.mark.parametrize("purchase", [level(5, "mental"), level(5, "decv"), level(3, ["Dread"])])
def test_mental_levels_cannot_go_on_physical_combat_or_damage(purchase, use):
    assert duel(purchase, options=["heroic"]).refused(f"levels {use} 2") == "CSL-MENTAL"


def test_all_ranged_levels_are_no_help_to_a_mental_attack_made_at_range():
    assert ocv(duel(level(5, "ranged")).given("levels ocv 2"), "Dread range 20") == 4


def test_a_level_that_covers_a_mental_attack_gives_oecv_with_that_attack_only():
    powers = [attack("Dread", "mental", "4d6"), attack("Lull", "mental", "2d6")]
    fight = duel(level(3, ["Dread"]), attacks=powers).given("levels oecv 2")
    assert [ocv(fight, name) for name in ("Dread", "Lull", "Punch")] == [6, 4, 7]


@pytest.mark.parametrize("purchase", [level(3, ["Dread"]), level(5, "mental")])
def test_from_three_points_it_gives_decv(purchase):
    assert dcvs(duel(purchase).given("levels decv 2")) == (7, 7, 6)


def test_in_sixth_edition_they_add_damage_to_mental_attacks_alone():
    fight = sixth(levels=[level(6, "mental", count=4)]).given("levels damage 4")
    assert (odds(fight, "with Mind", "damage"), odds(fight, "with Bolt", "damage")) == ("5d6", "8d6")


def test_6th_edition_is_refused_in_its_own_words():
    assert "OMCV or DMCV" in sixth(levels=[level(6, "mental")]).refusal("levels ocv 1").message
