import pytest

from tests.hero.cast import SLAG, duel, hero, wren
from tests.hero.ring import ring, told


@pytest.mark.parametrize(
    ("number", "roll", "success"), [(11, 11, True), (11, 12, False), (1, 3, True), (25, 18, False)]
)
def test_it_succeeds_at_or_under_its_number_and_three_and_eighteen_are_certain(number, roll, success):
    assert duel().play(f"skill Stealth {number} roll {roll}")["success"] is success


def test_it_takes_no_time():
    assert duel().play("skill Stealth 11", "move full")["acting"] == "Wren"


def test_anyone_may_be_asked_for_one_at_any_time():
    fight = hero(SLAG, wren())
    assert fight.play("Slag: skill Perception 11 roll 1 2 3")["success"]
    assert fight.play("start", 'Slag: skill "Danger Sense" 11 roll 9')["success"]


def test_the_roll_comes_from_the_sheet_for_a_skill_a_characteristic_or_per():
    fight = ring(skills=[{"name": "Sleight Of Hand", "roll": 13}], ego=18, int=23)
    for name, need in (("sleight of hand", 13), ("EGO", 13), ("per", 14), ("Stealth 9", 9)):
        assert f"needed {need}:" in told(fight, f"skill {name} roll 9")
    assert "`skill NAME 11`" in fight.refusal("skill Juggling").message
