import pytest

from tests.hero.cast import conditions, duel

DREAD = "attack Slag with Dread roll 9 dice 6 6 5 3"


def test_it_does_only_stun_and_pd_and_ed_are_no_help():
    assert duel().play(DREAD)["taken"] == {"stun": 20, "body": 0}


@pytest.mark.parametrize(("defence", "stun"), [(8, 12), (25, 0)])
def test_mental_defense_comes_off(defence, stun):
    assert duel(slag=f"mental_defense = {defence}").play(DREAD)["taken"] == {"stun": stun, "body": 0}


def test_it_can_stun():
    assert conditions(duel().given("set Slag con 19", DREAD), "Slag") == {"stunned"}
