"""Where 6th Edition, or a campaign option, changes a rule that has its own file for the usual case."""

import pytest

from tests.hero.cast import level, stops
from tests.hero.ring import dcv, odds, power, ring, sixth, taken, told, value


@pytest.mark.parametrize(("metres", "ocv"), [(8, 7), (9, 5), (16, 5), (17, 3), (250, -3)])
def test_sixth_edition_range_is_in_metres(metres, ocv):
    assert odds(sixth(), f"range {metres}", "ocv") == ocv


def test_sixth_edition_reach_and_movement_are_too():
    assert sixth().play("attack Birch with Punch range 2 roll 5")["hit"]
    assert value(sixth().given("move full 20"), "end", "Ash") == 98


@pytest.mark.parametrize(("face", "stun"), [(1, 6), (2, 6), (3, 12), (6, 18)])
def test_the_sixth_edition_stun_multiplier_is_half_a_die(face, stun):
    assert taken(sixth(), f"with Rifle dice 3 3 stundie {face}") == (stun, 6)


def test_in_sixth_edition_plain_defence_reduces_killing_stun():
    assert taken(sixth(birch={"pd": 5}), "with Rifle dice 3 3 stundie 6") == (13, 6)


def test_an_increased_stun_multiplier_adds_one():
    assert taken(ring(power("2d6K", advantages=["increased stun multiplier"])), "dice 3 3 stundie 6") == (36, 6)


@pytest.mark.parametrize(
    ("keys", "end"), [({}, 6), ({"advantages": ["half end"]}, 3), ({"advantages": ["zero end"]}, 0)]
)
def test_reduced_endurance(keys, end):
    assert odds(ring(power("12d6", **keys)), "", "end") == end


def test_a_dex_roll_favours_the_higher_dex_in_a_tie_of_reflexes():
    fight = sixth(dex=10, lightning_reflexes=100, birch={"dex": 110}, start=False)
    assert fight.play("start")["acting"] == "Birch"


def test_with_long_holds_a_hold_lasts_into_the_segment_and_using_it_there_costs_the_phase():
    fight = ring(options=["long-holds"], birch={"dex": 30, "spd": 4}).given("next", "hold").until("Birch", segment=3)
    assert stops(fight.given("Ash: attack Birch roll 18"), 1) == [(6, "Birch")]


def test_with_damage_levels_a_superhero_may_put_levels_on_damage_until_it_is_switched_off():
    fight = ring(options=["damage-levels"], levels=[level(8, count=3)]).given("levels damage 2 dcv 1")
    assert [odds(fight, f"with {name}", "damage") for name in ("Bolt", "Mind")] == ["9d6", "4d6"]
    fight.play("option damage-levels off")
    assert (odds(fight, "", "damage"), dcv(fight)) == ("8d6", 8)


def test_a_block_for_a_neighbour_is_at_minus_two():
    fight = ring().given("block for Cedar", "next")
    assert "Ash Blocks: rolled 12, needed 12: blocked" in told(fight, "attack Cedar block 12")


def test_someone_holding_breath_does_not_recover():
    fight = ring(rec=5).given("set Ash stun 20", "mark Ash holding breath")
    assert fight.refused("recover") == "REC-ACTION"
    assert value(fight.until("Ash"), "stun", "Ash") == 20


def test_the_gm_may_let_a_ranged_attack_be_blocked():
    fight = sixth().given("Birch: abort block")
    assert fight.play("attack Birch block 3 roll 5")["hit"]
    assert not fight.given("undo").play('attack Birch block 3 roll 5 allow "he has a shield"')["hit"]


def test_sixth_edition_names_the_mental_values_its_own_way():
    assert "2 DMCV" in told(sixth(levels=[level(12)]), "levels decv 2")
