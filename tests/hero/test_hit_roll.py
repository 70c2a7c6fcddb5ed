import pytest

from tests.hero.cast import duel


@pytest.mark.parametrize(("roll", "hit"), [("14", True), ("15", False), ("6 6 2", True), ("6 6 3", False)])
def test_it_hits_on_eleven_plus_ocv_less_dcv(roll, hit):
    assert duel().play(f"attack Slag roll {roll}")["hit"] is hit


@pytest.mark.parametrize(("roll", "hit"), [(12, True), (13, False)])
def test_a_mental_attack_uses_the_mental_cvs(roll, hit):
    assert duel().play(f"attack Slag with Dread roll {roll}")["hit"] is hit


def test_a_three_always_hits():
    assert duel().play("set Slag dex 90", "attack Slag roll 3")["hit"]


def test_an_eighteen_always_misses():
    assert not duel(dex=90).play("attack Slag roll 18")["hit"]


@pytest.mark.parametrize(("dex", "need", "ways"), [(90, -12, 1), (24, 10, 108), (21, 11, 135), (0, 18, 215)])
def test_the_odds_are_exact(dex, need, ways):
    odds = duel().play(f"set Slag dex {dex}", "odds Slag")
    assert (odds["need"], odds["chance"]) == (need, pytest.approx(ways / 216, abs=1e-6))


@pytest.mark.parametrize("roll", ["2", "19", "1 2", "1 2 3 4", "1 2 7", "0 4 4"])
def test_what_three_dice_cannot_show_is_refused(roll):
    assert duel().refused(f"attack Slag roll {roll}") == "INPUT"
