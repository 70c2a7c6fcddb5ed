import pytest

from tests.hero.cast import dcvs, duel, level, ocv


def test_assigning_takes_no_time():
    fight = duel(level(8)).given("levels dcv 2")
    assert fight.play("move full")["acting"] == "Wren"


def test_he_may_move_first():
    assert ocv(duel(level(8)).given("move", "levels ocv 2")) == 9


@pytest.mark.parametrize(
    "actions", [["attack Slag roll 18"], ["dodge"], ["block"], ["recover"], ["move full"], ["move", "move"]]
)
def test_it_may_not_follow_the_action_that_ends_the_phase(actions):
    assert duel(level(8)).given(*actions).refused("levels dcv 2") == "CSL-WHEN"


def test_it_is_refused_in_someone_elses_phase():
    assert duel(level(8)).given("next").refused("Wren: levels dcv 2") == "CSL-WHEN"


def test_it_is_refused_in_the_owners_segment_before_his_dex():
    fight = duel(level(8), dex=9)
    assert fight.refused("Wren: levels dcv 2") == "CSL-WHEN"


def test_it_may_be_done_with_a_held_action():
    fight = duel(level(8)).given("hold", "next", "Wren: levels ocv 2")
    assert fight.play("Wren: attack Slag roll 16")["hit"]


def test_the_gm_may_permit_it_out_of_turn():
    fight = duel(level(8)).given("next")
    assert "CSL-WHEN" in fight.rules_behind('Wren: levels dcv 2 allow "she said so"')
    assert dcvs(fight) == (9, 9, 4)


def punched(*first):
    """Slag needs 8."""
    return duel(level(8)).given("next", *first, "attack Wren roll 8 stun 15 body 7")


def test_late_lets_in_a_defenders_forgotten_levels_on_the_record():
    fight = punched()
    assert {"LATE", "CSL-WHEN"} <= set(fight.rules_behind("late Wren: levels dcv 2"))
    assert fight.show("Wren")["stun"] == 35


def test_they_can_be_amended_like_any_others():
    fight = punched()
    entry = fight.play("late Wren: levels dcv 2")["entry"]
    assert fight.given(f"amend {entry} Wren: levels ocv 2").show("Wren")["stun"] == 30


def test_late_does_not_give_levels_to_someone_who_was_stunned():
    assert punched("mark Wren stunned").refused("late Wren: levels dcv 2") == "CSL-WHEN"
