import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.cast import level
from tests.hero.ring import dcv, has, odds, power, ring, taken, value


@pytest.mark.parametrize(
    ("name", "ocv", "defence", "damage"),
    [
        ("Choke Hold", 5, 7, "2d6"),
        ("Defensive Strike", 8, 10, "4d6"),
        ("Killing Strike", 5, 7, "1d6+1K"),
        ("Legsweep", 9, 6, "5d6"),
        ("Martial Disarm", 6, 8, None),
        ("Martial Grab", 6, 6, None),
        ("Martial Strike", 7, 9, "6d6"),
        ("Martial Throw", 7, 8, "4d6"),
        ("Nerve Strike", 6, 8, "2d6"),
        ("Offensive Strike", 5, 8, "8d6"),
        ("Sacrifice Throw", 9, 8, "4d6"),
    ],
)
def test_each_attack_has_its_own_figures(name, ocv, defence, damage):
    fight = ring(martial=[name])
    assert odds(fight, f'as "{name}"', "ocv", "damage") == (ocv, damage)
    assert dcv(fight.given(f'attack Birch as "{name}" roll 18')) == defence


def test_a_martial_block_is_two_better_at_both():
    fight = ring(martial=["Martial Block"]).given('block as "Martial Block"', "next")
    assert (dcv(fight), fight.play("attack Ash block 16 roll 3")["hit"]) == (9, False)


def test_a_sacrifice_throw_fells_both():
    fight = ring(martial=["Sacrifice Throw"]).given('attack Birch as "Sacrifice Throw" roll 5')
    assert (has(fight, "prone"), has(fight, "prone", "Ash")) == (True, True)


def test_a_nerve_strike_ignores_pd_and_costs_no_end():
    fight = ring(martial=["Nerve Strike"], birch={"pd": 20})
    assert (taken(fight, 'as "Nerve Strike" dice 4 4'), value(fight, "end", "Ash")) == ((8, 0), 100)


def test_a_maneuver_of_his_own_is_played_from_its_figures():
    fight = ring(maneuvers=[{"name": "Heron Kick", "ocv": 1, "dcv": -2, "dc": 3, "falls": "target"}])
    assert odds(fight, 'as "Heron Kick"', "ocv", "damage") == (8, "7d6")
    assert has(fight.given('attack Birch as "Heron Kick" roll 5'), "prone")


def test_one_three_point_level_covers_a_whole_style():
    style = {"name": "Heron", "maneuvers": ["Legsweep", "Martial Strike", "Martial Block", "Martial Dodge"]}
    fight = ring(styles=[style], levels=[level(3, ["Heron"])]).given("levels ocv 2")
    assert (odds(fight, "as Legsweep", "ocv"), odds(fight, "with Punch", "ocv")) == (11, 7)


def test_an_unknown_maneuver_in_a_roster_is_reported():
    with pytest.raises(Refusal, match="Martial Strike"):
        ring(martial=["Martial Strik"])


def test_a_hand_to_hand_attack_adds_nothing_to_a_killing_strike():
    fight = ring(power("14d6", "hth"), martial=["Killing Strike"])
    assert odds(fight, 'with Power as "Killing Strike"', "damage") == "1d6+1K"


def test_one_that_must_follow_a_grab_needs_him_held():
    fight = ring(maneuvers=[{"name": "Crush", "dc": 4, "follows": "grab"}])
    assert fight.refused("attack Birch as Crush") == "MAN-MARTIAL"
    fight.given("attack Birch as Grab roll 3").until("Ash").play("attack Birch as Crush")


def test_one_that_must_follow_a_block_needs_one_that_worked():
    fight = ring(maneuvers=[{"name": "Riposte", "dc": 2, "follows": "block"}])
    assert fight.refused("attack Birch as Riposte") == "MAN-MARTIAL"
    fight.given("block", "next", "attack Ash block 3").until("Ash").play("attack Birch as Riposte")


def test_one_that_allows_a_full_move_is_a_move():
    fight = ring(maneuvers=[{"name": "Pass", "velocity": 5, "full_move": True}]).given("mark Ash entangled")
    assert fight.refused("attack Birch as Pass velocity 10") == "MOD-ENTANGLED"
