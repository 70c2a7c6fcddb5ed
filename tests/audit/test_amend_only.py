import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import board, hero, novus

ROUND = ("attack Orc", "attack Ana")
HIT, MISS = "resolve roll 6 6", "resolve roll 2 3"  # 12 damage, and none
STUNNING = "attack Ana roll 5 stun 40 body 8"
MISSING = "attack Ana roll 18"
EXCHANGE = ("attack Orc roll 18", "next", "attack Ana roll 17", "next", "next")


def test_a_felling_blow_that_is_cancelled_takes_the_loss_while_dying_with_it():
    fight = novus(HIT, "next", "declare nothing", "next", "declare nothing", "next", hp=10)
    assert fight.show("Ana")["hp"] == -5
    fight.play("amend 7 only drop")
    assert (fight.show("Ana")["hp"], fight.show("Ana")["conditions"]) == (10, [])
    counted = fight.play("stats")["statistics"]
    assert (counted["Orc"]["hits"], counted["Ana"]["damage_taken"], counted["Ana"]["bled"]) == (0, 0, 0)


def test_the_engine_does_not_roll_an_attack_that_only_has_cancelled():
    assert novus(HIT, "next").play("amend 7 only drop")["new_rolls"] == []


@pytest.mark.parametrize("earlier", ['amend 6 attack Ana mod -5 "dark"', "amend 6 only declare nothing"])
def test_a_blow_is_not_given_back_again_when_earlier_play_turns_it_too(earlier):
    fight = novus(HIT, "next", MISS, "next", *ROUND, HIT, "next", "amend 7 only drop")
    assert fight.show("Ana")["hp"] == 48
    assert fight.given(earlier).show("Ana")["hp"] == 48
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_correction_is_worked_out_afresh_when_the_blow_that_it_corrects_changes():
    fight = hero("next", "attack Ana roll 17", "next", "next", "dodge", f"amend 4 only {STUNNING}")
    assert fight.given("amend 3 insert set Ana pd 20").show("Ana")["stun"] == 60 - 20 + 6


def test_what_the_gm_has_already_put_right_by_hand_is_not_given_back_again():
    fight = novus(HIT, "set Ana hp 60", "next", MISS, "next", *ROUND, HIT, "amend 7 only drop")
    assert fight.show("Ana")["hp"] == 48


def test_a_stun_lasts_until_the_phase_that_it_would_have_cost():
    before_it = hero("dodge", "next", "attack Ana roll 17", "next", "dodge", f"amend 5 only {STUNNING}")
    after_it = hero(*EXCHANGE, *EXCHANGE, f"amend 5 only {STUNNING}")
    assert (before_it.show("Ana")["conditions"], after_it.show("Ana")["conditions"]) == (["stunned"], [])


def test_the_recoveries_since_are_counted_in():
    fight = hero(*EXCHANGE, *EXCHANGE, f"amend 5 only {STUNNING}")
    assert fight.show("Ana")["stun"] == 60 - 30 + 6


@pytest.mark.parametrize("change", ["levels dcv 2", "drop", "insert mark Orc prone"])
def test_where_nothing_depended_on_it_the_board_is_that_of_a_full_amendment(change):
    only, full = (hero("levels ocv 2", "attack Orc roll 18", "next", f"amend 3 {how} {change}") for how in ("only", ""))
    assert board(only) == board(full) != board(hero("levels ocv 2", "attack Orc roll 18", "next"))


def test_why_gives_the_corrected_ruling_and_the_first_with_its_sums():
    why = hero(*EXCHANGE, *EXCHANGE, f"amend 5 only {STUNNING}").play("why 5")
    assert (why["status"], why["command"]) == ("amended", STUNNING)
    assert ("hit" in why["story"], "miss" in why["first"]["story"]) == (True, True)
    assert [each["label"].split()[0] for each in why["first"]["sums"][:2]] == ["OCV", "DCV"]


def test_a_correction_can_be_dropped_but_not_replaced():
    fight = hero(*EXCHANGE, *EXCHANGE, f"amend 5 only {STUNNING}")
    assert fight.refused("amend 13 note other") == fight.refused("amend 13 only drop") == "AMEND-STANDING"
    assert (fight.given("amend 13 drop").show("Ana")["stun"], fight.play("why 5")["status"]) == (60, "stands")


def test_someone_who_should_have_been_knocked_out_is_not_charged_end_that_he_lacks():
    fight = hero("set Orc stun 5", "attack Orc with Bolt roll 18", "next", "attack Ana with Bolt roll 18")
    assert fight.given("amend 4 only attack Orc with Bolt roll 5 stun 30 body 8").show("Orc")["end"] == 0


def test_a_blow_that_hits_either_way_is_told_with_the_corrected_sums():
    fight = hero("levels ocv 2", "attack Orc with Bolt roll 4 stun 30 body 8", "amend 3 only levels dcv 2")
    assert "needed 12" in fight.play("why 4")["story"]


def test_a_timed_effect_is_given_for_the_time_that_it_has_left_and_taken_back_once():
    fight = novus(HIT, "next", MISS, "next", *ROUND, HIT, 'amend 7 only insert effect Orc def +2 "ward" for 2 rounds')
    assert fight.show("Orc")["def"] == 20
    assert fight.given("next", MISS, "next").show("Orc")["def"] == 18
    assert verify_fight(fight.store.catalogue, "test").fault is None


@pytest.mark.parametrize("word", ["set Orc pd 25", 'effect Orc dcv -2 "mud"', "set Orc max_stun 90"])
def test_the_gms_word_is_taken_back_though_a_later_blow_stands(word):
    blow = "attack Orc with Punch roll 12 stun 12 body 2"
    fight, plain = hero(word, blow, "amend 3 only drop"), hero("note x", blow)
    assert board(fight) == board(plain)


def test_a_dodge_that_was_never_made_no_longer_protects():
    fight = hero("dodge", "next", "attack Ana roll 9 stun 20 body 5", "amend 3 only move")
    assert fight.show("Ana")["dcv"] == hero().show("Ana")["dcv"]


def test_a_wound_that_only_gives_bleeds():
    fight = hero("attack Orc roll 18", "adjust Orc stun -1", options=["bleeding"])
    fight.play("amend 3 only attack Orc with Bolt roll 5 stun 25 body 16")
    assert [(each.kind, each.open) for each in fight.session.state.ongoing] == [("wound", True)]


def test_what_is_left_to_the_gm_is_named_with_both_figures():
    fight = hero("levels ocv 2", "attack Orc with Bolt roll 13 stun 30 body 8", "adjust Orc stun -1")
    assert "Left for you to correct: Ana's All (2 OCV → 2 DCV)." in fight.play("amend 3 only levels dcv 2")["story"]


def test_a_cure_is_told_with_what_it_now_has_to_heal():
    fight = novus(MISS, "heal Ana 5", f"amend 7 only {HIT}")
    assert (fight.show("Ana")["hp"], "regains 5 HP" in fight.play("why 8")["story"]) == (53, True)


def test_time_that_later_play_rests_on_is_not_taken_back():
    fight = hero("next", "attack Ana roll 5 stun 25 body 5", "next", "next", "attack Orc roll 18")
    assert "moved the clock on" in fight.refusal("amend 6 only drop").message


def test_why_gives_a_corrected_entry_the_figures_that_it_would_have_had():
    fight = novus(MISS, "heal Ana 5", f"amend 7 only {HIT}")
    assert [(each["before"], each["after"]) for each in fight.play("why 8")["effects"]] == [("48", "53")]


def test_an_entry_that_an_earlier_correction_let_stand_can_be_corrected_too():
    fight = hero("attack Orc roll 18", "next", "attack Ana roll 5 stun 25 body 5", "next")
    fight.play("amend 3 only attack Orc with Bolt roll 5 stun 40 body 8", "amend 5 only attack Ana roll 18")
    assert fight.show("Ana")["stun"] == 60


def test_a_whatif_shows_the_gms_word_once():
    fight = hero("attack Orc roll 12 stun 12 body 2", "note x")
    would = [each["would"] for each in fight.play("whatif 3 only insert set Orc dex 19")["differences"]]
    assert would.count("The GM changes Orc's DEX from 18 to 19.") == 1


def test_a_whatif_has_no_row_for_a_correction_with_nothing_to_say():
    fight = hero("dodge", "next", "attack Ana roll 9 stun 10 body 2")
    assert None not in [each["entry"] for each in fight.play("whatif 3 only move")["differences"]]


@pytest.mark.parametrize("change", ["leave Ana", "add Ghoul like Orc"])
def test_the_cast_that_later_play_rests_on_is_not_changed(change):
    fight = novus(HIT, "next", MISS, "next", *ROUND, HIT)
    assert fight.refused(f"amend 7 only insert {change}") == "AMEND-ONLY"


def test_a_later_blow_gives_the_condition_that_he_no_longer_has_from_the_first():
    wound = "hurt Orc stun 20 body 12 killing"
    fight = hero(wound, "hurt Orc stun 5 body 2 killing", "amend 3 only drop", options=["bleeding"])
    assert fight.show("Orc")["conditions"] == ["bleeding"]


def test_a_whatif_gives_the_corrected_entries_in_order():
    fight = novus("resolve roll 9 9", "boon Knock Prone", "next", MISS)
    assert [each["entry"] for each in fight.play(f"whatif 7 only {MISS}")["differences"]][:2] == [7, 8]


def test_damage_that_the_engine_rolls_afresh_for_a_corrected_attack_is_named():
    fight = hero("attack Orc with Bolt mod dc -4 roll 5 wait", "damage", "next", MISSING, "next", seed=None)
    fight.play("adjust Imp stun -1", "amend 3 only attack Imp with Bolt roll 5 wait", "amend 4 only drop")
    first = fight.play("why 3")["dice"]
    reply = fight.play("amend 5 dropping 6 drop")
    assert (fight.play("why 3")["dice"] != first, 3 in reply["new_rolls"]) == (True, True)


@pytest.mark.parametrize("later", [(), ("adjust Orc stun -1",)], ids=["nothing later", "later play"])
def test_a_recovery_is_counted_in_though_a_blow_falls_as_the_turn_ends(later):
    played = ("hurt Imp stun 0 body 6 killing direct", "next", "next", "next", *later)
    fight = hero(*played, options=["bleeding"])
    assert fight.given("amend 4 only insert hurt Orc stun 10 direct").show("Orc")["stun"] == 60 - 10 + 6 - len(later)


@pytest.mark.parametrize(("first", "right", "conditions"), [("daze", "drop", []), ("bleed", "boon daze", ["dazed"])])
def test_a_daze_is_put_right_though_its_victims_turn_is_over(first, right, conditions):
    fight = novus("resolve roll 9 9", f"boon {first}", "next", "resolve roll 7 7", f"amend 8 only {right}")
    assert fight.show("Ana")["conditions"] == conditions


def test_what_someone_did_who_should_have_been_stunned_can_still_be_amended():
    fight = hero(*EXCHANGE[:4], "amend 3 only attack Orc roll 5 stun 40 body 8")
    assert fight.given("amend 5 attack Ana roll 5 stun 25 body 5").show("Ana")["stun"] == 45
