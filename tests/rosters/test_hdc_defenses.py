import pytest

from tests.rosters.samples import FIFTH, SIXTH, adder, element, imported, modifier, noted, on_card, power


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


@pytest.mark.parametrize(
    ("kind", "once", "end"),
    [
        ("ARMOR", modifier("COSTSEND", -0.25, optionid="ACTIVATE"), 6),
        ("FORCEFIELD", modifier("COSTSENDONLYTOACTIVATE", 0.25), 4),
    ],
)
def test_end_that_is_paid_only_to_switch_a_defence_on_is_paid_once(tmp_path, kind, once, end):
    (shell,) = imported(tmp_path, powers=[power(kind, 40, once, pdlevels=20, edlevels=20)]).defenses
    assert (shell.end, shell.use.end_to_start) == (end, True)


def test_the_parts_of_a_compound_defence_are_switched_and_paid_for_as_one(tmp_path):
    parts = (element(name, modifier("COSTSEND", -0.5), levels=16) for name in ("PD", "ED"))
    (field,) = imported(tmp_path, powers=[power("COMPOUNDPOWER", 0, *parts, name="Field")]).defenses
    assert (field.values, field.end) == ({"pd": 16, "ed": 16}, 3)


@pytest.mark.parametrize(
    ("limit", "only", "never", "on"),
    [
        (modifier("ONLYAGAINSTLIMITEDTYPE", -0.5, option_alias="Fire"), ("Fire",), (), True),
        (modifier("LIMITEDPOWER", -1, comments="Only works vs. heat/cold attacks"), ("heat", "cold"), (), True),
        (modifier("MODIFIER", -0.25, alias="Not against Silver"), (), ("Silver",), True),
        (modifier("LIMITEDPOWER", -0.25, comments="Not in a vacuum"), (), (), True),
        (modifier("LIMITEDPOWER", -1, comments="Only against those who wronged him"), (), (), False),
    ],
)
def test_a_limited_defence_goes_by_special_effects_or_else_has_a_note(tmp_path, limit, only, never, on):
    (ward,) = imported(tmp_path, powers=[element("ED", limit, levels=8)]).defenses
    assert (ward.only, ward.never, ward.on, bool(ward.note)) == (only, never, on, not (only or never))


def test_a_defence_in_a_slot_starts_off(tmp_path):
    belt = element("MULTIPOWER", id=1, name="Belt", basecost=30)
    sheet = imported(tmp_path, powers=[belt, power("ARMOR", 10, pdlevels=10, parentid=1)])
    assert (sheet.defense("Belt").on, sheet.defense("Belt").active_points) == (False, 15)
    assert noted(sheet, "starts off", "slot of Belt")


def test_flash_defense_guards_its_own_sense_group(tmp_path):
    (plugs,) = imported(tmp_path, powers=[power("FLASHDEFENSE", 5, optionid="HEARINGGROUP")]).defenses
    assert (plugs.values, plugs.only) == ({"flash_defense": 5}, ("hearing",))


@pytest.mark.parametrize(("template", "impenetrable"), [(FIFTH, None), (SIXTH, 1)])
def test_combat_luck_needs_him_conscious(tmp_path, template, impenetrable):
    (luck,) = imported(tmp_path, template, talents=[element("TALENT", xmlid="COMBAT_LUCK", levels=2)]).defenses
    assert (luck.values["rpd"], luck.values.get("impenetrable"), luck.conscious) == (6, impenetrable, True)


def test_hardened_damage_resistance_hardens_the_sheets_own_defence(tmp_path):
    resistance = power("DAMAGERESISTANCE", 20, modifier("HARDENED", 0.25), pdlevels=20)
    assert imported(tmp_path, bought={"pd": 18}, powers=[resistance])["hardened"] == 1


def test_ego_adds_once_to_the_mental_defense_that_always_works_whatever_is_listed_first(tmp_path):
    aura = power("FORCEFIELD", 1, mdlevels=1)
    chancy = power("MENTALDEFENSE", 5, modifier("ACTIVATIONROLL", -0.5, optionid="14"))
    sheet = imported(tmp_path, bought={"ego": 10}, powers=[aura, chancy, power("MENTALDEFENSE", 5)])
    assert [each.values["mental_defense"] for each in sheet.defenses] == [1, 5]
    assert sheet["mental_defense"] == 9


def test_a_remark_on_several_of_the_sheets_own_figures_is_on_the_card_once(tmp_path):
    odd = modifier("SIDEEFFECTS", -0.25, alias="Side Effects")
    sheet = imported(tmp_path, powers=[power("POWERDEFENSE", 5, odd, name="Pure"), element("REC", odd, levels=3)])
    assert sheet.unplayed == ("Side Effects, on: Pure; REC +3",)


def test_life_support_is_what_stops_an_nnd(tmp_path):
    gills = power("LIFESUPPORT", 0, adder("SELFCONTAINEDBREATHING"), adder("IMMUNITY", optionid="ALLPOISON"))
    assert imported(tmp_path, powers=[gills]).immune == ("Self-Contained Breathing", "Immunity to poison")


def test_life_support_that_costs_end_is_a_defence_to_switch(tmp_path):
    cloak = power("LIFESUPPORT", 0, adder("INTENSECOLD", 2), modifier("COSTSEND", -0.5), name="Cloak")
    defense = imported(tmp_path, powers=[cloak]).defense("Cloak")
    assert (defense.immune, defense.end, defense.on) == (("Intense Cold",), 1, False)


def test_a_vulnerability_and_a_susceptibility_are_read(tmp_path):
    twice = modifier("MULTIPLIER", 1, optionid="TWICEBODY")
    doses = (adder("DICE", optionid="2D6"), adder("DAMAGE", optionid="PHASE"))
    sheet = imported(
        tmp_path,
        disadvantages=[
            element("DISAD", twice, xmlid="VULNERABILITY", input="Fire and Heat Attacks"),
            element("DISAD", *doses, xmlid="SUSCEPTIBILITY", input="Holy water"),
        ],
    )
    (fire,), (water,) = sheet.vulnerabilities, sheet.susceptibilities
    assert (fire.double, fire.on, fire.tags) == (True, "body", ("Fire", "Heat"))
    assert (water.name, water.dice, water.every) == ("Holy water", 2, "phase")


def test_lack_of_weakness_for_one_kind_of_defence_says_so(tmp_path):
    sheet = imported(tmp_path, powers=[power("LACKOFWEAKNESS", 5, input="Resistant Defenses")])
    assert (sheet.lack_of_weakness, on_card(sheet, "Resistant Defenses only")) == (5, True)


def test_a_weakness_is_read_without_the_words_that_lead_up_to_it(tmp_path):
    ghost = power("DESOLIDIFICATION", name="Ghost", input="affected by sonic attacks and magic")
    fire = element("DISAD", xmlid="VULNERABILITY", input="from Fire/Heat attacks")
    sheet = imported(tmp_path, powers=[ghost], disadvantages=[fire])
    assert (sheet.power("Ghost").against, sheet.vulnerabilities[0].tags) == (("sonic", "magic"), ("Fire", "Heat"))


def test_a_defence_for_some_blows_has_a_name_so_that_each_blow_shows_its_note(tmp_path):
    limit = modifier("STUNONLY", -0.5, alias="STUN Only")
    tough = power("DAMAGEREDUCTION", 0, limit, optionid="LVL50NORMAL", input="Physical", name="Tough")
    assert imported(tmp_path, powers=[tough]).defense("Tough").note == "STUN Only"


def test_sectional_armour_says_what_counts_without_hit_locations(tmp_path):
    helm = power("ARMOR", 6, pdlevels=6, name="Helm", comments="Locations 3-5")
    assert noted(imported(tmp_path, powers=[helm]), "hit-locations", "chest")


@pytest.mark.parametrize(("more", "constant"), [([], True), ([modifier("PERSISTENT", 0.5)], False)])
def test_a_force_field_at_no_end_is_persistent_only_if_it_was_so_bought(tmp_path, more, constant):
    field = power("FORCEFIELD", 20, modifier("REDUCEDEND", 0.5, optionid="ZERO"), *more, pdlevels=10, edlevels=10)
    assert imported(tmp_path, powers=[field]).defenses[0].constant is constant
