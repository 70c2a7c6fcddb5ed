import pytest

from tests.hero.ring import BOLT, MIND, card, ring, sixth, told

PIERCING = BOLT | {"advantages": ["penetrating"]}


@pytest.mark.parametrize(
    ("rules", "blast", "most"),
    [("hero5", BOLT, 200), ("hero6", BOLT, 400), ("hero5", PIERCING, 300), ("hero6", PIERCING, 400)],
)
def test_how_far_8d6_reaches(rules, blast, most):
    fight = ring(blast, rules=rules)
    assert f"Ranged {most}" in card(fight)
    assert fight.refused(f"attack Birch range {most + 1}") == "RANGE-MAX"
    fight.play(f"attack Birch range {most}")


def test_the_sheet_may_say_and_a_mental_power_has_no_limit():
    fight = ring(BOLT | {"max_range": 10}, MIND)
    assert fight.refused("attack Birch range 11") == "RANGE-MAX"
    fight.play("attack Birch with Mind range 9000")


def test_12_m_off_and_16_m_up_is_20_m_at_4_less_ocv():
    assert "-4 range 20 m" in told(sixth(), "odds Birch range 12 height 16").replace("- 4", "-4").replace("−", "-")
