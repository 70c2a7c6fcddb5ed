import pytest

from phasekeeper.domain.hero.levels.purchases import penalty_level_cost
from phasekeeper.domain.hero.model.sheet import PenaltyLevels
from phasekeeper.domain.rulebook import Refusal
from tests.hero.ring import dcv, odds, ring, told


def skilled(against, count=3, rules="hero5", name="Knack", **keys):
    levels = [{"name": name, "count": count, "against": against, **keys}]
    return ring(penalty_levels=levels, rules=rules, options=["hit-locations"])


@pytest.mark.parametrize(("distance", "ocv"), [(4, 7), (8, 7), (16, 6)])
def test_they_cancel_a_penalty_and_never_give_a_bonus(distance, ocv):
    assert odds(skilled("range"), f"range {distance}", "ocv") == ocv


def test_they_cancel_only_their_own_penalty_with_their_own_attacks():
    fight = skilled("location", **{"with": ["Rifle"]})
    assert [odds(fight, words, "ocv") for words in ("with Rifle at chest", "at chest", "with Rifle range 8")] == [
        7,
        4,
        5,
    ]


def test_one_against_anything_else_answers_to_its_name():
    assert odds(skilled("other", name="Darkness"), 'mod -4 "darkness" mod -1 "wind"', "ocv") == 5


@pytest.mark.parametrize("against", ["Sweep", "Grab By"])
def test_they_cannot_be_bought_against_a_maneuvers_own_penalty(against):
    with pytest.raises(Refusal):
        skilled(against)


@pytest.mark.parametrize(("rules", "need"), [("hero5", 15), ("hero6", 13)])
def test_they_offset_repeated_blocks_in_fifth_edition_only(rules, need):
    fight = skilled("block", rules=rules).given("block", "next", "attack Ash block 3", "next")
    assert f"needed {need}" in told(fight, "attack Ash block 3")


@pytest.mark.parametrize(
    ("commands", "change"),
    [
        (['effect Ash dcv -2 "Deep Mud"'], 0),
        (['effect Ash dcv -2 "Deep Mud"', 'effect Ash dcv -2 "ice"'], -1),
        (['effect Ash dcv -2 "smoke"'], -2),
        (['attack Birch with Punch as "Move By" roll 18'], -2),
    ],
)
def test_defensive_ones_cancel_the_dcv_penalties_that_they_name_but_no_maneuvers(commands, change):
    fight = skilled("dcv", rules="hero6", **{"with": ["mud", "ice", "Move By"]})
    before = dcv(fight)
    assert dcv(fight.given(*commands)) == before + change


@pytest.mark.parametrize(
    ("against", "names", "group", "costs"),
    [
        ("range", ("Rifle",), False, (1.5, 1)),
        ("range", ("Guns",), True, (2, 2)),
        ("range", ("Rifle", "Bolt"), False, (2, 2)),
        ("range", (), False, (3, 3)),
        ("dcv", ("armor",), False, (2, 2)),
        ("dcv", ("mud", "ice"), False, (3, 3)),
    ],
)
def test_their_price_follows_from_what_they_cover(against, names, group, costs):
    levels = PenaltyLevels("Knack", 1, against, names, group)
    assert (penalty_level_cost(levels, 5), penalty_level_cost(levels, 6)) == costs
