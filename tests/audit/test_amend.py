"""Re-running a fight, as a GM would ask for it."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.cast import THREES, started

HIT = f'attack "Guard 1" with Spark roll 9 {THREES}'


def stun(fight, who):
    return fight.show(who)["stun"]


def test_the_wrong_guard_was_hit_so_the_other_is_now_stunned():
    fight = started(HIT, "next", "move", "dodge", "next")
    assert fight.play("show")["acting"] == "Guard 2"
    seen = fight.play('whatif 3 attack "Guard 2" with Spark')
    assert (seen["stopped"], seen["parts_at"]) == (None, 3)
    assert seen["gained"] == ["Guard 1 in Turn 1, Segment 12"]
    assert seen["lost"] == ["Guard 2 in Turn 1, Segment 12"]
    assert fight.play('amend 3 attack "Guard 2" with Spark')["acting"] == "Guard 1"
    assert (stun(fight, "Guard 1"), stun(fight, "Guard 2")) == (30, 10)


def test_a_gained_phase_is_passed_so_that_later_play_keeps_its_time():
    fight = started(HIT, "next", "next", "next", "dodge")
    seen = fight.play("whatif 3 dodge")
    assert (seen["stopped"], seen["segment"], seen["acting"]) == (None, 3, "Wren")
    assert (seen["gained"], seen["lost"]) == (["Guard 1 in Turn 1, Segment 12"], [])


def test_a_group_attack_is_made_by_whoever_can_now_act():
    fight = started(HIT, "next", "next", "Guard*: attack Wren with Pistol", "next")
    fight.play('amend 3 attack "Guard 2" with Spark')
    assert "Guard 1 attacks Wren" in fight.play("why 6")["story"]
    assert "Guard 2 attacks" not in fight.play("why 6")["story"]


def test_a_hit_that_becomes_a_miss_leaves_its_damage_entry_unused_until_it_is_a_hit_again():
    fight = started("levels ocv 4", 'attack "Guard 1" with Spark roll 16 wait', f"damage {THREES}", "next")
    fight.play("amend 3 levels dcv 4")
    assert stun(fight, "Guard 1") == 30
    assert [each["spare"] for each in fight.play("why 5")["dice"]] == [True]
    fight.play("amend 3 levels ocv 1")
    assert stun(fight, "Guard 1") == 10


def test_a_miss_that_becomes_a_hit_has_its_damage_rolled_and_marked():
    fight = started("levels dcv 4", 'attack "Guard 1" with Spark roll 16 wait', "next")
    [rolled] = [die for each in fight.play("whatif 3 levels ocv 4")["differences"] for die in each["rolled"]]
    entry = fight.play("amend 3 levels ocv 4")["entry"]
    assert stun(fight, "Guard 1") == 30 + 4 - sum(map(int, rolled["shown"].split()))
    for asked in (5, entry):
        assert [each["shown"] for each in fight.play(f"why {asked}")["dice"] if each["new"]] == [rolled["shown"]]


def test_a_last_attack_that_becomes_a_hit_waits_for_the_tables_damage():
    fight = started("levels dcv 4", 'attack "Guard 1" with Spark roll 16 wait', "amend 3 levels ocv 4")
    assert fight.play(f"damage {THREES}")["taken"]["stun"] == 20


def test_a_new_hit_does_not_take_the_dice_of_the_next_attack():
    fight = started(
        "hold", "next", 'attack "Guard 1" with Punch roll 14 wait', f'Wren: attack "Guard 2" roll 9 {THREES}'
    )
    fight.play('amend 5 attack "Guard 1" with Punch roll 9')
    assert stun(fight, "Guard 2") == 10
    assert stun(fight, "Guard 1") < 30


def test_more_dice_keep_the_tables_faces_and_roll_only_the_rest():
    fight = started("levels ocv 4", HIT, "amend 3 levels damage 4", options=["heroic"])
    dice = {
        (each["by"], each["new"]): each["shown"] for each in fight.play("why 4")["dice"] if each["purpose"] == "damage"
    }
    assert dice["table", False] == "3 3 3 3 3 3 3 3"
    assert len(dice["engine", True].split()) == 2


def test_a_players_call_moves_with_his_levels():
    fight = started("levels ocv 4", f'attack "Guard 1" with Spark hits 6 {THREES}')
    assert fight.play("whatif 3 levels ocv 2")["combatants"]["Guard 1"]["stun"] == 10
    assert fight.play("whatif 3 levels ocv 1")["combatants"]["Guard 1"]["stun"] == 30


@pytest.mark.parametrize("change", ["3 levels ocv 4", "3 drop", '4 insert mark "Guard 1" prone', "4 attack Anvil"])
def test_an_amendment_gives_what_its_whatif_showed_even_after_a_dispute(change):
    fight = started("levels dcv 4", 'attack "Guard 1" with Spark roll 16', "next", "attack Wren")
    seen = fight.play(f"whatif {change}")
    fight.given('dispute 6 "and another thing"', f"amend {change}")
    assert fight.play("show")["combatants"] == seen["combatants"]


def test_an_inserted_attack_rolls_the_same_dice_after_a_dispute():
    fight = started("next", "next")
    seen = fight.play('whatif 4 insert attack "Guard 1" roll 5')
    fight.given('dispute 4 "he had not acted"', 'amend 4 insert attack "Guard 1" roll 5')
    assert stun(fight, "Guard 1") == seen["combatants"]["Guard 1"]["stun"] < 30


def test_a_whatif_records_nothing():
    fight = started(HIT)
    before = fight.play("show")
    assert "entry" not in fight.play("whatif 3 dodge")
    assert fight.play("show") == before


def test_a_whatif_sets_both_outcomes_side_by_side():
    fight = started("levels ocv 4", f'attack "Guard 1" with Spark roll 16 {THREES}')
    reply = fight.session.send("whatif 3 levels dcv 4")
    assert any("Guard 1's STUN: 10" in line and "Guard 1's STUN: 30" in line for line in reply.lines)
    assert "The outcomes first part at entry 4." in reply.lines
    assert max(map(len, reply.lines)) <= 80


def test_amendments_of_amendments_come_undone_one_by_one():
    fight = started(HIT, "next", 'amend 3 attack "Guard 2" with Spark', "amend 3 attack Anvil with Spark")
    assert [stun(fight, who) for who in ("Guard 1", "Guard 2", "Anvil")] == [30, 30, 41]
    assert stun(fight.given("undo"), "Guard 2") == 10
    assert stun(fight.given("undo"), "Guard 1") == 10
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_late_abort_keeps_its_permission_when_something_earlier_is_amended():
    fight = started("move", HIT, 'late "Guard 1": abort dodge', "amend 3 levels ocv 1")
    assert "LATE" in fight.play("why 5")["rules"]


def test_only_moves_the_damage_and_its_conditions_and_lets_later_play_stand():
    fight = started(HIT, "next", 'attack "Guard 1" with Punch roll 9 stun 8 body 2')
    fight.play('amend 3 only attack "Guard 2" with Spark')
    assert (stun(fight, "Guard 1"), stun(fight, "Guard 2")) == (26, 10)
    assert (fight.show("Guard 1")["conditions"], fight.show("Guard 2")["conditions"]) == ([], ["stunned"])
    assert fight.play("why 5")["status"] == "stands"


def test_only_takes_in_damage_that_was_given_apart():
    fight = started('attack "Guard 1" with Spark roll 9 wait', f"damage {THREES}", "next")
    fight.play('amend 3 only attack "Guard 2" with Spark')
    assert (stun(fight, "Guard 1"), stun(fight, "Guard 2")) == (30, 10)


def test_only_rolls_the_damage_of_a_miss_that_should_have_hit():
    fight = started('attack "Guard 1" with Spark roll 17 wait', "next")
    fight.play('amend 3 only attack "Guard 1" with Spark roll 9')
    assert stun(fight, "Guard 1") < 30
    assert fight.play("next")["ok"]


def test_only_wakes_someone_who_should_never_have_fallen():
    fight = started('attack "Guard 1" with Spark roll 9 stun 40 body 8', "next", "amend 3 only dodge")
    shown = fight.show("Guard 1")
    assert (shown["stun"], shown["body"], shown["end"], shown["conditions"]) == (30, 10, 26, [])


def test_only_gives_back_no_more_than_is_missing():
    fight = started(HIT, "next", 'adjust "Guard 1" stun 15', "amend 3 only drop")
    assert stun(fight, "Guard 1") == 30


@pytest.mark.parametrize("again", ["amend 3 only attack Anvil with Spark", "amend 3 attack Anvil with Spark"])
def test_a_second_correction_of_one_entry_takes_the_place_of_the_first(again):
    fight = started(HIT, "next", 'amend 3 only attack "Guard 2" with Spark', again)
    assert [stun(fight, who) for who in ("Guard 1", "Guard 2", "Anvil")] == [30, 30, 41]
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_correction_still_holds_when_an_earlier_entry_is_amended():
    fight = started('adjust "Guard 2" stun -1', HIT, 'amend 4 only attack "Guard 2" with Spark')
    assert stun(fight.given('amend 3 adjust "Guard 2" stun -5'), "Guard 2") == 5


def test_a_fork_goes_its_own_way_and_can_amend_what_it_inherited():
    fight = started(HIT, "next")
    fork = fight.store.fork("test", "other", 3)
    assert fork.send("amend 3 dodge").ok
    assert (fork.state["Guard 1"].stun, stun(fight, "Guard 1")) == (30, 10)
    assert verify_fight(fight.store.catalogue, "other").entries == 5


def test_only_counts_levels_by_the_first_blow_that_they_decide():
    fight = started("levels ocv 4", "attack Anvil roll 18", "next", "attack Wren roll 9 stun 25 body 6")
    assert stun(fight.given("amend 3 only levels dcv 4"), "Wren") == 40
    assert fight.show("Wren")["levels"]["Knack"]["ocv"] == 4


def test_only_counts_an_inserted_abort_by_the_attack_that_it_meets():
    fight = started(f"attack Anvil roll 13 {THREES}", "next", "amend 3 only insert Anvil: abort dodge")
    assert (stun(fight, "Anvil"), fight.show("Anvil")["end"]) == (50, 59)


def test_commands_inserted_at_one_place_have_dice_of_their_own():
    fight = started("dodge")
    entries = [fight.play("amend 3 insert hurt Anvil 6d6")["entry"] for _ in range(3)]
    assert len({fight.play(f"why {entry}")["dice"][0]["shown"] for entry in entries}) == 3
