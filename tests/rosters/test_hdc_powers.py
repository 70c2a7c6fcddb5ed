import pytest

from phasekeeper.domain.hero.health.endurance import power_end
from tests.rosters.samples import adder, character, element, imported, modifier, noted, power, saved, sheets

FIFTH, SIXTH = "builtIn.Superheroic.hdt", "builtIn.Superheroic6E.hdt"


def test_fifth_edition_figures_and_sixth_does_not(tmp_path):
    bought = {"str": 15, "dex": 9, "con": 5, "spd": 1, "stun": 2}
    fifth, sixth = (imported(tmp_path, template, bought=bought) for template in (FIFTH, SIXTH))
    assert [fifth[name] for name in ("str", "pd", "spd", "rec", "stun")] == [25, 5, 3, 8, 33]
    assert [sixth[name] for name in ("str", "pd", "spd", "rec", "stun")] == [25, 2, 3, 4, 22]


def test_a_characteristic_bought_as_a_power_counts_and_feeds_the_figured_ones_unless_barred(tmp_path):
    sheet = imported(tmp_path, powers=[element("STR", levels=10), element("CON", modifier("NOFIGURED"), levels=10)])
    assert [sheet[name] for name in ("str", "pd", "con", "ed")] == [20, 4, 20, 2]


def test_what_holds_only_sometimes_is_kept_apart_and_noted(tmp_path):
    only = modifier("LIMITEDPOWER", -1, comments="Only against fire")
    sheet = imported(
        tmp_path,
        powers=[
            element("MULTIPOWER", id=1, name="Belt"),
            element("STR", levels=30, parentid=1),
            element("ED", only, levels=8, name="Fireproof"),
        ],
    )
    assert (sheet["str"], sheet["ed"]) == (10, 2)
    assert (sheet.defense("Fireproof").values, sheet.defense("Fireproof").on) == ({"ed": 8}, False)
    assert noted(sheet, "+30 STR", "slot of Belt")
    assert noted(sheet, "Only against fire")


@pytest.mark.parametrize(
    ("template", "bought", "damage", "end"),
    [
        (FIFTH, power("ENERGYBLAST", 9), "9d6", 4),
        (FIFTH, power("RKA", 1, adder("PLUSONEHALFDIE", 10)), "1½d6K", 2),
        (FIFTH, power("HKA", 1, adder("MINUSONEPIP", 10)), "2d6-1K", 2),
        (FIFTH, power("RKA", 0, adder("PLUSONEPIP", 5)), "1 pip K", 1),
        (FIFTH, power("EGOATTACK", 4), "4d6", 4),
        (FIFTH, power("RKA", 3, modifier("ARMORPIERCING", levels=1)), "3d6K", 7),
        (SIXTH, power("RKA", 3, modifier("ARMORPIERCING", levels=1)), "3d6K", 6),
        (SIXTH, power("ENERGYBLAST", 8, modifier("AOE", optionid="RADIUS", levels=16)), "8d6", 7),
        (FIFTH, power("ENERGYBLAST", 8, modifier("INVISIBLE", 1)), "8d6", 8),
        (FIFTH, power("ENERGYBLAST", 8, modifier("REDUCEDEND", 0.25, optionid="HALFEND")), "8d6", 2),
        (FIFTH, power("ENERGYBLAST", 8, modifier("INCREASEDEND", -1, optionid="3X")), "8d6", 12),
        (FIFTH, power("ENERGYBLAST", 8, modifier("CHARGES", -1, optionid="TWELVE", option_alias=10)), "8d6", 0),
    ],
)
def test_dice_and_end_are_worked_out(tmp_path, template, bought, damage, end):
    sheet = imported(tmp_path, template, powers=[bought])
    assert (str(sheet.attacks[0].damage), power_end(sheet.attacks[0], sheet.edition)) == (damage, end)


def test_slots_inherit_their_frameworks_modifiers_although_ids_repeat(tmp_path):
    charges = modifier("CHARGES", -0.25, optionid="TWELVE", option_alias="10")
    sheet = imported(
        tmp_path,
        equipment=[
            element("LIST", id=7, alias="Tricks"),
            power("FLASH", 2, parentid=7, name="Glare"),
            element("MULTIPOWER", charges, id=7, name="Rifle"),
            power("RKA", 2, parentid=7, name="Slug"),
            power("RKA", 1, parentid=99, name="Slug"),
        ],
    )
    assert [(each.name, each.charges, each.pool, each.tags) for each in sheet.attacks] == [
        ("Glare", None, "", ("Tricks",)),
        ("Slug", 10, "Rifle", ("Rifle",)),
        ("Slug 2", None, "", ()),
    ]


def test_a_compound_weapon_lends_its_name_and_its_text_gives_the_str_minimum(tmp_path):
    blade = power("HKA", 1, modifier("STRMINIMUM", -0.5, optionid="9-13", option_alias="12"), modifier("GESTURES", -1))
    spare = power("HKA", 1, name="Spare", carried="No")
    sheet = imported(tmp_path, equipment=[power("COMPOUNDPOWER", 0, blade, name="Falchion"), spare])
    assert [(each.name, each.str_min) for each in sheet.attacks] == [("Falchion", 12)]
    assert noted(sheet, "Falchion, left to the GM: Gestures")
    assert noted(sheet, "Spare is not carried")


def test_sectional_armour_is_not_added_up(tmp_path):
    mail = power("ARMOR", 10, element("NOTES", "(Locations 7-14)"), name="Mail", pdlevels=5, edlevels=5)
    helm = power("ARMOR", 14, name="Helm", pdlevels=7, edlevels=7, comments="locations 3-5, 9")
    sheet = imported(tmp_path, equipment=[mail, helm])
    assert [(each.values["rpd"], each.locations) for each in sheet.defenses] == [
        (5, (7, 8, 9, 10, 11, 12, 13, 14)),
        (7, (3, 4, 5, 9)),
    ]


def test_each_kind_of_defence_finds_its_key(tmp_path):
    sheet = imported(
        tmp_path,
        bought={"pd": 4, "ego": 5},
        powers=[
            power("DAMAGERESISTANCE", pdlevels=20),
            power("MENTALDEFENSE", 5),
            power("DAMAGEREDUCTION", optionid="LVL50RESISTANT", input="Energy"),
            power("FORCEFIELD", 20, modifier("HARDENED", levels=1), name="Field", pdlevels=12, edlevels=8),
            power("AUTOMATON", optionid="CANNOTBESTUNNED"),
        ],
    )
    assert [sheet[key] for key in ("pd", "rpd", "mental_defense", "resistant_energy_reduction")] == [6, 6, 8, 50]
    assert sheet.defense("Field").values == {"pd": 12, "rpd": 12, "ed": 8, "red": 8, "hardened": 1}
    assert sheet.defense("Field").end == 2
    assert sheet.automaton == "cannot be stunned"


def maneuver(alias, effect, ocv="+0", dcv="+0", dc=0, **more):
    return element("MANEUVER", xmlid="MANEUVER", alias=alias, effect=effect, ocv=ocv, dcv=dcv, dc=dc, **more)


def test_maneuvers_are_read_from_their_figures(tmp_path):
    sheet = imported(
        tmp_path,
        martialarts=[
            maneuver("Killing Strike", "[KILLINGDC]", ocv="-2", dc=4),
            maneuver("Dodge", "Dodge, Abort", ocv="--", dcv="+5", display="Martial Dodge"),
            maneuver("Riposte", "[NORMALDC] Strike, Must Follow Block", ocv="+2", dc=2),
            maneuver("Wrench", "Disarm; [STRDC] to Disarm", dc=3),
            element("EXTRADC", levels=2),
        ],
    )
    riposte, wrench = sheet.maneuvers
    assert (sheet.martial, sheet.extra_dc) == (("Killing Strike", "Martial Dodge"), 2)
    assert (riposte.does, riposte.ocv, riposte.dc) == ("attack", 2, 2)
    assert (wrench.effect, wrench.strength) == ("disarm", 15)
    assert noted(sheet, "Riposte", "Must Follow Block")


def test_end_that_is_paid_only_to_switch_a_defence_on_is_not_charged_each_phase(tmp_path):
    sheet = imported(
        tmp_path, powers=[power("ARMOR", 20, modifier("COSTSEND", -0.25, optionid="ACTIVATE"), pdlevels=20)]
    )
    assert (sheet.defenses[0].end, noted(sheet, "3 END only as it is turned on")) == (0, True)


def test_hardened_damage_resistance_hardens_the_sheets_own_defence(tmp_path):
    resistance = power("DAMAGERESISTANCE", 20, modifier("HARDENED", 0.25), pdlevels=20)
    assert imported(tmp_path, bought={"pd": 18}, powers=[resistance])["hardened"] == 1


def test_ego_adds_to_mental_defense_once(tmp_path):
    chancy = power("MENTALDEFENSE", 5, modifier("ACTIVATIONROLL", -0.5, optionid="14"))
    sheet = imported(tmp_path, bought={"ego": 10}, powers=[chancy, power("MENTALDEFENSE", 5)])
    assert (sheet.defenses[0].values["mental_defense"], sheet["mental_defense"]) == (9, 5)


def test_an_adder_that_is_not_played_is_noted(tmp_path):
    web = power("ENTANGLE", 2, adder("ADDITIONALDEF", alias="Extra DEF", levels=4), name="Web")
    assert noted(imported(tmp_path, powers=[web]), "Web, left to the GM", "Extra DEF ×4")


def test_a_modifier_on_his_own_characteristic_is_noted(tmp_path):
    strength = element("STR", modifier("ARMORPIERCING", 0.5, alias="Armor Piercing"), levels=30)
    text = character().replace("<CHARACTERISTICS>", f"<CHARACTERISTICS>{strength}")
    assert noted(sheets(saved(tmp_path, "marlin.hdc", text))[0], "STR, left to the GM", "Armor Piercing")


def test_a_full_move_in_a_maneuver_is_noted(tmp_path):
    sheet = imported(tmp_path, martialarts=[maneuver("Passing Blow", "[NORMALDC] +v/5; FMove")])
    assert noted(sheet, "Passing Blow, left to the GM", "FMove")


def test_desolidification_comes_with_its_price_its_weakness_and_its_special_effect(tmp_path):
    mist = power(
        "DESOLIDIFICATION",
        0,
        modifier("REDUCEDEND", 0.25, optionid="HALFEND"),
        name="Mist",
        basecost=40,
        input="Wind, cold",
        sfx="Vapour",
    )
    [found] = imported(tmp_path, powers=[mist]).powers
    assert (found.power, found.end, found.against, found.tags) == ("desolidification", 2, ("Wind", "cold"), ("Vapour",))


@pytest.mark.parametrize(("option", "advantages"), [("ANY", ("affects desolid",)), ("ONE", ())])
def test_affects_desolid_thins_no_addition_and_is_played_if_it_is_for_any(tmp_path, option, advantages):
    claws = power("HKA", 2, modifier("AFFECTSDESOLID", 0.5, optionid=option))
    [found] = imported(tmp_path, powers=[claws]).attacks
    assert (found.advantages, found.advantage_quarters, power_end(found, 5)) == (advantages, None, 4)
