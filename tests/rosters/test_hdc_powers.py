import pytest

from tests.rosters.samples import FIFTH, SIXTH, adder, element, imported, modifier, noted, on_card, power

NO_END = modifier("REDUCEDEND", 0.5, optionid="ZERO")


def test_fifth_edition_figures_and_sixth_does_not(tmp_path):
    bought = {"str": 15, "dex": 9, "con": 5, "spd": 1, "stun": 2}
    fifth, sixth = (imported(tmp_path, template, bought=bought) for template in (FIFTH, SIXTH))
    assert [fifth[name] for name in ("str", "pd", "spd", "rec", "stun")] == [25, 5, 3, 8, 33]
    assert [sixth[name] for name in ("str", "pd", "spd", "rec", "stun")] == [25, 2, 3, 4, 22]


def test_a_characteristic_bought_as_a_power_counts_and_feeds_the_figured_ones_unless_barred(tmp_path):
    sheet = imported(tmp_path, powers=[element("STR", levels=10), element("CON", modifier("NOFIGURED"), levels=10)])
    assert [sheet[name] for name in ("str", "pd", "con", "ed")] == [20, 4, 20, 2]


@pytest.mark.parametrize(("value", "on"), [(-0.25, True), (-1, False)])
def test_a_limited_characteristic_is_a_switch_that_starts_on_if_the_limit_is_slight(tmp_path, value, on):
    limit = modifier("LIMITEDPOWER", value, comments="Not when cold")
    sheet = imported(tmp_path, powers=[element("DEX", limit, levels=10, name="Quick")])
    quick = sheet.power("Quick")
    assert (sheet["dex"], quick.changes, quick.on, quick.persistent) == (10, (("dex", 10), ("spd", 1)), on, True)
    assert "Not when cold" in quick.note


def test_str_takes_its_reduced_endurance_and_punches_with_its_advantages(tmp_path):
    strength = element("STR", NO_END, modifier("ARMORPIERCING", levels=1), levels=30, add_modifiers_to_base="Yes")
    sheet = imported(tmp_path, characteristics=[strength])
    assert (sheet.str_end, sheet.attack("Punch").advantages, sheet.attack("Punch").end) == (
        "zero",
        ("armor piercing",),
        0,
    )


def test_an_automaton_has_no_ego_and_if_it_takes_no_stun_less_pd(tmp_path):
    tin = power("AUTOMATON", optionid="NOSTUN2")
    sheet = imported(tmp_path, "builtIn.Automaton.hdt", bought={"str": 20, "pd": 3}, powers=[tin])
    assert (sheet["ego"], sheet["pd"], sheet.automaton) == (0, 5, "takes no stun")


def test_movement_adds_up_unless_it_is_not_always_his(tmp_path):
    sheet = imported(
        tmp_path,
        bought={"str": 10, "running": 2},
        powers=[
            element("RUNNING", NO_END, levels=10),
            power("FLIGHT", 15, name="Wings"),
            element("LEAPING", modifier("LIMITEDPOWER", -1), levels=6, name="Springs"),
        ],
    )
    assert [(each.name, each.mode, each.distance, each.end) for each in sheet.movement] == [
        ("Running", "running", 18, 2),
        ("Swimming", "swimming", 2, None),
        ("Leaping", "leaping", 4, None),
        ("Wings", "flight", 15, None),
        ("Springs", "leaping", 10, None),
    ]


def test_skills_come_with_their_rolls(tmp_path):
    sheet = imported(
        tmp_path,
        bought={"dex": 8, "int": 3},
        skills=[
            element("SKILL", xmlid="TEAMWORK", alias="Pack Tactics", characteristic="DEX", levels=1),
            element("SKILL", xmlid="STEALTH", alias="Stealth", characteristic="DEX", familiarity="Yes"),
            element("SKILL", xmlid="LANGUAGES", input="Dutch"),
        ],
        powers=[power("ENHANCEDPERCEPTION", 2, optionid="ALL")],
    )
    assert {each.name: each.roll for each in sheet.skills} == {"Teamwork": 14, "Stealth": 8, "PER": 14}


def test_only_targeting_senses_are_played(tmp_path):
    sheet = imported(tmp_path, powers=[power("ACTIVESONAR"), power("COMBAT_SENSE"), power("DETECT")])
    assert (sheet.senses, sheet.unplayed) == (("hearing",), ("Combat_Sense",))


@pytest.mark.parametrize(
    ("template", "bought"),
    [
        (FIFTH, power("HEALING", 2, NO_END, modifier("SELFONLY"), modifier("REGENEXTRATIME", optionid="1MINUTE"))),
        (SIXTH, power("REGENERATION", 2, optionid="1MINUTE")),
    ],
)
def test_regeneration_is_on_and_is_no_attack(tmp_path, template, bought):
    sheet = imported(tmp_path, template, powers=[bought])
    (found,) = sheet.powers
    assert (found.power, found.levels, found.every, found.on, sheet.attacks) == ("regeneration", 2, 60, True, ())


def test_desolidification_comes_with_its_price_its_weakness_and_its_special_effect(tmp_path):
    half = modifier("REDUCEDEND", 0.25, optionid="HALFEND")
    mist = power("DESOLIDIFICATION", 0, half, name="Mist", basecost=40, input="Wind, cold", sfx="Vapour")
    sheet = imported(tmp_path, powers=[mist])
    (found,) = sheet.powers
    assert (found.power, found.end, found.against, found.tags) == ("desolidification", 2, ("Wind", "cold"), ("Vapour",))
    assert noted(sheet, "Mist starts off")


def test_size_is_a_power_and_is_not_in_the_sheets_own_figures(tmp_path):
    huge = power("GROWTH", 0, NO_END, modifier("ALWAYSON", -0.5), optionid="HUGE", basecost=90)
    sheet = imported(tmp_path, SIXTH, powers=[huge])
    assert (sheet["str"], sheet.powers[0].levels, sheet.powers[0].on) == (10, 3, True)


def test_density_increase_loses_what_its_limitations_take(tmp_path):
    (dense,) = imported(tmp_path, powers=[power("DENSITYINCREASE", 3, modifier("NODEFINCREASE", optionid="PD"))]).powers
    assert dict(dense.changes) == {"str": 15, "ed": 3, "knockback_resistance": 3}


def test_absorption_has_its_kind_its_trait_and_its_ceiling(tmp_path):
    sponge = power("ABSORPTION", 3, adder("INCREASEDMAX", levels=6), optionid="PHYSICAL", input="to STR")
    (found,) = imported(tmp_path, powers=[sponge]).powers
    assert (found.against, found.affects, found.most, found.on) == (("physical",), "str", 24, True)


def test_a_power_whose_effect_is_the_gms_still_costs_its_end(tmp_path):
    sheet = imported(tmp_path, powers=[power("IMAGES", basecost=30, name="Mirage"), power("SUMMON", 100)])
    assert (sheet.power("Mirage").power, sheet.power("Mirage").end) == ("other", 3)
    assert on_card(sheet, "Summon")


def test_luck_adds_up_and_the_card_says_when_some_of_it_counts(tmp_path):
    at_sea = power("LUCK", 2, modifier("CONDITIONALPOWER", -0.5, comments="Only at sea"))
    unluck = element("DISAD", xmlid="UNLUCK", levels=1)
    sheet = imported(tmp_path, powers=[power("LUCK", 3), at_sea], disadvantages=[unluck])
    assert (sheet.luck, sheet.unluck) == (5, 1)
    assert on_card(sheet, "Only at sea")


def test_nightvision_is_on_unless_it_takes_a_roll(tmp_path):
    rolled = power("INFRAREDPERCEPTION", 0, modifier("ACTIVATIONROLL", -1, optionid="11"))
    sheet = imported(tmp_path, powers=[power("NIGHTVISION"), rolled])
    assert [(x.power, x.on, x.persistent, x.end) for x in sheet.powers] == [
        ("nightvision", True, True, 0),
        ("nightvision", False, True, 0),
    ]


@pytest.mark.parametrize(
    ("adders", "where"), [([], "in combat"), ([adder("SENSITIVITY", 5, optionid="OUT_OF_COMBAT")], "out of combat")]
)
def test_danger_sense_works_where_it_was_bought_to(tmp_path, adders, where):
    sheet = imported(tmp_path, powers=[power("DANGER_SENSE", 2, adder("SENSE", 2), *adders)])
    assert (sheet.danger_sense, sheet.skills[0].roll, sheet.unplayed) == (where, 13, ())


def test_a_succor_keeps_its_limits(tmp_path):
    limits = modifier("PERSISTENT", 0.5), modifier("ONLYTOSTARTING", -0.5), modifier("GESTURES", -0.25)
    [attack] = imported(tmp_path, powers=[power("SUCCOR", 2, *limits, input="STUN")]).attacks
    assert (attack.power, attack.advantages, attack.limitations) == ("succor", ("persistent",), ("only restores",))
    assert (attack.use.restrainable, attack.note) == (True, "Gestures")
