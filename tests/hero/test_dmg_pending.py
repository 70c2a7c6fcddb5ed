import pytest

from tests.hero.cast import duel, vitals
from tests.hero.ring import ring


def waiting():
    return duel().given("attack Slag with Gale roll 9 wait")


def test_a_hit_that_waits_has_done_nothing_yet():
    assert vitals(waiting(), "Slag") == (50, 15, 50)


@pytest.mark.parametrize("damage", ["dice 4 4 4 4 4 4 3 3", "stun 30 body 8"])
def test_damage_settles_it_and_play_goes_on(damage):
    fight = waiting()
    assert fight.play(f"damage {damage}")["taken"] == {"stun": 18, "body": 0}
    assert fight.play("next")["acting"] == "Slag"


def test_damage_alone_has_the_dice_rolled():
    assert 8 <= waiting().play("damage")["rolled"]["stun"] <= 48


@pytest.mark.parametrize("command", ["next", "Slag: abort dodge"])
def test_play_does_not_go_on_until_then(command):
    assert waiting().refused(command) == "DMG-PENDING"


def test_wrong_dice_leave_it_waiting():
    fight = waiting()
    assert fight.refused("damage dice 1 2 3") == "INPUT"
    assert fight.refused("next") == "DMG-PENDING"


def test_a_miss_waits_for_nothing():
    fight = duel().given("attack Slag with Gale roll 18 wait")
    assert fight.refused("damage") == "DMG-PENDING"
    assert fight.play("next")["acting"] == "Slag"


def test_at_the_table_a_typed_roll_implies_the_wait():
    fight = duel()
    assert fight.session.send("attack Slag with Gale roll 9", at_table=True).ok
    assert fight.refused("next") == "DMG-PENDING"


def test_if_the_gm_allows_play_to_go_on_the_engine_rolls_it():
    fight = waiting()
    reply = fight.play('next allow "hurry"')
    assert (reply["acting"], 8 <= reply["rolled"]["stun"] <= 48) == ("Slag", True)
    assert "DMG-PENDING" in fight.play(f"why {reply['entry']}")["rules"]


def test_dice_that_follow_the_damage_cannot_come_before_it():
    assert "goes with the damage" in ring().refusal("attack Birch with Rifle roll 5 stundie 6 wait").message
