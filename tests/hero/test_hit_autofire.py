import pytest

from tests.hero.ring import odds, power, ring, value

GUN = power("2d6", autofire=3, end=1)


@pytest.mark.parametrize(("roll", "hits"), [(14, 1), (13, 1), (12, 2), (10, 3), (4, 3)])
def test_one_more_hit_for_each_two_up_to_the_shots_fired(roll, hits):
    fight = ring(GUN, birch={"pd": 1}).given(f"attack Birch roll {roll}" + " dice 3 3" * 3)
    assert (value(fight, "stun"), value(fight, "end", "Ash")) == (200 - 5 * hits, 97)


def test_at_several_targets_each_hex_is_a_penalty_and_a_shot():
    assert odds(ring(GUN), "", "ocv", "end", target="Birch, Cedar") == (5, 2)
    assert odds(ring(GUN), "hexes 3", "ocv", "end", target="Birch, Cedar") == (4, 3)


def test_a_miss_does_not_spoil_the_other_rolls():
    assert value(ring(GUN).given("attack Cedar, Birch rolls 18 5 dice 3 3"), "stun") == 194


def test_he_may_fire_fewer_shots_but_not_more():
    assert odds(ring(GUN), "shots 1", "end") == 1
    assert ring(GUN).refused("attack Birch shots 4") == "HIT-AUTOFIRE"


def test_later_hits_are_not_doubled_by_the_knockout_of_the_first():
    assert value(ring(GUN, birch={"stun": 5}).given("attack Birch roll 12 dice 3 3 dice 3 3"), "stun") == -7
