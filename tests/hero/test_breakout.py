import pytest

from tests.hero.minds import holds, mentalist
from tests.hero.ring import has, power, ring, told, value


def controlled(total=51):
    """At the start of Birch's Phase in Segment 12."""
    return mentalist().given(f"attack Birch level 20 roll 3 total {total}", "next")


def need(fight):
    return holds(fight)[0]["breakout"]


def fail_until(fight, turn):
    """Birch fails each roll that comes, and the Turns in which they came are returned with their numbers."""
    rolls = []
    while (now := fight.play("show"))["turn"] < turn:
        if now["acting"] == "Birch" and holds(fight)[0]["due"]:
            rolls.append((now["turn"], need(fight)))
            fight.play("breakout roll 18")
        fight.play("next")
    return rolls


@pytest.mark.parametrize(("roll", "free"), [(10, True), (11, False)])
def test_it_is_an_ego_roll_at_1_less_for_each_5_to_spare(roll, free):
    fight = controlled()
    assert fight.play(f"breakout roll {roll}")["success"] is free
    assert (has(fight, "controlled"), value(fight, "half_phases")) == (not free, 2)


def test_72_where_20_was_needed_is_at_minus_10():  # X-MIND-2
    fight = mentalist(birch={"ego": 10, "mental_defense": 0}).given("attack Birch level 10 roll 3 total 72")
    assert need(fight) == 11 - 10


def test_further_rolls_come_after_a_turn_and_a_minute_each_1_easier():  # X-MIND-4
    assert fail_until(controlled(), 8) == [(1, 10), (2, 11), (6, 12)]


def test_there_is_none_before_its_time():
    assert mentalist().given("attack Birch roll 3 total 51").refused("Birch: breakout") == "BREAKOUT"
    assert "Turn 2, Segment 12" in controlled().given("breakout roll 18").refusal("breakout").message


@pytest.mark.parametrize("line", ["attack Cedar roll 18", "move", "hold", "next"])
def test_the_engine_rolls_it_if_he_does_anything_else_first(line):
    assert told(controlled(), line).count("Birch's Breakout Roll against Power: rolled") == 1


def test_the_gm_is_warned_that_it_is_due():
    assert "Breakout Roll against Power is due, on 10-" in told(controlled(), "show")


def test_it_waits_for_a_phase_that_he_does_not_lose():
    fight = mentalist().given("attack Birch level 20 roll 3 total 51", "mark Birch stunned").until("Birch")
    assert (fight.play("show")["segment"], holds(fight)[0]["due"]) == (4, True)


def test_paying_end_in_each_phase_holds_the_bonus_back():
    fight = controlled().given("Ash: sustain Power")
    assert fail_until(fight, 3) == [(1, 10), (2, 10)]
    assert value(fight, "end", "Ash") == 100 - 6 * 6


def test_he_cannot_begin_to_pay_after_a_phase_has_gone_by():
    fight = controlled(70).given("breakout roll 18").until("Ash", segment=6)
    assert fight.refused("sustain Power") == "BREAKOUT"


def test_he_may_begin_in_his_next_phase_and_pays_for_it():
    fight = controlled(70).given("breakout roll 18").until("Ash").given("sustain Power")
    assert value(fight, "end", "Ash") == 100 - 2 * 6


def test_breaking_out_stops_the_payments():
    fight = controlled().given("Ash: sustain Power", "breakout roll 3").until("Ash")
    assert value(fight, "end", "Ash") == 94


def test_an_amendment_that_frees_him_passes_over_his_later_roll():
    fight = controlled()
    first = fight.play("breakout roll 18")["entry"]
    fight.until("Birch", segment=12).given("breakout roll 18", f"amend {first} breakout roll 3")
    assert not has(fight, "controlled")


@pytest.mark.parametrize(("kind", "lasts"), [("mind control", True), ("telepathy", False)])
def test_control_goes_on_when_the_mentalist_leaves_and_telepathy_does_not(kind, lasts):
    fight = ring(power("8d6", "mental", power=kind)).given("attack Birch roll 3 total 12", "leave Ash").reopen()
    assert bool(fight.show("Birch")["mental_holds"]) is lasts
    if lasts:
        assert "Power on Birch ends" in told(fight, "breakout roll 3")


def test_it_is_rolled_before_he_switches_a_power_on():
    veil = {"name": "Veil", "power": "invisibility"}
    fight = ring(power("8d6", "mental", power="mind control"), birch={"powers": [veil]})
    assert "Breakout Roll against" in told(fight.given("attack Birch roll 3 total 40", "next"), "switch Veil on")
