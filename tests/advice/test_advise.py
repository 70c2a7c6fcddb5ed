import pytest

from phasekeeper.language.interpreter import complete
from tests.advice.duel import MAUL, SABRE, duel

BOW = '{ name = "Bow", kind = "ranged", damage = "3d6K" }'
GLARE = '{ name = "Glare", kind = "mental", damage = "2d6" }'


def commands(reply):
    return [row["command"] for row in reply["advice"]]


def test_it_records_nothing_and_each_row_carries_the_command_that_applies_it():
    fight = duel()
    reply = fight.play("advise Burr")
    assert ("entry" in reply, fight.history.fight.version, reply["faults"]) == (False, 2, [])
    for row in reply["advice"]:
        odds = fight.play(row["command"], "odds Burr")
        assert (odds["ocv"], odds["chance"], odds["damage"]) == (row["ocv"], row["dealt"]["chance"], row["damage"])
        fight.play("undo")


def test_the_best_exchange_comes_first_unless_a_column_is_named():
    fight = duel()
    nets = [row["net"] for row in fight.play("advise Burr")["advice"]]
    assert nets == sorted(nets, reverse=True)
    firsts = {by: commands(fight.play(f"advise Burr by {by}"))[0] for by in ("hit", "taken", "body")}
    assert firsts == {"hit": "levels ocv 4", "taken": "levels dcv 4", "body": "levels damage 4"}


def test_a_superheroic_campaign_is_offered_no_levels_on_damage():
    assert sorted(commands(duel(options=()).play("advise Burr"))) == [
        "levels dcv 4",
        "levels ocv 1 dcv 3",
        "levels ocv 2 dcv 2",
        "levels ocv 3 dcv 1",
        "levels ocv 4",
    ]


def test_levels_that_would_add_no_damage_are_not_offered_for_it():
    fight = duel('{ name = "Ace", count = 8, cost = 8 }')
    assert {row["levels"]["Ace"].get("damage", 0) for row in fight.play("advise Burr")["advice"]} == {0, 2, 4, 6}


def test_many_small_purchases_pool():
    fight = duel(", ".join(f'{{ name = "L{n}", count = 1, cost = 8 }}' for n in range(4)))
    assert len(fight.play("advise Burr")["advice"]) == len(duel().play("advise Burr")["advice"])


def test_the_counter_attack_is_the_most_harmful_unless_one_is_named():
    fight = duel(answers=f"{MAUL}, {BOW}")
    assert fight.play("advise Burr")["against"] == "Bow"
    assert fight.play("advise Burr with Sling range 50")["against"] == "Maul"
    assert fight.play("advise Burr against Punch")["against"] == "Punch"


def test_the_clauses_come_in_any_order():
    fight = duel()
    assert fight.play("advise Burr by hit against Punch with Sling") == fight.play(
        "advise Burr with Sling against Punch by hit"
    )


def test_an_attack_with_no_charges_left_is_not_expected_in_return():
    fight = duel(answers=f"{MAUL}, {BOW.replace(' }', ', charges = 1 }')}")
    assert fight.play("next", "attack Wren with Bow roll 18", "Wren: advise Burr")["against"] == "Maul"


def test_the_maneuver_counts_in_the_dcv_that_meets_the_answer():
    fight = duel()
    plain, wild = (fight.play(f"advise Burr {how} by taken")["advice"][0]["dcv"] for how in ("", "as Haymaker"))
    assert (plain, wild) == (10, 5)


def test_a_mental_exchange_is_weighed_in_oecv_and_decv():
    reply = duel(attacks=GLARE, answers=GLARE).play("advise Burr against Glare")
    assert {use for row in reply["advice"] for use in row["levels"]["Ace"]} == {"oecv", "decv"}


def test_levels_that_do_not_defend_against_the_counter_attack_stay_off_dcv():
    fight = duel('{ name = "Melee", count = 2, cost = 5, with = "hth" }', answers=BOW)
    assert sorted(commands(fight.play("advise Burr"))) == ["levels damage 2", "levels ocv 2"]


def test_an_overall_level_spent_on_a_skill_is_not_offered():
    fight = duel('{ name = "Wise", count = 2, cost = 10 }').given("skill Climbing 11 overall 1")
    assert sorted(commands(fight.play("advise Burr"))) == ["levels dcv 1", "levels ocv 1"]


def test_a_block_lowers_the_chance_to_hit():
    fight = duel()
    before = fight.play("advise Burr by hit")["advice"][0]["dealt"]["chance"]
    after = fight.play("Burr: abort block", "advise Burr by hit")["advice"][0]["dealt"]["chance"]
    assert after == pytest.approx(before * (1 - 10 / 216), abs=1e-5)  # he needs 11 + 4 - 10


def test_out_of_turn_it_advises_on_the_next_phase_and_says_that_it_cannot_be_applied_yet():
    fight = duel()
    now = fight.play("advise Burr")
    later = fight.play("levels ocv 4", "attack Burr roll 18", "next", "Wren: advise Burr")
    assert commands(later) == [f"Wren: {command}" for command in commands(now)]
    assert later["faults"][0]["rule"] == "CSL-WHEN"


def test_whoever_comes_first_in_the_segment_does_not_stand_in_its_way():
    assert duel(options=("ego-order",)).play("undo", "Burr: advise Wren")["advice"]


def test_before_the_fight_even_defense_maneuver_iv_cannot_apply_it():
    assert duel(hers="defense_maneuver = 4").play("undo", "Wren: advise Burr")["faults"][0]["rule"] == "CSL-PERSISTENT"


def test_being_short_of_end_does_not_upset_it():
    fight = duel()
    fresh = fight.play("advise Burr")["advice"]
    assert fight.play("set Wren end 0", "set Wren stun 1", "advise Burr")["advice"] == fresh


def test_someone_without_levels_gets_the_one_row():
    assert commands(duel("").play("advise Burr")) == [None]


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("advise", "INPUT"),
        ("advise Wren", "INPUT"),
        ("advise Burr with Maul", "INPUT"),
        ("advise Burr against Sabre", "INPUT"),
        ("advise Burr roll 9", "INPUT"),
        ("advise Burr as Sweep shots 2", "INPUT"),
        ("advise Burr by luck", "INPUT"),
        ("advise Burr with Sabre range 5", "HIT-REACH"),
    ],
)
def test_what_cannot_be_played_is_refused(question, rule):
    assert duel().refused(question) == rule


def test_too_many_levels_or_dice_are_refused_rather_than_slow():
    assert "at most 30 levels" in duel('{ name = "Ace", count = 99, cost = 8 }').refusal("advise Burr").message
    assert "at most 40 dice" in duel(attacks=SABRE.replace("1d6K", "99d6")).refusal("advise Burr").message


def test_completion_offers_the_targets_attacks_after_against():
    assert complete(duel().history, "advise Burr against ").candidates == ["Maul", "Punch"]
