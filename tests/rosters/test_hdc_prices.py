import pytest

from phasekeeper.domain.hero.advantages import active_points
from phasekeeper.domain.hero.health.endurance import power_end
from tests.rosters.samples import FIFTH, SIXTH, adder, element, fight_with, imported, modifier, power

HALF_END = modifier("REDUCEDEND", 0.25, optionid="HALFEND")
DOSES = (
    adder("INCREMENTS", 0.5, optionid=3),
    adder("TIMEBETWEEN", 0.5, optionid="4SEGMENTS"),
    modifier("ONEDEFENSE", 1),
)


def blast(dice, *modifiers, **attributes):
    return power("ENERGYBLAST", dice, *modifiers, **attributes)


@pytest.mark.parametrize(
    ("template", "bought", "damage", "end"),
    [
        (FIFTH, blast(9), "9d6", 4),
        (FIFTH, power("RKA", 1, adder("PLUSONEHALFDIE", 10)), "1½d6K", 2),
        (FIFTH, power("RKA", 3, element("ADDER", xmlid="PLUSONEHALFDIE")), "3½d6K", 5),
        (FIFTH, power("HKA", 1, adder("MINUSONEPIP", 10)), "2d6-1K", 2),
        (FIFTH, power("RKA", 0, adder("PLUSONEPIP", 5)), "1 pip K", 1),
        (FIFTH, power("EGOATTACK", 4), "4d6", 4),
        (FIFTH, power("FLASH", 10, optionid="HEARINGGROUP"), "10d6", 3),
        (FIFTH, power("RKA", 3, modifier("ARMORPIERCING", levels=1)), "3d6K", 7),
        (SIXTH, power("RKA", 3, modifier("ARMORPIERCING", levels=1)), "3d6K", 6),
        (SIXTH, blast(8, modifier("AOE", optionid="RADIUS", levels=16)), "8d6", 7),
        (SIXTH, blast(8, modifier("AOE", 0, adder("MOBILE", 0.25, levels=1), optionid="RADIUS", levels=4)), "8d6", 7),
        (FIFTH, blast(8, modifier("EXPLOSION", 0.5, optionid="CONE", levels=2)), "8d6", 6),
        (FIFTH, blast(8, modifier("EXPLOSION", 0.5, optionid="LINE", levels=3)), "8d6", 6),
        (FIFTH, blast(8, modifier("EXPLOSION", 0.5, optionid="NORMAL", levels=3)), "8d6", 8),
        (SIXTH, power("MINDCONTROL", 8, modifier("CUMULATIVE", 0.5, levels=4)), "8d6", 10),
        (SIXTH, blast(12, modifier("INCREASEDMAXRANGE", levels=2)), "12d6", 9),
        (SIXTH, blast(12, modifier("DIFFICULTTODISPEL", levels=2)), "12d6", 9),
        (SIXTH, blast(8, modifier("MEGASCALE", 1, levels=2)), "8d6", 10),
        (SIXTH, power("DRAIN", 4, modifier("EXPANDEDEFFECT", -0.5, levels=2), input="STR, DEX"), "4d6", 6),
        (SIXTH, power("RKA", 1, modifier("DAMAGEOVERTIME", 1, *DOSES)), "1d6K", 5),
        (SIXTH, blast(8, modifier("REQUIRESASKILLROLL", 0.25, optionid=14)), "8d6", 4),
        (FIFTH, blast(8, modifier("INVISIBLE", 1)), "8d6", 8),
        (FIFTH, blast(8, modifier("MODIFIER", 0.5)), "8d6", 6),
        (FIFTH, blast(8, adder("GENERIC_OBJECT", -40)), "8d6", 4),
        (FIFTH, blast(8, HALF_END), "8d6", 2),
        (FIFTH, blast(8, modifier("INCREASEDEND", -1, optionid="3X")), "8d6", 12),
        (FIFTH, blast(8, modifier("CHARGES", -1, optionid="TWELVE", option_alias=10)), "8d6", 0),
    ],
)
def test_dice_and_end_are_worked_out(tmp_path, template, bought, damage, end):
    sheet = imported(tmp_path, template, powers=[bought])
    assert (str(sheet.attacks[0].damage), power_end(sheet.attacks[0], sheet.edition)) == (damage, end)


@pytest.mark.parametrize(
    ("bought", "points"),
    [
        (blast(8, HALF_END), 50),
        (blast(8, HALF_END, modifier("AUTOFIRE", 0.5, optionid="FIVE")), 80),
        (blast(8, modifier("CHARGES", 1.5, option_alias="1,000")), 80),
    ],
)
def test_active_points_hold_the_advantages_that_cost_no_end(tmp_path, bought, points):
    assert active_points(imported(tmp_path, powers=[bought]).attacks[0], 5) == points


@pytest.mark.parametrize("template", [FIFTH, SIXTH])
@pytest.mark.parametrize(
    ("advantage", "damage"),
    [
        (modifier("AFFECTSDESOLID", 0.5), "4d6K"),
        (modifier("RANGED", 0.25, optionid="RANGEBASEDONSTR"), "4d6K"),
        (modifier("RANGEBASEDONSTR", 0.25), "4d6K"),
        (modifier("PERSISTENT", 0.5), "4d6K"),
        (modifier("PENETRATING", levels=1), "3d6+1K"),
        (modifier("STICKY", 0.5), "3d6+1K"),
    ],
)
def test_only_advantages_that_bear_on_damage_thin_what_str_adds(tmp_path, template, advantage, damage):
    fight = fight_with(tmp_path, template, bought={"str": 20}, powers=[power("HKA", 2, advantage, name="Claws")])
    assert fight.play("odds Post with Claws")["damage"] == damage


def test_an_advantage_whose_value_the_file_leaves_out_is_not_priced_in_silence(tmp_path):
    sheet = imported(tmp_path, powers=[blast(8, element("MODIFIER", xmlid="INDIRECT", alias="Indirect"))])
    assert sheet.attacks[0].note == "the file gives no value for Indirect"
