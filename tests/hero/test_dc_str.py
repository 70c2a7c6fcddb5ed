import pytest

from tests.hero.cast import attack, duel


def dice(strength, weapon="Punch", **keys):
    return duel(str=strength, **keys).play(f"odds Slag with {weapon}")["damage"]


@pytest.mark.parametrize(
    ("strength", "expected"), [(3, "½d6"), (10, "2d6"), (12, "2d6"), (13, "2½d6"), (14, "2½d6"), (60, "12d6")]
)
def test_a_punch_does_a_die_for_each_five_and_a_half_die_for_three_or_four_over(strength, expected):
    assert dice(strength) == expected


@pytest.mark.parametrize(("strength", "expected"), [(14, "2½d6K"), (15, "3d6K")])
def test_each_full_five_adds_a_class_to_a_killing_attack(strength, expected):
    assert dice(strength, "Claw", attacks=[attack("Claw", "hth", "2d6K")]) == expected


@pytest.mark.parametrize(("weapon", "expected"), [("Gale", "8d6"), ("Bow", "2d6K"), ("Dread", "4d6")])
def test_it_adds_nothing_at_range(weapon, expected):
    assert dice(60, weapon) == expected


def test_someone_with_no_str_punches_for_nothing():
    assert duel(str=0).play("attack Slag with Punch roll 9")["taken"] == {"stun": 0, "body": 0}
