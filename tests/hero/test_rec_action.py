from tests.hero.cast import blow, dcvs, duel, vitals


def winded(**keys):
    """In Segment 4, where Wren acts before Slag."""
    return duel(spd=3, **keys).until("Wren").given("set Wren stun 20", "set Wren end 10")


def test_it_adds_rec_to_stun_and_end_as_the_segment_ends():
    fight = winded().given("recover", "next")
    assert vitals(fight) == (20, 10, 10)
    assert vitals(fight.given("next")) == (27, 10, 17)


def test_it_stops_at_the_full_values_and_heals_no_body():
    assert vitals(winded(rec=50).given("set Wren body 4", "recover", "next", "next")) == (35, 4, 40)


def test_damage_in_that_segment_cancels_it():
    assert vitals(winded().given("recover", "next", blow(1), "next")) == (19, 10, 10)


def test_a_blow_that_does_not_get_past_the_defences_does_not():
    assert vitals(winded().given("recover", "next", blow(0), "next")) == (27, 10, 17)


def test_it_cannot_be_taken_with_a_constant_power_kept_up():
    fight = duel(attacks=[{"name": "Hex", "kind": "hth", "negative": 4, "lowers": "ocv"}])
    assert fight.given("attack Slag with Hex roll 9").until("Wren").refused("recover") == "REC-ACTION"
    assert dcvs(fight.given("release Hex", "recover"))[0] == 4
