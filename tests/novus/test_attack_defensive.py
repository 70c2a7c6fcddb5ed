from tests.novus.cast import clash, declaring, next_round, odds


def test_ab_goes_to_def_point_for_point_and_for_the_whole_round():
    fight = clash("attack Troll defensively 3")
    assert fight.play("resolve roll 5 5")["total"] == 17
    assert fight.show("Wren")["def"] == 21
    assert next_round(fight).show("Wren")["def"] == 18


def test_at_most_half_can_be_shifted():
    assert declaring().refused("attack Troll defensively 6") == "ATTACK-DEFENSIVE"


def test_it_comes_off_every_attack_and_counts_once_for_def():
    fight = clash("attack Troll with Broadsword defensively 2, attack Troll with Dagger")
    assert fight.show("Wren")["def"] == 20
    assert fight.play("resolve roll 2 2", "next", "next", "resolve roll 5 5")["total"] == 10 + 5 - 4 - 2


def test_a_block_against_it_meets_only_the_ab_that_is_left():
    assert "against 17" in clash("attack Troll defensively 3", "block").play("resolve total 20")["story"]


def test_all_out_attack_is_barred():
    assert declaring().refused('attack Troll as "All Out Attack" defensively 1') == "MOVE-NEEDS"


def test_odds_take_it_and_the_rules_call_it_ours():
    assert odds(declaring(), "Troll defensively 4")["ab"] == 6
    assert declaring().play("rule ATTACK-DEFENSIVE")["basis"] == "house"
