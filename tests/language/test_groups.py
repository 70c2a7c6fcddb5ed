"""One command for several combatants."""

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
