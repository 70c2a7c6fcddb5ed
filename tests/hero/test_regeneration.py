import pytest

from tests.hero.ring import has, power, ring, value

REGROW = {"name": "Regrow", "power": "regeneration", "levels": 2}


def troll(*attacks, rules="hero6", **keys):
    return ring(*attacks, rules=rules, birch={"powers": [REGROW | keys]})


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
def test_it_comes_after_each_segment_12_for_no_end(rules):
    fight = troll(rules=rules).given("set Birch body 45")
    assert [value(fight.until("Ash", segment=3), "body") for _ in range(4)] == [47, 49, 50, 50]
    assert value(fight, "end") == 100


def test_it_goes_on_while_he_is_knocked_out_and_dying():
    fight = troll().given("set Birch stun -40", "set Birch body 0").until("Ash", turn=2)
    assert (value(fight, "body"), has(fight, "dying")) == (0 - 1 + 2, False)


def test_the_dead_do_not_regenerate():
    assert value(troll().given("set Birch body -50").until("Ash", turn=2), "body") == -50


def test_once_a_minute_is_after_every_fifth_turn():
    fight = troll(every="minute").given("set Birch body 40")
    assert [value(fight.until("Ash", turn=turn), "body") for turn in (5, 6)] == [40, 42]


def test_it_does_not_mend_the_wounds_against_which_it_fails():
    fight = troll(power("4d6", tags=["Fire"]), against=["fire"])
    fight.given("attack Birch roll 3 stun 14 body 4", "hurt Birch stun 3 body 3").until("Ash", turn=4)
    assert value(fight, "body") == 46
