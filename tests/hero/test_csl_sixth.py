import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.cast import level
from tests.hero.ring import odds, sixth


@pytest.mark.parametrize(
    "purchase",
    [
        level(2, ["Bolt"]),
        level(3, ["Bolt", "Rifle"]),
        level(5, ["Bolt", "Knife"]),
        level(8, "ranged"),
        level(10),
        level(12),
    ],
)
def test_each_price_raises_ocv_with_what_it_covers(purchase):
    assert odds(sixth(levels=[purchase]).given("levels ocv 2"), "with Bolt", "ocv") == 9


@pytest.mark.parametrize("purchase", [level(1, ["Mind"]), level(3, ["Mind"]), level(6, "mental"), level(12)])
def test_mental_and_overall_levels_raise_omcv(purchase):
    assert odds(sixth(levels=[purchase]).given("levels omcv 2"), "with Mind", "ocv") == 5


@pytest.mark.parametrize(
    ("purchase", "rule"),
    [
        (level(5, "hth"), "CSL-SIXTH"),
        (level(8), "CSL-SIXTH"),
        (level(5, "dcv"), "CSL-SIXTH"),
        (level(1, ["Bolt"]), "CSL-SIXTH"),
        (level(2, ["Multiple Attack"]), "CSL-SIXTH"),
        (level(2, ["Sweep"]), "CSL-SIXTH"),
        (level(3, ["Bolt", "Rapid Fire"]), "CSL-SIXTH"),
        (level(2, ["Mind"]), "CSL-MENTAL"),
        (level(4, ["Bolt"]), "CSL-COST"),
    ],
)
def test_a_purchase_too_wide_for_its_price_is_refused(purchase, rule):
    with pytest.raises(Refusal) as refusal:
        sixth(levels=[purchase])
    assert refusal.value.rule == rule


def test_all_combat_levels_leave_out_the_mental():
    assert sixth(levels=[level(10)]).refused("levels dmcv 1") == "CSL-MENTAL"


def test_levels_add_damage_in_any_campaign():
    assert odds(sixth(levels=[level(10)]).given("levels damage 2"), "", "damage") == "9d6"


def test_a_three_point_level_may_have_a_limitation():
    assert odds(sixth(levels=[level(3, ["Bolt"], limitation="Focus")]).given("levels ocv 2"), "", "ocv") == 9
