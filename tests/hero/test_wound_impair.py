import pytest

from tests.hero.ring import has, value
from tests.hero.wounds import effects, shot


def test_it_takes_more_than_half_his_body():  # X-WOUND-1
    assert [effects(shot("arms", 2 * body)) for body in (5, 6)] == [set(), {("Impaired arm", "ocv", -3)}]


def test_a_leg_costs_dcv_and_half_his_running():
    fight = shot("thighs", 6, movement=[{"name": "Running", "distance": 12}])
    assert effects(fight) == {("Impaired leg", "dcv", -2), ("Impaired leg", "running", -6)}


@pytest.mark.parametrize(("roll", "stun"), [(3, 192), (18, -10)])
def test_the_head_knocks_him_out_on_a_failed_con_roll(roll, stun):
    assert value(shot("head", 4, f"con {roll}"), "stun") == stun


@pytest.mark.parametrize(("roll", "stun"), [(3, 199), (18, 194)])
def test_the_torso_costs_his_free_recovery_on_a_failed_con_roll(roll, stun):
    assert value(shot("chest", 6, f"con {roll} impairing 2", rec=5).until("Ash"), "stun") == stun


def test_a_die_gives_how_long():
    fight = shot("arms", 12, "impairing 1")
    assert [bool(effects(fight.until("Ash", segment=segment))) for segment in (9, 12)] == [True, False]


@pytest.mark.parametrize(("roll", "falls"), [(3, False), (18, True)])
def test_with_knockdown_he_makes_a_dex_roll_or_falls(roll, falls):
    fight = shot("thighs", 6, f"knockback 18 dex {roll}", options=["impairing", "knockdown"])
    assert has(fight, "prone") is falls
