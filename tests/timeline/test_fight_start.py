import pytest

from tests.hero.cast import SLAG, duel, hero, wren


@pytest.mark.parametrize("command", ["next", "attack Slag", "Wren: move", "Wren: abort dodge"])
def test_nobody_acts_before_the_start(command):
    assert hero(wren(), SLAG).refused(command) == "FIGHT-START"


def test_the_gm_may_look_and_prepare():
    fight = hero(wren(), SLAG).given("mark Slag prone", "set Wren stun 20")
    assert fight.play("Wren: odds Slag")["dcv"] == 2
    assert fight.play("show")["acting"] is None


def test_a_fight_starts_once():
    assert duel().refused("start") == "FIGHT-START"


def test_a_fight_needs_somebody_in_it():
    assert hero().refused("start") == "FIGHT-START"


def test_the_gm_may_allow_a_shot_before_the_start():
    fight = hero(wren(), SLAG)
    assert fight.play('Slag: attack Wren roll 3 allow "ambush"')["hit"]
    assert "FIGHT-START" in fight.play("why 2")["rules"]
    assert fight.play("start")["segment"] == 12


def test_a_next_that_the_gm_allows_before_the_start_starts_the_fight():
    assert hero(wren(), SLAG).play('next allow "go"')["acting"] == "Wren"
