import pytest

from tests.hero.ring import has, odds, ring


@pytest.mark.parametrize(("count", "expected"), [(1, 4), (2, 3), (3, 2), (6, 2)])
def test_each_after_the_first_takes_one_off_down_to_half(count, expected):
    assert odds(ring(), f"attackers {count}", "dcv") == expected


def test_their_stun_is_added_up_for_stunning():
    fight = ring(birch={"con": 25, "dex": 5}).given("attack Birch attackers 2 roll 5 stun 20 body 8", "next")
    assert not has(fight, "stunned")
    assert has(fight.given("attack Birch attackers 2 roll 5 stun 6 body 2"), "stunned")
