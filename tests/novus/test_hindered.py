import pytest

from tests.novus.cast import SPELLS, duel, odds, wren


@pytest.mark.parametrize(("condition", "ab"), [("dazed", 6), ("strained", 9)])
def test_it_lowers_ab_and_leaves_def(condition, ab):
    fight = duel().given(f"mark Wren {condition}")
    assert (odds(fight, "Troll")["ab"], fight.show("Wren")["def"]) == (ab, 18)


def test_it_lowers_casting():
    assert odds(duel(wren(casting=9, spells=SPELLS)).given("mark Wren dazed"), "cast Arcane at Troll")["ab"] == 5
