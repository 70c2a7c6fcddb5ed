import pytest

from tests.hero.ring import dcv, has, ring, told, value


def test_a_hit_holds_the_target():
    fight = ring().given("attack Birch as Grab roll 5")
    assert (value(fight, "grabbed_by"), has(fight, "grabbing", "Ash"), value(fight, "stun")) == ("Ash", True, 200)


def test_a_miss_leaves_him_at_minus_two_dcv():
    assert dcv(ring().given("attack Birch as Grab roll 18")) == 5


def test_grab_by_adds_velocity_to_the_hold():
    assert "STR 22" in told(ring(), 'attack Birch as "Grab By" velocity 10 roll 5')


@pytest.mark.parametrize("command", ["release grab", "mark Ash stunned", "unmark Birch grabbed", "leave Ash"])
def test_the_hold_ends(command):
    assert not has(ring().given("attack Birch as Grab roll 5", command), "grabbed")
