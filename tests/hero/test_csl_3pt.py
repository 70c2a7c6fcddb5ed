import pytest

from tests.hero.cast import attack, dcvs, duel, level, ocv, purchase_refused, uses

NEEDS_PERMISSION = [["Sabre", "Bow"], ["Gale", "Dread"], ["HTH Strikes"], ["Ranged Strikes"]]


def test_it_covers_up_to_three_attacks():
    fight = duel(level(3, ["Sabre", "Cudgel", "Punch"])).given("levels ocv 2")
    assert [ocv(fight, name) for name in ("Sabre", "Cudgel", "Punch", "Foil")] == [9, 9, 9, 7]


def test_a_fourth_attack_is_refused():
    assert purchase_refused(level(3, ["Sabre", "Foil", "Cudgel", "Punch"])) == "CSL-3PT"


def test_a_tight_group_may_hold_any_number_of_weapons():
    knives = [attack(f"Knife {letter}", "hth", "1d6K", tags=["Knives"]) for letter in "ABCDE"]
    assert ocv(duel(level(3, ["Knives"]), attacks=knives).given("levels ocv 2"), "Knife E") == 9


def test_one_martial_arts_style_may_be_of_any_size():
    style = ["Martial Strike", "Martial Block", "Martial Dodge", "Martial Throw", "Offensive Strike"]
    assert uses(duel(level(3, style), martial=style).given("levels ocv 1 dcv 1")) == {"ocv": 1, "dcv": 1}


@pytest.mark.parametrize("covering", ["hth", "ranged", "dcv", None])
def test_it_cannot_cover_a_whole_kind_of_combat(covering):
    assert purchase_refused(level(3, covering)) == "CSL-3PT"


@pytest.mark.parametrize("covering", NEEDS_PERMISSION)
def test_mixed_kinds_and_all_strikes_need_the_gm(covering):
    assert purchase_refused(level(3, covering)) == "CSL-3PT"


@pytest.mark.parametrize(
    ("covering", "helped"), list(zip(NEEDS_PERMISSION, ["Bow", "Gale", "Foil", "Bow"], strict=True))
)
def test_the_gms_permission_goes_on_the_record_and_the_level_works(covering, helped):
    fight = duel(level(3, covering, allow="they suit her")).given("levels ocv 2")
    assert ocv(fight, helped) == 9
    assert "CSL-3PT" in fight.play("why 1")["rules"]


def test_all_hth_strikes_leaves_ranged_ones_out():
    assert ocv(duel(level(3, ["HTH Strikes"], allow="a brawler")).given("levels ocv 2"), "Bow") == 7


def test_a_permitted_mix_of_physical_and_mental_has_both_sets_of_uses():
    fight = duel(level(3, ["Gale", "Dread"], count=3, allow="one power")).given("levels ocv 1 oecv 1 decv 1")
    assert (ocv(fight, "Gale"), ocv(fight, "Dread"), dcvs(fight)) == (8, 5, (7, 7, 5))


def test_dodge_goes_with_a_ranged_attack_too():
    assert uses(duel(level(3, ["Bow", "Dodge"])).given("levels dcv 2", "dodge")) == {"dcv": 2}
