import pytest

from tests.hero.cast import stops
from tests.hero.ring import dcv, odds, ring, told, value

SWING = "attack Birch with Punch as Haymaker roll 10 dice 3 3 3 3 3 3 3 3"


def swinging(**keys):
    return ring(**keys).given(SWING)


def test_it_adds_four_classes_and_costs_five_dcv():
    assert (odds(ring(), "as Haymaker", "damage"), dcv(swinging())) == ("12d6", 2)


def test_it_lands_as_the_next_segment_ends_on_the_dice_given_with_it():
    fight = swinging().until("Cedar").reopen()
    assert value(fight, "stun") == 200
    assert "Ash's Haymaker lands as Segment 1 ends." in told(fight, "show")
    assert fight.play("next")["taken"] == {"stun": 24, "body": 8}


def test_a_phase_in_that_segment_is_lost():
    assert stops(swinging(spd=12), 3) == [(12, "Birch"), (12, "Cedar"), (2, "Ash")]


@pytest.mark.parametrize("command", ["mark Ash stunned", "Birch: move", "leave Birch", "Ash: release haymaker"])
def test_it_is_lost(command):
    fight = swinging().given("next", command)
    assert value(fight, "haymaker", "Ash") is None


def test_an_abort_loses_it():
    fight = swinging(birch={"spd": 12}).until("Birch", segment=1).given("Ash: abort dodge", "next")
    assert value(fight, "stun") == 200


def test_the_target_may_dodge_it_in_the_meantime():
    fight = ring().given("attack Birch as Haymaker roll 13", "next", "dodge", "next")
    assert fight.play("next")["hit"] is False


def test_its_dice_may_be_given_later():
    fight = ring().given("attack Birch with Punch as Haymaker", "next", "Ash: land roll 10 stun 30 body 8", "next")
    assert fight.play("next")["taken"] == {"stun": 30, "body": 8}


def test_with_wait_its_damage_is_asked_for_and_kept():
    fight = ring().given("attack Birch with Punch as Haymaker roll 10 wait")
    assert fight.refused("next") == "DMG-PENDING"
    assert value(fight.given("damage stun 30 body 8"), "stun") == 200
    assert value(fight.until("Ash"), "stun") == 170


def test_impossible_dice_are_refused_as_they_are_given():
    assert ring().refused("attack Birch as Haymaker roll 10 dice 3 3") == "INPUT"


def test_amending_its_dice_changes_the_blow_that_landed_later():
    fight = swinging().until("Ash").given("amend 3 attack Birch with Punch as Haymaker stun 40 body 8")
    assert value(fight, "stun") == 160


def test_it_goes_with_no_other_maneuver():
    assert ring().refused("attack Birch with Punch as Haymaker as Sweep") == "MAN-HAYMAKER"


def test_it_needs_a_target_whatever_the_gm_allows():
    assert ring().refused('suppress as Haymaker allow "why not"') == "INPUT"


def test_an_18_does_not_wait_for_damage():
    assert ring().given("attack Birch with Punch as Haymaker roll 18 wait").play("next")["acting"] == "Birch"


@pytest.mark.parametrize(("change", "kept"), [("hidden yes", True), ("attack Bolt damage 2d6", False)])
def test_an_edit_loses_it_only_if_its_attack_changes(change, kept):
    fight = ring().given("attack Birch with Bolt as Haymaker roll 10", f"edit Ash {change}")
    assert (value(fight, "haymaker", "Ash") is not None) == kept


def test_a_target_who_makes_a_move_by_has_moved():
    fight = swinging().given("next", "attack Cedar with Punch as Move By velocity 10 roll 18")
    assert value(fight, "haymaker", "Ash") is None


def test_two_that_land_together_go_by_dex():
    fight = ring(birch={"dex": 30}).given("attack Ash with Punch as Haymaker roll 5", "next", SWING, "next")
    story = fight.play("next")["story"]
    assert story.index("Birch's Haymaker falls") < story.index("Ash's Haymaker")


def test_once_it_has_landed_a_late_abort_goes_in_just_before_that():
    fight = ring().given("attack Birch with Punch as Haymaker roll 13", "next", "next", "next")
    assert value(fight, "stun") < 200
    assert value(fight.given("late Birch: abort dodge"), "stun") == 200
