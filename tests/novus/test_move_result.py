import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.novus.cast import clash, duel, move, next_round, novus, odds, rats, troll, trying, verifies, wren

SET_UP = {"on": "self", "field": "ab", "by": 4, "until": "next attack"}
HIT, MISS = "resolve total 20", "resolve total 14"


def test_a_bonus_lasts_through_the_next_attack_however_late_that_comes():
    fight = next_round(next_round(trying(on_hit=[SET_UP]).given(HIT)))
    assert odds(fight, "Troll")["ab"] == 14
    assert fight.play("declare nothing", "attack Troll", "resolve roll 2 2")["total"] == 18
    assert odds(fight, "Troll")["ab"] == 10


@pytest.mark.parametrize(
    ("key", "after_hit", "after_miss"), [("on_hit", 14, 10), ("on_miss", 10, 14), ("on_use", 14, 14)]
)
def test_each_key_has_its_moment(key, after_hit, after_miss):
    assert odds(trying(**{key: [SET_UP]}).given(HIT), "Troll")["ab"] == after_hit
    assert odds(trying(**{key: [SET_UP]}).given(MISS), "Troll")["ab"] == after_miss


def test_a_blow_that_is_blocked_is_no_hit():
    assert odds(trying(his="block", on_hit=[SET_UP]).given(f"{HIT} block 20"), "Troll")["ab"] == 10


def test_the_same_move_again_has_the_bonus_and_renews_it():
    fight = next_round(trying(on_hit=[SET_UP]).given(HIT)).given("declare nothing", "attack Troll as Trick")
    assert fight.play("resolve roll 3 3")["total"] == 20
    assert odds(fight, "Troll")["ab"] == 14


def test_a_bonus_for_the_next_attack_is_not_for_a_block():
    fight = next_round(trying(on_hit=[SET_UP]).given(HIT)).given("attack Wren", "declare block", "next")
    assert "Wren's Block, 18 against" in fight.play("resolve total 20 block 8")["story"]


def test_lowered_def_lasts_through_the_next_attack_on_its_bearer_and_not_his_own():
    fight = trying(his="attack Wren", on_hit=["target def -3 until next attack"]).given(HIT, "next", MISS)
    assert fight.show("Troll")["def"] == 12
    assert fight.given("next", "declare nothing", "attack Troll").play("resolve total 12")["hit"]
    assert fight.show("Troll")["def"] == 15


def test_a_change_against_one_foe_counts_against_no_other_and_ends_when_he_leaves():
    fight = trying(on_hit=[SET_UP | {"this_foe": True}]).given(HIT, "add Imp")
    assert (odds(fight, "Troll")["ab"], odds(fight, "Imp")["ab"]) == (14, 10)
    assert fight.given("leave Troll").show("Wren")["effects"] == []


@pytest.mark.parametrize(
    ("lasting", "by_round"),
    [("until end of round", [12, 15, 15]), ("until end of next round", [12, 12, 15]), ("for 3 rounds", [12, 12, 12])],
)
def test_a_change_runs_out(lasting, by_round):
    fight = trying(on_hit=[f"target def -3 {lasting}"]).given(HIT)
    found = [fight.show("Troll")["def"], *(next_round(fight).show("Troll")["def"] for _ in range(2))]
    assert found == by_round
    assert next_round(fight).show("Troll")["def"] == 15


def test_a_round_of_a_penalty_reaches_a_foe_who_has_already_had_his_turn():
    fight = trying("nothing", "attack Wren as Trick", on_hit=["target ab -2 for 1 round"]).given("next", HIT, "next")
    assert odds(fight, "Troll")["ab"] == 8
    assert odds(next_round(fight), "Troll")["ab"] == 10


def test_lost_action_points_are_the_next_rounds():
    fight = trying(his="attack Wren", on_hit=["target ap -3 for 1 round"]).given(HIT, "next", MISS, "next")
    assert fight.show("Troll")["ap"] == 2
    assert fight.refused("declare move, attack Wren") == "AP-SPAN"
    assert next_round(fight).show("Troll")["ap"] == 5


@pytest.mark.parametrize(("dice", "conditions"), [(12, ["stunned", "prone"]), (13, [])])
def test_results_that_ask_for_the_same_save_share_one_roll(dice, conditions):
    results = ["target stunned for 1 round unless con save 18", "target prone unless con save 18"]
    assert trying(on_hit=results).given(f"{HIT} save {dice}").show("Troll")["conditions"] == conditions


@pytest.mark.parametrize(("plus", "tn"), [("margin", 17), ("ranks", 21)])
def test_the_margin_or_the_ranks_may_raise_a_save(plus, tn):
    fight = trying(on_hit=[{"on": "target", "condition": "dazed", "save": "will", "plus": plus}])
    assert f"against {tn}" in fight.play("resolve total 27")["story"]


def test_a_timed_condition_that_is_ended_early_leaves_nothing_behind():
    fight = next_round(trying(on_hit=["target prone for 3 rounds"]).given(HIT)).given("declare stand")
    assert next_round(next_round(fight).given("mark Troll prone")).show("Troll")["conditions"] == ["prone"]
    assert next_round(fight).show("Troll")["conditions"] == ["prone"]


def test_a_knockout_does_not_wear_off_once_his_wounds_keep_him_under():
    fight = trying(foe=troll(con=20), on_hit=["target unconscious for 1 round"]).given(HIT, "set Troll hp -12")
    assert "unconscious" in next_round(fight).show("Troll")["conditions"]


def test_a_move_may_open_a_wound_and_cost_its_user():
    fight = trying(on_hit=["target bleeding +2"], on_miss=["self hp -3"])
    assert fight.given(HIT).show("Troll")["bleeding"] == 2
    assert not fight.play("undo", MISS)["hit"]
    assert fight.show("Wren")["hp"] == 47


def test_a_block_may_answer_with_an_attack_at_once():
    fight = trying("block as Trick", "attack Wren", does="block", on_block=["self attacks"])
    fight.given("next", f"{HIT} block 15")
    assert fight.refused("next") == "ROUND-DUE"
    assert fight.play(HIT)["damage"] == 10


def test_an_attack_that_was_granted_grants_no_other():
    fight = duel(wren(), troll(), move("Basic Melee Attack", ap="BMA", on_use=["self attacks"]))
    assert fight.given("declare nothing", "attack Troll", MISS, MISS).refused("resolve") == "ROUND-DECLARED"


def test_a_move_with_no_attack_and_no_target_takes_effect_in_its_users_turn():
    fight = trying("use Trick", does="other", on_use=["self damage +3 until next attack"])
    assert next_round(fight).play("declare nothing", "attack Troll", HIT)["damage"] == 13


def test_one_that_is_aimed_waits_for_the_targets_save():
    fight = trying("use Trick at Troll", does="other", on_use=["target dazed for 1 round unless will save"])
    assert fight.refused("next") == "ROUND-DUE"
    assert fight.given("resolve save 4 5").show("Troll")["conditions"] == ["dazed"]
    assert fight.show("Troll")["hp"] == 60


def test_one_that_is_aimed_needs_its_target():
    fight = duel(wren(), troll(), move("Jeer", ap=1, does="other", on_use=["target dazed"]))
    assert fight.refused("declare use Jeer") == "MOVE-RESULT"
    assert fight.refused("declare attack Wren as Jeer") == "MOVE-WEAPON"


def test_each_arrow_brings_its_result_to_its_own_target():
    fight = duel(wren(), troll(), rats(hp=40), move("Pin", ap=3, arrows=2, on_hit=["target immobile"]))
    fight.given("set Rat* initiative 1", "Rat*: declare nothing allow x", "Troll: declare nothing allow x")
    fight.given('Wren: attack Troll and Rat 1 with "Long Bow" as Pin', HIT)
    assert [fight.show(who)["conditions"] for who in ("Troll", "Rat 1")] == [["immobile"], ["immobile"]]


def test_a_spell_has_the_same_keys():
    mend = {"name": "Mend", "ctn": 12, "sp": 1, "on_hit": [{"on": "target", "field": "hp", "by": 8}]}
    fight = clash("cast Mend at Wren", hero=wren(sp=3, spells=[mend], hp_lost=20)).given("edit Wren fate 1")
    assert fight.play("resolve total 12")["healed"] == 8


def test_a_spells_results_follow_only_a_failed_save():
    fight = clash("cast Cause at Troll", hero=wren(sp=9, spells=[{"name": "Cause Fear"}]))
    assert fight.given("resolve total 22 save 11").show("Troll")["conditions"] == []
    assert fight.given("undo", "resolve total 22 save 10").show("Troll")["conditions"] == ["fleeing"]


def test_the_term_leads_back_to_the_hit():
    fight = trying(on_hit=[SET_UP])
    hit = fight.play(HIT)["entry"]
    assert odds(fight, "Troll")["sums"][0]["terms"][-1] == {
        "label": "Trick",
        "value": 4,
        "rule": "MOVE-RESULT",
        "cause": hit,
    }


def test_amending_the_hit_to_a_miss_takes_the_bonus_from_the_next_attack():
    fight = trying(harmless=True, on_hit=[SET_UP])
    feint = fight.play(HIT)["entry"]
    next_round(fight).given("declare nothing", "attack Troll", "resolve roll 2 2")
    assert fight.show("Troll")["hp"] == 52
    assert fight.given(f"amend {feint} {MISS}").show("Troll")["hp"] == 60
    assert fight.given("undo").reopen().show("Troll")["hp"] == 52
    assert verifies(fight)


def test_only_gives_a_timed_condition_for_the_time_that_it_has_left():
    fight = trying(harmless=True, on_hit=["target immobile for 2 rounds"])
    miss = fight.play(MISS)["entry"]
    assert next_round(fight).given(f"amend {miss} only {HIT}").show("Troll")["conditions"] == ["immobile"]
    assert next_round(fight).show("Troll")["conditions"] == []
    assert verifies(fight)


def test_only_takes_back_a_bonus_that_nothing_has_rested_on():
    fight = trying(harmless=True, on_hit=[SET_UP])
    feint = fight.play(HIT)["entry"]
    assert odds(next_round(fight).given(f"amend {feint} only {MISS}"), "Troll")["ab"] == 10
    assert verifies(fight)


def test_only_lets_the_blows_that_rested_on_a_change_stand_and_ends_the_change():
    fight = trying(on_hit=["self ab +4 for 3 rounds"])
    feint = fight.play(HIT)["entry"]
    next_round(fight).given("declare nothing", "attack Troll", "resolve roll 2 2")
    assert "Trick +4 AB → none" in fight.play(f"amend {feint} only {MISS}")["story"]
    assert fight.show("Troll")["hp"] == 52
    assert verifies(fight)


@pytest.mark.parametrize(
    ("result", "problem"),
    [
        ({"on": "self", "field": "ab", "by": 4}, "how long"),
        ({"field": "ab", "by": 4, "rounds": 1}, "`on` is missing"),
        ({"on": "self", "field": "luck", "by": 4, "rounds": 1}, "`field` cannot be"),
        (SET_UP | {"rounds": 2}, "not both"),
        (SET_UP | {"condition": "dazed"}, "one of"),
        (SET_UP | {"tn": 12}, "belong to a Save"),
        ("target stuned", "Did you mean stunned"),
        ("target dead", "cannot make someone"),
        ("target dazed for a while", "It reads like"),
        ("target dazed until next attack", "does not end that way"),
        ("target bleeding", "not a condition"),
    ],
)
def test_a_result_that_could_mean_several_things_is_refused(result, problem):
    with pytest.raises(Refusal, match=problem):
        novus(wren(), move("Trick", ap=3, on_hit=[result]))


def test_a_result_that_could_never_come_is_refused():
    with pytest.raises(Refusal, match="never happens"):
        novus(wren(), move("Trick", ap=3, does="dodge", on_hit=[SET_UP]))


def test_what_a_block_does_to_the_attacker_is_for_his_next_attack():
    keys = {"does": "block", "on_block": ["target ab -2 until next attack"]}
    fight = trying("block as Trick", "attack Wren", **keys).given("next", "resolve total 20 block 20")
    assert odds(fight, "Wren", "Troll")["ab"] == 9 - 2
    next_round(fight).given("attack Wren", "declare block as Trick", "next", "resolve total 20 block 20")
    assert odds(fight, "Wren", "Troll")["ab"] == 9 - 2


def test_the_second_arrow_does_not_use_up_what_the_first_brought_about():
    keys = {"kind": "ranged", "arrows": 2, "on_hit": ["target def -3 until next attack"]}
    fight = trying('attack Troll with "Long Bow" as Trick', **keys).given(HIT)
    assert fight.show("Troll")["def"] == 15 - 3


def test_what_a_move_costs_its_user_is_not_in_the_damage_of_its_reply():
    fight = trying(on_use=["self hp -3"])
    assert fight.play("resolve total 15")["damage"] == 60 - fight.show("Troll")["hp"] == 5
    assert fight.show("Wren")["hp"] == 47


def test_damage_from_a_move_with_no_roll_counts_as_dealt():
    fight = trying("use Trick at Troll", does="other", on_use=["target hp -4"]).given("resolve")
    assert fight.play("stats")["statistics"]["Wren"]["damage_dealt"] == 4
