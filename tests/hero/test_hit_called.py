import pytest

from tests.hero.cast import duel, level, vitals


@pytest.mark.parametrize(("called", "hit"), [(4, True), (3, False)])
def test_a_call_is_held_against_the_targets_dcv(called, hit):
    assert duel().play(f"attack Slag hits {called}")["hit"] is hit


def test_the_callers_levels_are_already_in_it():
    assert not duel(level(8)).play("levels ocv 2", "attack Slag hits 3")["hit"]


@pytest.mark.parametrize(("called", "hit"), [(8, True), (7, False)])
def test_the_engine_adds_the_range(called, hit):
    assert duel().play(f"attack Slag with Gale range 10 hits {called}")["hit"] is hit


def test_the_targets_situation_counts():
    assert duel().play("mark Slag prone", "attack Slag hits 2")["hit"]


def test_levels_let_in_late_move_the_call_as_they_would_have_moved_the_roll():
    fight = duel(level(8)).given("attack Slag hits 2 stun 30 body 8", "late levels ocv 2")
    assert vitals(fight, "Slag")[0] == 32
