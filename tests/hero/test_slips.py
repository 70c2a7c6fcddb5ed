"""Slips of the hand that would otherwise be played as if they were meant."""

import pytest

from tests.hero.cast import level
from tests.hero.ring import dcv, ring, told, value


@pytest.mark.parametrize(
    "words",
    [
        "roll 9 stun 8 body 16",
        "roll 9 roll 10",
        "roll 9 hits 3",
        "stun 30 body 8 dice 1 1 1 1 1 1 1 1",
        "with Bolt with Rifle",
    ],
)
def test_swapped_or_surplus_words_are_refused(words):
    assert ring().refused(f"attack Birch {words}") == "INPUT"


def test_attacking_oneself_needs_the_gms_permission():
    assert ring().refused("attack Ash") == "HIT-TARGETS"
    assert ring().play('attack Ash roll 5 allow "mind-controlled"')["hit"]


def test_one_damage_command_settles_as_many_hits_as_it_has_dice_for_and_no_more():
    fight = ring().given('attack Birch, Cedar as "Rapid Fire" rolls 5 5 wait')
    assert fight.refused("damage" + " stun 20 body 8" * 3) == "INPUT"
    assert value(fight.given("damage stun 20 body 8 stun 30 body 8"), "stun", "Cedar") == 170


def test_each_roll_of_a_sweep_says_whom_it_is_at():
    assert "Rolled 17 at Cedar" in told(ring(), "attack Birch, Cedar as Sweep rolls 5 17")


def test_an_abort_that_costs_the_next_phase_frees_overall_levels_used_on_a_skill():
    fight = ring(levels=[level(10)]).until("Ash").given("skill Climbing 11 overall 2", "next")
    assert dcv(fight.given("Ash: abort dodge levels dcv 2")) == 12
