import pytest

from tests.hero.ring import has, power, ring, value

STONE = power("6d6", power="transform", affects="Statue")


def after(*totals, rules="hero5", **keys):
    fight = ring(STONE | keys, rules=rules, birch={"body": 12, "power_defense": 5})
    return fight.given(*(f'attack Birch roll 3 total {total} allow "at once"' for total in totals))


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize(("totals", "works"), [([28], False), ([29], True), ([17, 16], False), ([17, 17], True)])
def test_the_totals_less_power_defense_must_reach_twice_his_body(rules, totals, works):  # X-TRANSFORM-1
    fight = after(*totals, rules=rules)
    assert (has(fight, "transformed"), value(fight, "body")) == (works, 12)


def test_all_or_nothing_does_not_add_up():
    assert not has(after(17, 17, limitations=["all or nothing"]), "transformed")


def test_it_begins_again_once_he_has_been_transformed():
    fight = after(29).given("unmark Birch transformed", 'attack Birch roll 3 total 17 allow "at once"')
    assert not has(fight, "transformed")
