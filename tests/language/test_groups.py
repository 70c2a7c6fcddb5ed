"""One command for several combatants."""

import pytest

from phasekeeper.domain.decision import RuleLifted
from tests.hero.cast import dcvs, hero, stops, vitals
from tests.table import character


def surrounded():
    """Each Rough needs 11 to hit Moth, whose PD is 2."""
    return hero(character("Rough", count=3), character("Moth", dex=9, spd=2)).given("start")


def test_a_volley_is_one_entry_with_a_roll_for_each():
    fight = surrounded()
    reply = fight.play("rough*: attack Moth rolls 11 12 4 stun 7 body 2")
    assert (reply["entry"], reply["taken"]["stun"], vitals(fight, "Moth")[0]) == (3, 10, 10)
    assert vitals(fight.given("undo"), "Moth")[0] == 20


def test_each_member_has_rolled_dice_of_his_own():
    fight = hero(character("Rough", count=8), character("Moth", dex=9, pd=50)).given("start", "rough*: attack Moth")
    assert len({throw.faces for throw in fight.history.entry(3).step.rolled}) > 4


def test_the_rolls_must_be_one_for_each():
    assert surrounded().refused("rough*: attack Moth rolls 9 9") == "INPUT"


def test_it_spends_everyones_phase():
    fight = surrounded().given("rough*: dodge")
    assert [dcvs(fight, f"Rough {number}")[0] for number in (1, 2, 3)] == [6, 6, 6]
    assert stops(fight, 1) == [(12, "Moth")]


def test_a_member_who_cannot_act_is_left_out_and_the_log_says_so():
    fight = surrounded().given('mark "Rough 2" stunned')
    reply = fight.play("rough*: attack Moth roll 9 stun 7 body 2")
    assert (reply["taken"]["stun"], "Taking no part: Rough 2" in reply["story"]) == (10, True)


def test_that_the_fallen_take_no_part_goes_without_saying():
    assert "no part" not in surrounded().given('set "Rough 2" stun 0').play("rough*: dodge")["story"]


def test_it_is_refused_if_none_can():
    assert surrounded().given("rough*: dodge").refused("rough*: move") == "ACT-PHASE"


def test_a_rule_that_all_would_break_refuses_the_whole_command():
    assert surrounded().refused("rough*: attack Moth range 5") == "HIT-REACH"


def test_next_group_passes_the_rest_of_the_minions():
    assert surrounded().play("next group")["acting"] == "Moth"


def test_a_rule_that_is_lifted_for_all_of_them_is_told_once():
    fight = surrounded()
    story = fight.play('rough*: attack Moth range 5 roll 18 allow "long poles"')["story"]
    assert story.count("The GM lifts HIT-REACH (long poles).") == 1
    assert sum(isinstance(event, RuleLifted) for event in fight.history.entry(3).step.events) == 3


def crowd():
    heroes = (character(name, dex=9, spd=2, pd=50) for name in ("Moth", "Wren", "Lark"))
    return hero(character("Rough", count=6), character("Rough Chief", dex=8), *heroes).given("start")


def commanded(fight, line):
    return fight.history.entry(fight.play(line)["entry"]).step.instruction.commands


@pytest.mark.parametrize(
    ("named", "numbers"),
    [
        ("Rough 1-3", [1, 2, 3]),
        ('"Rough 2–3"', [2, 3]),
        ("ro5-9", [5, 6]),
        ("Rough 1, Rough 4", [1, 4]),
        ("Rough 1, 4, 6", [1, 4, 6]),
        ("Rough 1-2, Rough 2, Rough 3, Rough 4, Rough 5, Rough 6", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_part_of_a_group_can_be_named(named, numbers):
    assert [each.who for each in commanded(crowd(), f"{named}: dodge")] == [f"Rough {n}" for n in numbers]


@pytest.mark.parametrize("named", ["Guard 1-2", "Guard 1, Guard 2"])
def test_a_group_may_have_the_name_of_a_verb(named):
    fight = hero(character("Guard", count=3)).given("start", f"{named}: dodge")
    assert [each.who for each in fight.history.entry(3).step.instruction.commands] == ["Guard 1", "Guard 2"]


def test_the_gms_words_take_part_of_a_group_too():
    assert [each.who for each in commanded(crowd(), "mark Rough 2-3, Moth prone")] == ["Rough 2", "Rough 3", "Moth"]


def test_a_run_with_nobody_in_it_is_refused():
    assert "nobody from Rough 7 to Rough 9" in crowd().refusal("Rough 7-9: dodge").message


def test_among_shares_the_targets_out_in_order():
    attacks = commanded(crowd(), "Rough 1-6: attack among Moth, Wren, Lark rolls 9 9 9 9 9 9")
    assert [each.targets[0] for each in attacks] == ["Moth", "Moth", "Wren", "Wren", "Lark", "Lark"]


def test_among_counts_only_those_who_can_act():
    fight = crowd().given("set Rough 1-4 stun 0")
    attacks = commanded(fight, "Rough 1-6: attack among Moth, Wren rolls 9 9")
    assert [each.targets[0] for each in attacks[4:]] == ["Moth", "Wren"]


def test_a_hold_can_say_what_it_waits_for():
    assert "(until Moth moves)" in surrounded().play("hold until Moth moves")["story"]


def test_a_volley_is_told_as_a_line_for_each_attacker_and_a_total():
    gun = {"name": "Gun", "kind": "ranged", "damage": "2d6", "autofire": 3}
    fight = hero(character("Rough", count=2, attacks=[gun]), character("Moth", dex=9, stun=99, con=99)).given("start")
    reply = fight.session.send("Rough*: attack Moth shots 3 rolls 9 18 stun 7 body 2 stun 9 body 2")
    assert [line.strip(" 3") for line in reply.lines] == [
        "Rough 1 attacks Moth with Gun. Rolled 9, needed 11: hit. 2 of 3 shots hit. Moth takes 12 STUN.",
        "Rough 2 attacks Moth with Gun. Rolled 18, needed 11: miss.",
        "In all, from 2 hits: Moth takes 12 STUN.",
    ]
