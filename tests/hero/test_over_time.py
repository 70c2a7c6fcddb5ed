from itertools import pairwise

import pytest

from tests.hero.ring import has, power, sixth, value


def poisoned(damage, dice, every="segment", birch=None, **keys):
    poison = power(damage, doses=3, every=every, **keys)
    return sixth(poison, birch=birch, spd=12).given(f"attack Birch roll 3 {dice}")


def losses(fight, vital, count=3):
    """What Birch has lost by each of Ash's next Phases."""
    values = [value(fight, vital), *(value(fight.until("Ash"), vital) for _ in range(count))]
    return [before - after for before, after in pairwise(values)]


def test_the_hit_does_nothing_and_a_dose_comes_in_each_of_the_next_three_segments():
    fight = poisoned("2d6", "", birch={"pd": 2}, limitations=["standard effect"])
    assert (value(fight, "stun"), has(fight, "afflicted")) == (200, True)
    assert (losses(fight, "stun", 4), has(fight, "afflicted")) == ([4, 4, 4, 0], False)


def test_a_defence_that_counts_once_is_a_stock():
    fight = poisoned("1d6K", "dice 1 dice 3 dice 2", birch={"pd": 2, "rpd": 2}, advantages=["one defense"])
    assert losses(fight, "body") == [0, 2, 2]


@pytest.mark.parametrize(
    ("advantages", "totals", "lost"), [([], (5, 5, 5), [2, 2, 2]), (["one defense"], (2, 5, 4), [0, 4, 4])]
)
def test_a_drain_meets_power_defense_likewise(advantages, totals, lost):
    dice = " ".join(f"total {each}" for each in totals)
    fight = poisoned("1d6", dice, birch={"power_defense": 3}, power="drain", affects="str", advantages=advantages)
    assert losses(fight, "str") == lost


def test_the_doses_come_when_the_attacker_has_gone_and_in_segments_where_nobody_acts():
    fight = poisoned("2d6", "", every="5 segments", limitations=["standard effect"]).given("leave Ash")
    assert value(fight.until("Birch", turn=3, segment=4), "stun") == 182


def test_lockout_bars_a_second_use_on_him():
    fight = poisoned("1d6", "", every="turn", limitations=["lockout"]).until("Ash")
    assert fight.refused("attack Birch") == "OVER-TIME"
    fight.play("attack Cedar")


@pytest.mark.parametrize("cure", ["unmark Birch afflicted", "rest Birch"])
def test_a_cure_ends_the_doses(cure):
    assert losses(poisoned("2d6", "").given(cure), "stun") == [0, 0, 0]
