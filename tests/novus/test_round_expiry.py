from tests.novus.cast import clash, hit, next_round


def test_dazed_before_his_turn_ends_with_this_round():
    fight = hit(his="attack Wren").given("boon Daze", "next")
    assert fight.play("resolve roll 5 5")["total"] == 15
    assert fight.given("next").show("Troll")["conditions"] == []


def test_stunned_after_his_turn_costs_him_the_next_round():
    fight = next_round(clash("nothing").given("set Wren stunned 1"))
    assert fight.show("Wren")["conditions"] == ["stunned"]
    assert next_round(fight).show("Wren")["conditions"] == []


def test_the_board_warns_before_it_ends():
    assert "Troll is dazed only until this round ends." in hit().given("boon Daze").session.send("show").lines


def test_a_mark_of_the_gms_lasts_until_it_is_taken_away():
    assert next_round(hit().given("mark Troll dazed", "boon Daze")).show("Troll")["conditions"] == ["dazed"]


def test_a_daze_reaches_the_round_in_which_a_long_attack_is_rolled():
    fight = clash('attack Troll with Greatsword as "All Out Attack"', "attack Wren with Club")
    fight.given("next", "resolve total 27", 'boon "Daze Foe"', "next")
    assert "dazed" in fight.show("Wren")["conditions"]


def test_adjusting_adds_just_that_many_rounds():
    fight = clash("nothing").given("next", "set Wren dazed 1")
    assert "round 3" in fight.play("adjust Wren dazed +1")["story"]


def test_a_daze_that_only_is_made_good_runs_out():
    fight = hit().given('boon "Strong Attack"', 'amend 8 only boon "Daze Foe"')
    assert "dazed" in fight.show("Troll")["conditions"]
    assert "dazed" not in fight.given("next", "next").show("Troll")["conditions"]
