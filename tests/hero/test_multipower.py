from tests.hero.ring import card, power, ring

WARD = {"name": "Ward", "rpd": 25, "red": 25, "end": 5, "on": False, "active_points": 50, "framework": "Kit"}
WINGS = {"name": "Wings", "mode": "flight", "distance": 50, "active_points": 50, "framework": "Kit"}


def kit(points, dice="10d6", rules="hero5", ward=None, **slot):
    return ring(
        power(dice, framework="Kit", **slot),
        defenses=[WARD | slot | (ward or {})],
        movement=[WINGS | slot],
        frameworks=[{"name": "Kit", "points": points}],
        rules=rules,
    )


def test_two_fixed_slots_of_50_do_not_fit_a_reserve_of_50():
    fight = kit(50).given("switch Ward on")
    refusal = fight.refusal("attack Birch")
    assert refusal.rule == "MULTIPOWER"
    assert "`switch Ward off`" in refusal.message
    assert fight.play("switch Ward off", "attack Birch roll 3")["hit"]


def test_as_variable_slots_they_share_it_as_8d6_and_5_points_of_defence():
    fight = kit(50, variable=True).given("switch Ward points 10")
    assert "at most 40" in fight.refusal("attack Birch").message
    assert fight.play("attack Birch points 40 roll 3")["damage"] == "8d6"
    assert "PD 10 (r5)" in card(fight)


def test_a_fixed_slot_used_weakly_takes_all_its_points():
    fight = kit(60, "12d6", ward={"active_points": 10}).given("switch Ward on")
    assert fight.refused("attack Birch points 30") == "MULTIPOWER"


def test_of_an_attack_flight_and_a_defence_any_two_fixed_slots_fit_and_all_three_variable_ones():
    scene = ("switch Ward on", "move 25 by flight")
    small = {"active_points": 25}
    assert kit(100, rules="hero6", ward=small).given(*scene).refused("attack Birch") == "MULTIPOWER"
    assert kit(100, rules="hero6", ward=small, variable=True).play(*scene, "attack Birch points 25 roll 3")["hit"]


def test_a_slot_that_he_moved_by_is_free_in_his_next_phase():
    assert kit(50).given("move 5 by Wings").until("Ash").play("attack Birch roll 3")["hit"]


def test_he_may_abort_to_a_defence_after_attacking():
    fight = kit(50).given("attack Birch roll 18").until("Birch", segment=4)
    assert fight.given("Ash: abort switch Ward").show("Ash")["frameworks"] == {"Kit": {"Ward": 50}}


def test_reduced_endurance_counts_towards_a_slot():
    fight = ring(power("10d6", framework="Kit", advantages=["zero end"]), frameworks=[{"name": "Kit", "points": 60}])
    assert "75 of Kit's 60" in fight.refusal("attack Birch").message


def test_of_slots_that_the_sheet_has_on_only_those_that_fit_stay_on():
    wards = [WARD | {"on": True}, WARD | {"on": True, "name": "Shell"}]
    fight = ring(defenses=wards, frameworks=[{"name": "Kit", "points": 50}])
    assert fight.show("Ash")["defenses"] == {"Ward": True, "Shell": False}


def test_a_constant_attack_holds_its_slot():
    flame = power("4d6", framework="Kit", advantages=["constant"])
    fight = ring(flame, defenses=[WARD], frameworks=[{"name": "Kit", "points": 50}])
    assert "`release Power`" in fight.given("attack Birch roll 3").until("Ash").refusal("switch Ward on").message


def test_the_slots_of_a_unified_power_all_work_at_once():
    fight = ring(power("10d6", framework="Kit"), defenses=[WARD], frameworks=[{"name": "Kit", "kind": "unified"}])
    assert fight.play("switch Ward on", "attack Birch roll 3")["hit"]
