import pytest

from tests.hero.cast import duel, ocv
from tests.hero.ring import BOLT, odds, ring

BANDS = [(0, 4, 0), (5, 8, -2), (9, 16, -4), (17, 32, -6), (33, 64, -8), (65, 128, -10), (129, 256, -12)]


@pytest.mark.parametrize(("near", "far", "penalty"), BANDS)
def test_each_doubling_of_the_distance_costs_two_ocv(near, far, penalty):
    fight = duel()
    assert [ocv(fight, f"Gale range {distance}") for distance in (near, far)] == [7 + penalty] * 2


def test_a_mental_attack_has_no_range_penalty():
    assert ocv(duel(), "Dread range 100") == 4


@pytest.mark.parametrize(("roll", "hit"), [(10, True), (11, False)])
def test_the_attack_roll_uses_it(roll, hit):
    assert duel().play(f"attack Slag with Gale range 9 roll {roll}")["hit"] is hit


@pytest.mark.parametrize(
    ("keys", "ocv", "dice"),
    [
        ({"advantages": ["half range modifier"]}, 5, "8d6"),
        ({"advantages": ["line of sight"]}, 7, "8d6"),
        ({"limitations": ["reduced by range"]}, 3, "4d6"),
    ],
)
def test_what_changes_the_cost_of_two_doublings(keys, ocv, dice):
    assert odds(ring(BOLT | keys), "range 16", "ocv", "damage") == (ocv, dice)
