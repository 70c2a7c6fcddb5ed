import pytest

from tests.hero.cast import level
from tests.hero.minds import holds, mentalist
from tests.hero.ring import has, odds, power, ring, told, value


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize(("declared", "least"), [(0, 20), (10, 30), (20, 40), (30, 50)])
def test_the_total_less_mental_defense_must_reach_ego_and_the_level(rules, declared, least):
    for total, works in ((least - 1, False), (least, True)):
        fight = mentalist(rules=rules)
        assert fight.play(f"attack Birch level {declared} roll 3 total {total}")["took_hold"] is works
        assert has(fight, "controlled") is works


def test_one_that_fails_shows_the_comparison():
    said = told(mentalist(), "attack Birch level 20 roll 3 total 39")
    assert "34 (39 rolled, -5 Mental Defense) against Birch's 35 (15 EGO, +20 the level): nothing happens." in said


def test_it_costs_5_points_a_die():
    assert odds(mentalist(), "level 10", "end", "damage") == (6, "12d6")


def test_mental_levels_help_to_hit():
    assert odds(mentalist(levels=[level(6, "mental")]).given("levels omcv 2"), "level 10", "ocv") == 5


def test_extras_are_added_to_the_level():
    assert not mentalist().play('attack Birch level 20 mod level +10 "he forgets" roll 3 total 49')["took_hold"]


def test_there_are_only_four_levels_and_only_for_these_powers():
    assert mentalist().refused("attack Birch level 15") == "MIND-LEVEL"
    assert ring().refused("attack Birch with Mind level 10") == "MAN-FITS"
    assert ring().refused("attack Birch with Mind mod level +10") == "MAN-FITS"


@pytest.mark.parametrize(("advantages", "works"), [(["cumulative"], True), ([], False)])
def test_cumulative_totals_add_up_each_less_the_defence(advantages, works):
    fight = mentalist(advantages=advantages).given("attack Birch level 20 roll 3 total 25")
    assert fight.until("Ash").play("attack Birch level 20 roll 3 total 20")["took_hold"] is works


def test_a_new_use_takes_the_place_of_the_last():
    fight = mentalist().given("attack Birch roll 3 total 25", 'attack Birch level 20 roll 3 total 45 allow "at once"')
    assert [each["level"] for each in holds(fight)] == [20]


@pytest.mark.parametrize(("kind", "lasts"), [("mind control", True), ("mental illusions", True), ("telepathy", False)])
def test_only_telepathy_needs_its_user_awake(kind, lasts):
    fight = mentalist(kind).given("attack Birch roll 3 total 70", "set Ash stun -20", "next", "breakout roll 18")
    assert bool(holds(fight.until("Birch"))) is lasts


@pytest.mark.parametrize("end", ["dismiss Power", "unmark Birch controlled"])
def test_its_user_or_the_gm_may_end_it(end):
    fight = mentalist().given("attack Birch roll 3 total 70", end)
    assert (holds(fight), has(fight, "controlled"), value(fight, "stun")) == ([], False, 200)


def test_an_amendment_of_that_entry_only_says_what_it_cannot_put_right():
    fight = mentalist()
    entry = fight.play("attack Birch level 20 roll 3 total 30")["entry"]
    fight.given("next", "attack Cedar roll 5", "next")
    said = told(fight, f"amend {entry} only attack Birch level 20 roll 3 total 70")
    assert "Birch is controlled. Left for you to correct: Birch's Power (none → level 20 by Ash" in said


def test_a_miss_does_not_take_hold():
    assert ring(power("8d6", "mental", power="mind control")).play("attack Birch roll 18")["took_hold"] is False
