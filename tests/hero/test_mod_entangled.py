import pytest

from tests.hero.cast import level
from tests.hero.ring import dcv, odds, ring, sixth


def test_dcv_is_zero_whatever_else_helps_and_ocv_is_half():
    fight = ring(levels=[level(8)]).given("levels dcv 2", "mark Ash entangled")
    assert (dcv(fight), odds(fight, "", "ocv")) == (0, 4)


@pytest.mark.parametrize("command", ["move", "dive", 'attack Birch as "Move By"'])
def test_he_cannot_move(command):
    assert ring().given("mark Ash entangled").refused(command) == "MOD-ENTANGLED"


def test_the_entangled_cannot_strafe():
    fight = sixth().given("mark Ash entangled")
    assert fight.refused("attack Birch with Bolt as Strafe velocity 12") == "MOD-ENTANGLED"
