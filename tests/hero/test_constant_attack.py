import pytest

from tests.hero.ring import power, ring, told, value

FLAME = power("4d6", advantages=["constant"], limitations=["standard effect"], end=3)
WILDFIRE = FLAME | {"advantages": ["constant", "uncontrolled"]}


def burning(attack=FLAME, words="", **keys):
    return ring(attack, **keys).given(f"attack Birch roll 3 {words}")


def test_it_strikes_and_is_paid_for_again_in_each_of_his_phases_which_is_left_whole():
    fight = burning(birch={"pd": 2}).until("Ash").until("Ash")
    assert (value(fight, "stun"), value(fight, "end", "Ash"), value(fight, "half_phases", "Ash")) == (170, 91, 2)


def test_a_miss_leaves_nothing():
    assert value(ring(FLAME).given("attack Birch roll 18").until("Ash"), "stun") == 200


def test_a_second_use_runs_beside_the_first():
    fight = burning().until("Ash").given("attack Birch roll 3").until("Ash")
    assert (value(fight, "stun"), value(fight, "end", "Ash")) == (200 - 5 * 12, 100 - 5 * 3)


@pytest.mark.parametrize("ending", ["Ash: release Power", "mark Ash stunned", "set Ash end 2", "rest Birch"])
def test_what_ends_it(ending):
    fight = burning().given(ending)
    before = value(fight, "stun")
    assert value(fight.until("Ash").until("Ash"), "stun") == before


def test_an_area_is_paid_for_once():
    fight = ring(FLAME | {"advantages": ["constant", "area"]}).given("attack Birch, Cedar roll 3").until("Ash")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar"), value(fight, "end", "Ash")) == (176, 176, 94)


def test_the_table_gives_the_later_dice_if_it_gave_the_first():
    fight = burning(FLAME | {"limitations": []}, "wait").given("damage stun 10 body 4").until("Ash")
    assert value(fight.given("damage stun 20 body 4"), "stun") == 170


def test_an_uncontrolled_one_is_paid_for_at_the_start_and_runs_without_him():
    fight = burning(WILDFIRE, "phases 2")
    assert value(fight, "end", "Ash") == 91
    assert value(fight.given("set Ash stun -40").until("Birch", turn=3), "stun") == 164


def test_turning_desolid_sheds_it():
    fight = burning(birch={"powers": [{"name": "Fade", "power": "desolidification"}]})
    assert value(fight.given("Birch: abort switch Fade").until("Ash"), "stun") == 188


def test_one_that_goes_off_as_his_phase_comes_strikes_once_then():
    assert value(burning(FLAME | {"extra_time": "extra phase"}).until("Ash"), "stun") == 188


def test_a_special_effect_that_was_given_with_it_counts_each_time():
    flame = power("4d6", advantages=["constant"], limitations=["standard effect"])
    fight = ring(flame, birch={"vulnerabilities": [{"name": "Fire", "times": "2"}]})
    assert value(fight.given("attack Birch sfx Fire roll 5").until("Ash"), "stun") == 200 - 2 * 24


@pytest.mark.parametrize(("keys", "words", "end"), [([], "as Rapid Fire rolls 3 3", 8), (["area"], "roll 3", 6)])
def test_it_is_kept_up_once_for_each_shot_and_once_for_an_area(keys, words, end):
    fight = ring(power("4d6", advantages=["constant", *keys])).given(f"attack Birch, Cedar {words}")
    assert value(fight.until("Ash"), "end", "Ash") == 100 - 2 * end


def test_what_was_given_up_to_spread_it_stays_lost():
    assert value(burning(words="spread 2").until("Ash"), "stun") == 200 - 2 * 6


def test_one_that_runs_on_a_charge_says_so_in_each_phase():
    assert "still on its first Charge" in told(burning(FLAME | {"charges": 2}).given("next", "next"), "next")
