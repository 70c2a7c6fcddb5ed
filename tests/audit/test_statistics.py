import pytest

from tests.audit.cast import THREES, started


def stats(fight, who):
    return fight.play("stats")["statistics"][who]


def test_hits_are_set_against_the_sum_of_their_chances():
    fight = started("attack Anvil with Spark roll 14").until("Wren").given(f"attack Anvil range 6 roll 9 {THREES}")
    wren = stats(fight, "Wren")
    assert (wren["attacks"], wren["hits"]) == (2, 1)
    assert wren["expected_hits"] == pytest.approx((181 + 135) / 216, abs=1e-4)
    assert (stats(fight, "Anvil")["attacked"], stats(fight, "Anvil")["was_hit"]) == (2, 1)


def test_damage_counts_after_defences_for_both_sides():
    fight = started(f'attack "Guard 1" with Spark roll 9 {THREES}')
    assert [stats(fight, "Wren")[key] for key in ("stun_dealt", "body_dealt", "end_spent")] == [20, 4, 4]
    assert [stats(fight, "Guard 1")[key] for key in ("stun_taken", "body_taken")] == [20, 4]


@pytest.mark.parametrize(("roll", "won"), [(13, 0), (14, 1), (15, 1), (16, 0)])
def test_a_hit_is_won_by_levels_if_it_would_have_missed_without_them(roll, won):
    wren = stats(started("levels ocv 2 dcv 1", f"attack Anvil with Spark roll {roll}"), "Wren")
    assert (wren["levels_ocv"], wren["levels_dcv"], wren["hits_won"]) == (2, 1, won)


@pytest.mark.parametrize(("prone", "roll", "saved"), [(False, 9, 1), (False, 10, 0), (True, 13, 1), (True, 14, 0)])
def test_levels_on_a_halved_dcv_save_only_what_half_of_them_would(prone, roll, saved):
    fight = started("levels dcv 4", "attack Anvil roll 18", "next", *["mark Wren prone"] * prone)
    assert stats(fight.given(f"attack Wren roll {roll}"), "Wren")["hits_saved"] == saved


def test_struck_and_replaced_play_does_not_count():
    hit = f'attack "Guard 1" with Spark roll 9 {THREES}'
    fight = started(hit, "undo", hit, "amend 5 attack Anvil with Spark", 'amend 5 attack "Guard 2" with Spark', "undo")
    assert [stats(fight, who)["stun_taken"] for who in ("Guard 1", "Guard 2", "Anvil")] == [0, 0, 9]
    assert stats(fight, "Wren")["attacks"] == 1


def test_one_combatant_can_be_asked_for():
    assert list(started("attack Anvil").play("stats Anvil")["statistics"]) == ["Anvil"]


def test_an_empty_fight_says_so():
    assert started().session.send("stats").lines == ["There is nothing to count yet."]
