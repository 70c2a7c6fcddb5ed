from tests.audit.cast import THREES, started

OTHER = 'attack "Guard 2" with Spark'


def guard_2_has_acted():
    hit, shot = f'attack "Guard 1" with Spark roll 9 {THREES}', "attack Wren with Pistol roll 3 stun 16 body 4"
    return started(hit, "next", "next", "move", shot, "next")


def test_a_whatif_names_the_entry_that_stops_it_with_its_rule_and_those_that_would_next():
    seen = guard_2_has_acted().play(f"whatif 3 {OTHER}")
    assert (seen["stopped"], seen["stop"]["rule"], seen["stop"]["others"]) == (6, "ACT-TURN", [7])


def test_the_amendment_is_refused_and_says_what_the_gm_can_do():
    refusal = guard_2_has_acted().refusal(f"amend 3 {OTHER}")
    assert refusal.rule == "AMEND-STOPPED"
    assert all(words in refusal.message for words in ("Entry 6", "`dropping 6 7`", "`allowing 6", "`only`"))


def test_a_permission_for_the_changed_entry_does_not_reach_later_ones():
    assert guard_2_has_acted().refused(f'amend 3 {OTHER} allow "whatever it takes"') == "AMEND-STOPPED"


def test_dropped_entries_are_struck_and_come_back_with_undo():
    fight = guard_2_has_acted().given(f"amend 3 dropping 6 7 {OTHER}")
    assert (fight.play("why 7")["status"], fight.show("Wren")["stun"]) == ("struck", 40)
    fight.play("undo")
    assert (fight.play("why 7")["status"], fight.show("Wren")["stun"]) == ("stands", 39)


def test_allowed_entries_are_played_and_the_log_keeps_the_rule_and_the_reason():
    fight = guard_2_has_acted()
    entry = fight.play(f'amend 3 allowing 6 7 "too late to unshoot" {OTHER}')["entry"]
    assert fight.show("Wren")["stun"] == 39
    assert "too late to unshoot" in fight.play("why 7")["story"]
    assert "ACT-TURN" in fight.play(f"why {entry}")["rules"]


def test_only_is_never_stopped():
    fight = guard_2_has_acted().given(f"amend 3 only {OTHER}")
    assert (fight.show("Wren")["stun"], fight.show("Guard 1")["stun"]) == (39, 30)


def test_only_later_play_can_be_dropped_or_allowed():
    fight = guard_2_has_acted()
    assert fight.refused("amend 6 dropping 3 move") == "INPUT"
    assert fight.refused(f"amend 3 only dropping 6 {OTHER}") == "INPUT"


def test_a_change_that_is_itself_illegal_is_refused_under_its_own_rule():
    assert guard_2_has_acted().refused("amend 3 levels ocv 9") == "CSL-COUNT"


def test_only_leaves_a_condition_that_a_later_entry_has_brought_back():
    fight = started(f'attack "Guard 1" with Spark roll 9 {THREES}').until("Wren").until("Wren").until("Wren")
    fight.given('set "Guard 1" stun 30', 'unmark "Guard 1" stunned', f'attack "Guard 1" with Spark roll 9 {THREES}')
    assert "stunned" in fight.given('amend 3 only attack "Guard 2" with Spark').show("Guard 1")["conditions"]
