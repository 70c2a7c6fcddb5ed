import pytest

from tests.hero.cast import duel, level, ocv


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_level_adds_one(count):
    assert ocv(duel(level(3, ["Gale"], count=3)).given(f"levels ocv {count}")) == 7 + count


def test_it_adds_nothing_to_an_attack_that_it_does_not_cover():
    assert ocv(duel(level(3, ["Gale"])).given("levels ocv 2"), "Bow") == 7


def test_levels_from_several_purchases_add_up():
    fight = duel(level(2, ["Gale"]), level(5, "ranged", name="Aim")).given("levels Skill ocv 2, Aim ocv 1")
    assert (ocv(fight, "Gale"), ocv(fight, "Bow")) == (10, 8)


@pytest.mark.parametrize(("roll", "hit"), [(16, True), (17, False)])
def test_the_attack_roll_uses_them(roll, hit):
    assert duel(level(8)).play("levels ocv 2", f"attack Slag roll {roll}")["hit"] is hit
