import pytest

from tests.hero.ring import odds, ring


@pytest.mark.parametrize(("name", "dice"), [("Punch", "2d6"), ("Bolt", "6d6"), ("Mind", "4d6")])
def test_all_but_mental_attacks_lose_two_damage_classes(name, dice):
    assert odds(ring().given("mark Ash underwater"), f"with {name}", "damage") == dice
