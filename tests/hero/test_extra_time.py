from tests.hero.ring import power, ring, told, value


def cast(time, **keys):
    return ring(power("4d6", extra_time=time), **keys).given("attack Birch roll 3 stun 10 body 4")


def test_a_full_phase_cannot_follow_a_half_move():
    assert ring(power("4d6", extra_time="full phase")).given("move").refused("attack Birch") == "ACT-PHASE"
    assert value(cast("full phase"), "stun") == 190


def test_a_delayed_phase_at_dex_20_goes_off_at_dex_10():
    fight = cast("delayed phase", dex=20)
    assert value(fight.until("Birch"), "stun") == 200
    assert "Power goes off at Birch" in told(fight, "next")
    assert (value(fight, "stun"), fight.session.state.acting) == (190, "Cedar")


def test_an_extra_segment_may_follow_a_half_move_and_lands_as_the_next_segment_ends():
    fight = ring(power("4d6", extra_time="extra segment")).given("move", "attack Birch roll 3 stun 10 body 4")
    assert value(fight.until("Cedar"), "stun") == 200
    assert told(fight, "next").index("Segment 1.") < told(fight.given("undo"), "next").index("goes off")


def test_an_extra_phase_lands_as_his_next_phase_comes():
    fight = cast("extra phase").until("Ash")
    assert (value(fight, "stun"), value(fight, "half_phases", "Ash")) == (190, 2)


def test_through_a_turn_he_may_act_but_not_attack():
    fight = cast("turn").until("Ash")
    assert fight.refused("attack Birch with Punch") == "EXTRA-TIME"
    assert value(fight.given("dodge").until("Ash", segment=9), "stun") == 200
    assert value(fight.until("Ash", segment=12), "stun") == 190


def test_being_stunned_spoils_it_and_so_does_letting_it_go():
    for command in ("mark Ash stunned", "Ash: release Power", "rest Ash"):
        assert value(cast("extra phase").given(command).until("Birch", segment=8), "stun") == 200


def test_its_dice_may_be_given_later_and_meet_the_targets_dcv_as_it_then_is():
    fight = ring(power("4d6", extra_time="extra phase")).given("attack Birch", "Ash: land roll 13 stun 10 body 4")
    assert value(fight.until("Birch").given("dodge").until("Ash"), "stun") == 200


def test_a_slow_defence_comes_on_later_and_is_no_abort():
    ward = {"name": "Ward", "pd": 9, "on": False, "extra_time": "extra phase"}
    fight = ring(defenses=[ward], birch={"defenses": [ward]}).given("switch Ward on")
    assert (fight.show("Ash")["defenses"], value(fight, "half_phases", "Ash")) == ({"Ward": False}, 0)
    assert fight.refused("Birch: abort switch Ward") == "EXTRA-TIME"
    assert fight.until("Ash").show("Ash")["defenses"] == {"Ward": True}


def test_with_no_other_actions_he_can_only_wait():
    fight = ring(power("4d6", extra_time="turn", no_other_actions=True)).given("attack Birch").until("Ash")
    assert fight.refused("move") == fight.refused("dodge") == "EXTRA-TIME"
