import pytest

from tests.hero.cast import dcvs, duel, level, ocv


@pytest.mark.parametrize(
    ("purchase", "expected"),
    [
        (level(3, ["Swords"]), (9, 7, 4)),
        (level(3, ["Bow"]), (7, 9, 4)),
        (level(3, ["Sabre", "Bow"], allow="a ranger's kit"), (9, 9, 4)),
        (level(5, "hth"), (9, 7, 4)),
        (level(5, "ranged"), (7, 9, 4)),
        (level(8), (9, 9, 4)),
    ],
)
def test_a_level_defends_against_each_kind_that_it_could_attack_with(purchase, expected):
    assert dcvs(duel(purchase).given("levels dcv 2")) == expected


@pytest.mark.parametrize(("roll", "hit"), [(6, True), (7, False)])
def test_sword_levels_count_against_a_fist(roll, hit):
    fight = duel(level(3, ["Swords"])).given("levels dcv 2", "attack Slag with Sabre roll 18", "next")
    assert fight.play(f"attack Wren with Punch roll {roll}")["hit"] is hit


def test_a_level_on_dcv_adds_nothing_to_ocv():
    assert ocv(duel(level(8)).given("levels dcv 2")) == 7
