import pytest

from tests.hero.cast import stops
from tests.hero.ring import dcv, has, odds, ring, taken, told, value


def test_it_is_a_term_of_the_cv_until_it_is_lifted():
    fight = ring().given('effect Ash dcv +2 "Blur"')
    assert "2 Blur" in told(fight.until("Ash", turn=3), "show Ash")
    assert dcv(fight.given("lift Ash Blur")) == 7


def test_on_a_characteristic_it_moves_what_follows_from_it():
    fight = ring().given("effect Ash dex +3", 'effect Ash str +10 "Rage"', "effect Birch rpd +3")
    assert odds(fight, "with Punch", "ocv", "damage") == (8, "6d6")
    assert taken(fight, "with Rifle dice 3 3 stundie 3") == (9, 3)


@pytest.mark.parametrize(
    ("lasting", "last_stop"),
    [
        ("until segment", (12, "Cedar")),
        ("until turn", (12, "Cedar")),
        ("for 4 segments", (3, "Ash")),
        ("for 1 turn", (9, "Ash")),
        ("for 1 phase", (12, "Birch")),
        ("for 2 phases", (4, "Birch")),
        ("until phase", (12, "Ash")),
    ],
)
def test_it_runs_out_on_time(lasting, last_stop):
    fight, now = ring().given(f"effect Birch dcv +2 {lasting}"), (12, "Ash")
    while dcv(fight, "Birch") == 6:
        last, (now,) = now, stops(fight, 1)
    assert last == last_stop


def test_the_last_stop_before_it_runs_out_gives_a_warning():
    fight = ring().given('effect Birch dcv +2 "Blur" for 2 segments')
    assert "Blur on Birch ends" not in told(fight, "show")
    assert "Blur on Birch ends with Segment 1." in told(fight.until("Cedar"), "show")


def test_it_may_give_a_condition():
    fight = ring().given("effect Birch blinded for 2 segments")
    assert (has(fight, "blinded"), has(fight.until("Ash"), "blinded")) == (True, False)


def test_on_spd_it_follows_the_rule_for_a_change():
    fight = ring().until("Ash").given("effect Birch spd +1")
    assert fight.until("Birch").play("show")["segment"] == 12


def test_a_condition_that_he_had_already_outlasts_it():
    assert has(ring().given("mark Birch prone", "effect Birch prone for 1 segment").until("Ash"), "prone")


def test_its_end_does_not_wake_someone_who_has_no_stun_left():
    fight = ring().given("effect Birch unconscious for 1 segment", "hurt Birch stun 130 direct", "set Birch stun -60")
    assert has(fight.until("Ash"), "unconscious")


def test_of_two_that_give_one_condition_the_later_ends_it():
    fight = ring().given('effect Birch prone "ice" for 1 segment', 'effect Birch prone "oil" for 5 segments')
    assert has(fight.until("Ash"), "prone")
    assert not has(fight.until("Ash"), "prone")


def test_being_stunned_by_one_lasts_as_long_as_it_does():
    assert has(ring().given("effect Birch stunned for 2 turns").until("Ash", segment=9), "stunned")


def test_someone_whom_it_knocked_out_wakes_with_end():
    assert value(ring().given("effect Birch unconscious for 1 segment").until("Ash"), "end") == 100


def test_an_effect_that_runs_out_does_not_take_the_condition_of_a_real_hold():
    fight = ring().given("effect Ash grabbing for 1 segment", "attack Birch as Grab roll 4").until("Ash")
    assert has(fight, "grabbing", "Ash")
