import pytest

from tests.hero.ring import odds, ring, value


@pytest.mark.parametrize(("rules", "knockback", "end"), [("hero5", 4, 2), ("hero6", 8, 2)])
def test_each_level_gives_strength_defence_and_weight(rules, knockback, end):
    fight = ring(rules=rules, powers=[{"name": "Lead", "power": "density", "levels": 4}]).given("switch Lead")
    assert [value(fight, key, "Ash") for key in ("str", "pd", "ed", "rec", "end")] == [40, 9, 9, 0, 100 - end]
    assert odds(fight, "with Punch", "damage") == "8d6"
    assert {each["on"]: each["value"] for each in fight.show("Ash")["effects"]}["knockback_resistance"] == knockback
    assert value(fight.given("switch Lead off"), "str", "Ash") == 20
