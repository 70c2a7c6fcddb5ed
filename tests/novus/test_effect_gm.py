import pytest

from tests.novus.cast import clash, declaring, duel, next_round, odds, swarm, verifies


def test_one_round_ends_with_this_round():
    fight = clash("nothing").given("next", 'effect Wren def +3 "ward" for 1 round', "effect Wren ab -1 for 2 rounds")
    assert fight.show("Wren")["def"] == 21
    assert (next_round(fight).show("Wren")["def"], odds(fight, "Troll")["ab"]) == (18, 9)
    assert odds(next_round(fight), "Troll")["ab"] == 10


def test_with_no_end_it_lasts_until_it_is_lifted():
    fight = next_round(next_round(duel().given('effect Troll ar +4 "bark"')))
    assert fight.show("Troll")["ar"] == 9
    assert fight.given("lift Troll bark").show("Troll")["ar"] == 5


def test_the_same_label_replaces_and_another_adds():
    fight = duel().given('effect Wren def +3 "ward"', 'effect Wren def +1 "ward"', 'effect Wren def +2 "cover"')
    assert fight.show("Wren")["def"] == 21


def test_it_may_last_through_one_attack():
    fight = clash("attack Troll").given("effect Wren damage +5 until attack")
    assert fight.play("resolve total 15")["damage"] == 10
    assert fight.show("Wren")["effects"] == []


def test_it_counts_for_the_helpless_too():
    assert duel().given("mark Wren prone", 'effect Wren def +3 "ward"').show("Wren")["def"] == 15


def test_setting_a_value_sets_what_lies_under_the_effect():
    assert duel().given("effect Troll ar +4", "adjust Troll ar +1").show("Troll")["ar"] == 10


def test_more_action_points_can_be_spent():
    fight = declaring().given("effect Wren ap +2 for 1 round", "declare dodge, attack Troll")
    assert (fight.show("Wren")["committed"], fight.show("Wren")["owed"]) == (7, 0)
    assert "That stands" in fight.play('lift Wren "GM\'s effect"')["story"]


def test_with_fewer_an_attack_runs_into_the_next_round():
    fight = declaring().given("effect Wren ap -2 for 1 round", "attack Troll")
    assert (fight.show("Wren")["committed"], fight.show("Wren")["owed"]) == (3, 1)


def test_with_none_nothing_can_be_begun():
    assert declaring().given("effect Wren ap -9").refused("attack Troll") == "AP-ROUND"


@pytest.mark.parametrize("free", [0, 1, 4])
def test_set_gives_the_ap_that_are_free_for_this_round(free):
    fight = clash("attack Troll").given("set Wren ap 2", f"set Wren ap {free}")
    assert fight.show("Wren")["ap"] == free
    assert next_round(fight.given("forgo")).show("Wren")["ap"] == 5


def test_a_condition_runs_out_or_is_lifted_by_its_label():
    fight = duel().given('effect Wren dazed "sand" for 2 rounds')
    assert next_round(fight).show("Wren")["conditions"] == ["dazed"]
    assert fight.given("lift Wren sand").show("Wren")["conditions"] == []
    assert next_round(fight.given("undo")).show("Wren")["conditions"] == []


def test_a_condition_that_he_had_anyway_outlasts_it():
    fight = duel().given("mark Wren prone", "effect Wren prone for 1 round")
    assert next_round(fight).show("Wren")["conditions"] == ["prone"]


def test_a_whole_group_takes_it():
    assert swarm().given("effect rat* def +2").show("Rat 3")["def"] == 14


def test_the_card_and_the_board_show_it():
    fight = duel().given('effect Wren def +3 "ward" for 2 rounds')
    assert "ward: DEF +3 to the end of round 2" in "\n".join(fight.session.send("show Wren").lines)
    assert "DEF +3" in "\n".join(fight.session.send("show").lines)


def test_a_rest_ends_those_that_are_timed():
    fight = duel().given('effect Wren def +3 "ward" for 9 rounds', 'effect Wren ab -1 "curse"', "rest Wren")
    assert [each["label"] for each in fight.show("Wren")["effects"]] == ["curse"]


def test_one_that_is_put_in_late_turns_the_blow():
    fight = clash("attack Troll").given("resolve total 16", 'late effect Troll def +2 "cover"')
    assert fight.show("Troll")["hp"] == 60
    assert verifies(fight)


def test_a_lift_whose_effect_is_amended_away_is_passed_over():
    fight = duel()
    put = fight.play('effect Wren def +3 "ward"')["entry"]
    assert fight.given("lift Wren ward", f"amend {put} drop").show("Wren")["def"] == 18


@pytest.mark.parametrize("words", ["def 0", '"dead"', "dazed until attack", "def +1 for 0 rounds"])
def test_what_makes_no_sense_is_refused(words):
    assert duel().refused(f"effect Wren {words}") == "INPUT"


def test_one_that_replaces_another_says_so():
    fight = duel().given("effect Wren ab +2 for 3 rounds")
    assert "replaces the earlier +2" in fight.play("effect Wren ab -1 for 1 round")["story"]
    assert "replaces" not in fight.play('effect Wren ab +2 "blessed"')["story"]


def test_a_shorter_daze_leaves_the_label_by_which_a_longer_one_is_lifted():
    fight = clash("attack Troll").given('effect Troll dazed "hex" for 3 rounds', "resolve total 25", "boon Daze")
    assert fight.given("lift Troll hex").show("Troll")["conditions"] == []
