import pytest

from tests.hero.ring import odds, ring


@pytest.mark.parametrize(("rules", "reach"), [("hero5", 11), ("hero6", 12)])
def test_hth_attacks_reach_further_with_no_range_penalty(rules, reach):
    fight = ring(rules=rules, powers=[{"name": "Rubber", "power": "stretching", "levels": 10}])
    assert fight.refused(f"attack Birch with Punch range {reach}") == "HIT-REACH"
    assert odds(fight.given("switch Rubber"), f"with Punch range {reach}", "ocv") == 7
    assert fight.refused(f"attack Birch with Punch range {reach + 1}") == "HIT-REACH"
    assert fight.play(f"attack Birch with Punch range {reach} roll 3")["hit"]
