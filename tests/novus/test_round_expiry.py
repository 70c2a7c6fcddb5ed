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
