import pytest

from tests.hero.cast import dcvs, duel, level, ocv, purchase_refused


def test_it_covers_hth_and_ranged_attacks_alike():
    fight = duel(level(8)).given("levels ocv 2")
    assert [ocv(fight, name) for name in ("Sabre", "Punch", "Bow", "Gale")] == [9] * 4


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("ocv", (9, 4, (7, 7, 4), "8d6")),
        ("oecv", (7, 6, (7, 7, 4), "8d6")),
        ("dcv", (7, 4, (9, 9, 4), "8d6")),
        ("decv", (7, 4, (7, 7, 6), "8d6")),
        ("damage", (7, 4, (7, 7, 4), "9d6")),
    ],
)
def test_each_of_its_five_uses_moves_one_value_only(use, expected):
    fight = duel(level(8), options=["heroic"]).given(f"levels {use} 2")
    damage = fight.play("odds Slag with Gale")["damage"]
    assert (ocv(fight, "Gale"), ocv(fight, "Dread"), dcvs(fight), damage) == expected


def test_it_cannot_be_bought_for_less_than_all_combat():
    assert purchase_refused(level(8, "hth")) == "CSL-8PT"
