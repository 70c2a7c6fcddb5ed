"""A forecast's figures, where the truth is known."""

from fractions import Fraction

import pytest

from phasekeeper.domain.novus.chances import chance
from phasekeeper.projections.forecast import interval
from tests.forecast.cast import CASTS, blaster, duel, forecast, played
from tests.hero.cast import attack, level
from tests.table import Fight

GAMES = list(CASTS)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("count", [1, 3])
def test_a_mirror_match_is_even(rules, count):
    found = forecast(duel(rules, {"count": count}, {"count": count}), 400 // count)
    # One honest forecast in twenty misses its interval, so this allows three standard deviations.
    assert found["sides"]["party"]["wins"] == pytest.approx(0.5, abs=1.5 / found["fights"] ** 0.5)
    assert found["undecided"] == 0


@pytest.mark.parametrize("rules", ["hero5", "novus"])
def test_a_mirror_match_of_three_sides_is_even(rules):
    found = forecast(Fight(rules, *(CASTS[rules](name, name.lower()) for name in ("Ash", "Bram", "Cole"))), 210)
    assert [side["wins"] for side in found["sides"].values()] == pytest.approx([1 / 3] * 3, abs=0.1)


def first_to_hit(first, second):
    return first / (1 - (1 - first) * (1 - second))


def test_a_hero_duel_to_the_first_hit_falls_inside_the_interval():
    cannon = [attack("Cannon", "ranged", "20d6", end=0)]
    frail = {"pd": 0, "stun": 10, "attacks": cannon}
    party = forecast(duel("hero5", frail | {"dex": 15}, frail | {"dex": 18}), 1000)["sides"]["party"]
    assert party["low"] < 1 - first_to_hit(Fraction(160, 216), Fraction(108, 216)) < party["high"]


def test_a_hero_duel_of_two_hits_against_one_falls_inside_the_interval():
    cannon = [attack("Cannon", "ranged", "1d6+40", end=0)]
    sturdy = {"dex": 19, "pd": 10, "con": 50, "stun": 60, "rec": 0, "attacks": cannon}
    party = forecast(duel("hero5", sturdy, {"attacks": cannon, "stun": 20}), 1000)["sides"]["party"]
    hit = Fraction(135, 216)
    wounded = first_to_hit(hit, hit)
    assert party["low"] < wounded + (1 - wounded) * wounded < party["high"]


def test_a_novus_duel_to_the_first_hit_falls_inside_the_interval():
    def frail(ab):
        return {"hp": 1, "ar": 0, "def": 15, "weapons": [{"name": "Claw", "ab": ab, "base_damage": 6}]}

    fight = duel("novus", frail(4), frail(5)).given("Ash: initiative 18", "Bram: initiative 4")
    party = forecast(fight, 1000)["sides"]["party"]
    assert party["low"] < first_to_hit(chance(11), chance(10)) < party["high"]


BETTER = [
    ("hero5", {"stun": 45}),
    ("hero5", {"pd": 16}),
    ("hero5", {"spd": 4}),
    ("hero5", {"levels": [level(8)]}),
    ("hero5", {"martial": ["Martial Strike"], "str": 35}),
    ("hero6", {"attacks": [attack("Bolt", "ranged", "7d6", end=0), attack("Ray", "ranged", "9d6", end=0)]}),
    ("novus", {"hp": 40}),
    ("novus", {"def": 20}),
    ("novus", {"weapons": [{"name": name, "ab": 7, "base_damage": 6} for name in ("Claw", "Bite")]}),
]


@pytest.mark.parametrize(("rules", "better"), BETTER, ids=str)
def test_a_better_sheet_does_better(rules, better):
    assert forecast(duel(rules, better))["sides"]["party"]["low"] > 0.5


def test_an_attack_that_is_no_use_changes_nothing():
    more = [attack("Bolt", "ranged", "7d6", end=0), attack("Spark", "ranged", "2d6", end=0)]
    assert forecast(duel("hero5", {"attacks": more}), 50)["sides"] == forecast(duel("hero5"), 50)["sides"]


HOPELESS = [
    ("hero5", {"pd": 80, "ed": 80}),
    ("hero6", {"pd": 22, "stun": 150, "rec": 40}),
    ("novus", {"ar": 200}),
    ("novus", {"def": 90}),
]


@pytest.mark.parametrize(("rules", "keys"), HOPELESS, ids=str)
def test_a_fight_that_nobody_can_win_is_undecided_before_a_blow_is_struck(rules, keys):
    fight = duel(rules, keys, keys)
    assert forecast(fight)["undecided"] == 1
    assert played(fight) == []


def test_it_is_undecided_once_all_who_can_fall_have_fallen():
    wall = {"pd": 80, "ed": 80}
    found = forecast(Fight("hero5", blaster("Ash", "party", **wall), blaster("Bram", **wall), blaster("Cole")), 20)
    assert found["undecided"] == found["combatants"]["Cole"]["falls"] == 1
    assert found["length"]["long"] < 10


@pytest.mark.parametrize("rules", GAMES)
def test_someone_who_cannot_be_hurt_wins_every_time(rules):
    found = forecast(duel(rules, {"ar": 200} if rules == "novus" else {"pd": 80}), 50)
    assert found["sides"]["party"]["wins"] == found["combatants"]["Bram"]["falls"] == 1
    assert found["combatants"]["Ash"]["falls"] == found["sides"]["party"]["cost"]["falls"]["bad"] == 0


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
