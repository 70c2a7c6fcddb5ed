import pytest

from tests.hero.cast import SLAG, duel, hero, wren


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
