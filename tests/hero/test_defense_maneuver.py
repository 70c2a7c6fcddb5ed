import pytest

from tests.hero.ring import odds, ring, value


def against(fight, words):
    return odds(fight, words, "dcv", who="Birch", target="Ash")


@pytest.mark.parametrize(("rank", "expected"), [(1, (7, 5)), (2, (7, 7))])
def test_one_guards_his_back_and_two_his_flanks(rank, expected):
    fight = ring(defense_maneuver=rank)
    assert against(fight, "behind") == 4
    fight.play("guard")
    assert (against(fight, "behind"), against(fight, "attackers 3")) == expected
    assert (value(fight, "half_phases", "Ash"), against(fight.until("Ash"), "behind")) == (1, 4)


@pytest.mark.parametrize(("rank", "expected"), [(2, 3), (3, 4)])
def test_three_works_blind(rank, expected):
    assert against(ring(defense_maneuver=rank).given("guard", "mark Ash blinded"), "attackers 3") == expected


def test_four_is_always_on():
    assert against(ring(defense_maneuver=4), "behind attackers 3") == 7


def test_it_must_be_bought():
    assert ring().refused("guard") == "DEFENSE-MANEUVER"
