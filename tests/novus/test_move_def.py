from tests.novus.cast import clash, duel, next_round, odds, trying


def test_it_holds_before_its_owners_turn():
    fight = clash("attack Troll", "dodge")
    assert not fight.play("resolve total 17")["hit"]


def test_it_holds_after_the_attack_and_ends_with_the_round():
    fight = clash("attack Troll as Cut").given("resolve roll 2 2")
    assert fight.show("Wren")["def"] == 19
    assert next_round(fight).show("Wren")["def"] == 18


def test_several_moves_add_up():
    assert clash('dodge, attack Troll with "Long Bow" as "Defensive Shot"').show("Wren")["def"] == 25


def test_a_move_that_spans_two_rounds_counts_in_both():
    assert next_round(clash('attack Troll as "All Out Attack"')).show("Wren")["def"] == 16


def test_the_term_leads_back_to_the_declaration():
    fight = duel()
    declared = fight.play("declare dodge")["entry"]
    [defense] = [each for each in odds(fight, "Troll")["sums"] if each["label"] == "DEF"]
    assert defense["terms"][-1] == {"label": "Basic Dodge", "value": 3, "rule": "MOVE-DEF", "cause": declared}


def test_the_declaration_cites_it():
    assert "MOVE-DEF" in duel().rules_behind("declare dodge")


def test_one_move_counts_once():
    assert trying("dodge as Trick, dodge as Trick", does="dodge", ap=2, **{"def": 2}).show("Wren")["def"] == 20


def test_a_result_that_changes_the_users_def_for_the_round_counts_before_his_turn_and_only_once():
    fight = trying("nothing", "use Trick", does="other", on_use=["self def +4 until end of round"])
    before_his_turn = fight.show("Troll")["def"]
    assert before_his_turn == fight.given("next").show("Troll")["def"] == 15 + 4
    assert next_round(fight).show("Troll")["def"] == 15
