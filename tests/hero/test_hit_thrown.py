from tests.hero.cast import attack
from tests.hero.ring import odds, sixth, told

AXE = attack("Axe", "hth", "1d6K", advantages=["thrown"])


def test_beyond_his_reach_it_takes_the_range_penalty_and_keeps_his_str():
    assert odds(sixth(AXE, str=15), "range 12", "ocv", "damage") == (5, "2d6K")


def test_thrown_it_cannot_be_blocked():
    fight = sixth(AXE).given("Birch: abort block")
    assert "Blocked" in told(fight, "odds Birch")
    assert "Blocked" not in told(fight, "odds Birch range 12")
