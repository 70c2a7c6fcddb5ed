import pytest

from tests.hero.cast import dcvs, duel, level, ocv


def test_it_serves_as_an_all_combat_level():
    fight = duel(level(10, count=3)).given("levels ocv 1 dcv 1 decv 1")
    assert (ocv(fight, "Sabre"), ocv(fight, "Bow"), dcvs(fight)) == (8, 8, (8, 8, 5))


@pytest.mark.parametrize(("roll", "success"), [(13, True), (14, False)])
def test_it_adds_to_a_skill_roll(roll, success):
    assert duel(level(10)).play(f"skill Acrobatics 11 overall 2 roll {roll}")["success"] is success


def test_one_used_in_combat_cannot_help_a_skill_in_that_phase():
    assert duel(level(10)).given("levels ocv 2").refused("skill Acrobatics 11 overall 1") == "CSL-OVERALL"


def test_one_used_on_a_skill_cannot_go_on_combat_in_that_phase():
    assert duel(level(10)).given("skill Acrobatics 11 overall 2").refused("levels ocv 1") == "CSL-OVERALL"


def test_two_levels_may_do_one_thing_each():
    fight = duel(level(10)).given("skill Acrobatics 11 overall 1", "levels ocv 1")
    assert ocv(fight) == 8
    assert fight.refused("skill Acrobatics 11 overall 2") == "CSL-OVERALL"


def test_the_next_phase_frees_one_that_was_on_a_skill():
    fight = duel(level(10)).given("skill Acrobatics 11 overall 2").until("Wren")
    assert ocv(fight.given("levels ocv 2")) == 9


def test_one_left_on_combat_is_in_use_until_it_is_taken_off():
    fight = duel(level(10)).given("levels dcv 2").until("Wren")
    assert fight.refused("skill Acrobatics 11 overall 1") == "CSL-OVERALL"
    assert fight.play("levels dcv 0", "skill Acrobatics 11 overall 2 roll 13")["success"]


def test_a_skill_roll_leaves_other_purchases_free():
    fight = duel(level(10), level(8, name="Ace")).given("skill Acrobatics 11 overall 2", "levels Ace ocv 2")
    assert ocv(fight) == 9


def test_an_all_combat_level_is_no_help_with_a_skill():
    assert duel(level(8)).refused("skill Acrobatics 11 overall 1") == "CSL-OVERALL"


def test_an_abort_that_costs_the_next_phase_frees_one_that_was_on_a_skill():
    fight = duel(level(10)).until("Wren").given("skill Acrobatics 11 overall 2", "next")
    assert dcvs(fight.given("Wren: abort dodge levels dcv 2")) == (12, 12, 4)
