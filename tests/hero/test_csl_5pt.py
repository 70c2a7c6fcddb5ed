import pytest

from tests.hero.cast import character, dcvs, duel, hero, level, ocv, purchase_refused, wren


@pytest.mark.parametrize(
    ("covering", "use", "expected"),
    [("hth", "ocv", [9, 9, 7, 7, 4]), ("ranged", "ocv", [7, 7, 9, 9, 4]), ("mental", "oecv", [7, 7, 7, 7, 6])],
)
def test_it_covers_one_whole_kind_of_combat(covering, use, expected):
    fight = duel(level(5, covering)).given(f"levels {use} 2")
    assert [ocv(fight, name) for name in ("Sabre", "Punch", "Bow", "Gale", "Dread")] == expected


def test_a_related_group_may_mix_hth_and_ranged():
    fight = duel(level(5, ["Swords", "Cudgel", "Bow", "Punch"])).given("levels ocv 1 dcv 1")
    assert [ocv(fight, name) for name in ("Foil", "Bow", "Gale")] == [8, 8, 7]
    assert dcvs(fight) == (8, 8, 4)


def test_a_dcv_level_counts_against_hth_and_ranged():
    assert dcvs(duel(level(5, "dcv")).given("levels dcv 2")) == (9, 9, 4)


def test_a_dcv_level_counts_against_any_number_of_attackers():
    fight = hero(wren(level(5, "dcv")), character("Rough", count=3)).given("start", "levels dcv 2", "next")
    for _ in range(3):
        assert fight.play("odds Wren")["dcv"] == 9
        fight.play("attack Wren roll 18", "next")


def test_a_decv_level_counts_against_mental_attacks():
    assert dcvs(duel(level(5, "decv")).given("levels decv 2")) == (7, 7, 6)


@pytest.mark.parametrize(("covering", "use"), [("dcv", "ocv"), ("dcv", "damage"), ("decv", "oecv")])
def test_a_level_bought_for_defence_has_no_other_use(covering, use):
    assert duel(level(5, covering), options=["heroic"]).refused(f"levels {use} 2") == "CSL-5PT"


@pytest.mark.parametrize("covering", [None, ["hth", "ranged"], ["dcv", "decv"], ["hth", "Bow"], ["Gale", "Dread"]])
def test_it_cannot_be_bought_wider(covering):
    assert purchase_refused(level(5, covering)) == "CSL-5PT"
