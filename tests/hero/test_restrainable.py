import pytest

from tests.hero.ring import BOLT, power, ring, value

WARD = {"name": "Ward", "pd": 5, "on": False, "restrainable": True}


@pytest.mark.parametrize("condition", ["grabbed", "entangled"])
@pytest.mark.parametrize("line", ["attack Birch", "switch Ward"])
def test_it_cannot_be_used_while_he_is_held(condition, line):
    fight = ring(power("8d6", restrainable=True), defenses=[WARD]).given(f"mark Ash {condition}")
    assert fight.refused(line) == "RESTRAINABLE"
    assert fight.given(f"unmark Ash {condition}").play(line)["entry"]


def test_his_other_attacks_can():
    fight = ring(power("8d6", restrainable=True), BOLT).given("mark Ash grabbed")
    assert value(fight.given("attack Birch with Bolt roll 3 stun 20 body 8"), "stun") == 180
