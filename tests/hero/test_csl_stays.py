from tests.hero.cast import dcvs, duel, level, uses


def test_an_assignment_outlasts_the_phase_and_the_turn():
    fight = duel(level(8)).given("levels dcv 2", "attack Slag roll 18").until("Slag", turn=3)
    assert dcvs(fight) == (9, 9, 4)


def test_it_stands_in_the_owners_next_segment_up_to_and_past_his_dex():
    fight = duel(level(8), dex=9).until("Wren").given("levels dcv 2").until("Slag", turn=2, segment=12)
    assert dcvs(fight) == (5, 5, 4)
    assert dcvs(fight.until("Wren", turn=2, segment=12)) == (5, 5, 4)


def test_a_new_assignment_replaces_all_of_that_purchases_uses():
    fight = duel(level(8)).given("levels ocv 1 dcv 1").until("Wren").given("levels decv 1")
    assert uses(fight) == {"decv": 1}


def test_purchases_that_are_not_named_stay_as_they_were():
    fight = duel(level(8), level(5, "dcv", name="Guard")).given("levels Skill ocv 2, Guard dcv 2")
    fight.until("Wren").given("levels Skill decv 2")
    assert (uses(fight), uses(fight, "Guard")) == ({"decv": 2}, {"dcv": 2})


def test_a_sum_names_the_entry_that_assigned_the_levels():
    fight = duel(level(8))
    entry = fight.play("levels ocv 2")["entry"]
    [term] = [term for term in fight.until("Wren").play("odds Slag")["sums"][0]["terms"] if term["rule"] == "CSL-OCV"]
    assert (term["value"], term["cause"]) == (2, entry)
