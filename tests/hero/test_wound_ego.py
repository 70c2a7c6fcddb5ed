import pytest

from tests.hero.ring import has
from tests.hero.wounds import shot


@pytest.mark.parametrize(("body", "need"), [(5, 9), (6, 8)])
def test_it_is_an_ego_roll_at_1_less_for_each_2_body(body, need):  # X-WOUND-1
    fights = [shot("arms", 2 * body, f"wounding {roll}", options=["wounding"]) for roll in (need, need + 1)]
    assert [has(fight, "wounded") for fight in fights] == [False, True]


def test_a_failure_bars_attacks_in_his_next_phase_only():
    fight = shot("chest", 4, "wounding 18", options=["wounding"]).given("next")
    assert fight.refused("attack Ash") == "WOUND-EGO"
    assert fight.given("dodge").until("Birch").play("attack Ash roll 3")["hit"]


def test_it_is_an_option():
    assert not has(shot("chest", 4, "wounding 18", options=[]), "wounded")
