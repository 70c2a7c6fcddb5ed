import pytest

from tests.novus.cast import clash


@pytest.mark.parametrize(
    ("action", "ap"),
    [
        ("draw Dagger", 1),
        ("stand", 2),
        ("cast", 4),
        ('load "Long Bow"', 3),
        ('load "Heavy Crossbow"', 10),
        ("look", 1),
        ("concentrate", 3),
        ("use", 4),
        ('act 2 "bars the door"', 2),
        ("nothing", 0),
    ],
)
def test_each_action_has_its_price_and_needs_no_roll(action, ap):
    fight = clash(action)
    assert fight.show("Wren")["committed"] + fight.show("Wren")["owed"] == ap
    assert fight.play("next")["acting"] == "Troll"
