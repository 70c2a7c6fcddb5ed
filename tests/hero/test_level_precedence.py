"""Which rule is named when an assignment has more than one fault."""

import pytest

from tests.hero.cast import SLAG, hero, level, wren

OVERALL, FOIL = level(10, name="Overall"), level(2, ["Foil"], name="Foil")
GUARD, HILT = level(5, "dcv", name="Guard"), level(5, "hth", name="Hilt", limitation="Focus")
AIM = level(5, "ranged", name="Aim")

# Each breaks one rule, in the order of precedence.
FAULTS = [
    ("CSL-OVERALL", "Overall ocv 1"),
    ("CSL-COUNT", "Skill ocv 3"),
    ("CSL-MENTAL", "Aim oecv 1"),
    ("CSL-2PT", "Foil dcv 1"),
    ("CSL-5PT", "Guard ocv 1"),
    ("CSL-LIMITED", "Hilt dcv 1"),
    ("CSL-HEROIC", "Ace damage 2"),
]
EVERY_FAULT = "levels " + ", ".join(split for _, split in reversed(FAULTS))


def standoff():
    purchases = (OVERALL, level(8), AIM, FOIL, GUARD, HILT, level(8, name="Ace"))
    return hero(wren(*purchases), SLAG).given("Wren: skill Acrobatics 11 overall 2")


def in_her_phase():
    return standoff().given("start", "skill Acrobatics 11 overall 2")


def test_persistent_comes_first():
    assert standoff().refused(f"Wren: {EVERY_FAULT}") == "CSL-PERSISTENT"


def test_when_comes_before_once():
    assert in_her_phase().given("levels Ace dcv 1", "dodge").refused(EVERY_FAULT) == "CSL-WHEN"


def test_once_comes_before_what_is_asked_for():
    assert in_her_phase().given("levels Ace dcv 1").refused(EVERY_FAULT) == "CSL-ONCE"


@pytest.mark.parametrize("first", range(len(FAULTS)), ids=[rule for rule, _ in FAULTS])
def test_the_rest_keep_their_order_however_the_purchases_are_listed(first):
    splits = [split for _, split in FAULTS[first:]]
    for listed in (splits, splits[::-1]):
        assert in_her_phase().refused(f"levels {', '.join(listed)}") == FAULTS[first][0]


def test_one_permission_records_every_rule_that_it_lifts():
    lifted = in_her_phase().rules_behind('levels Foil dcv 1, Guard ocv 1, Ace damage 2 allow "a strange day"')
    assert {"CSL-2PT", "CSL-5PT", "CSL-HEROIC"} <= set(lifted)
