import pytest

from phasekeeper.domain.hero.health.endurance import power_end
from tests.rosters.samples import FIFTH, SIXTH, adder, element, imported, modifier, noted, on_card, power

SKILLS = [
    element("SKILL", xmlid="POWERSKILL", name="Hedge Magic", characteristic="INT", levels=2),
    element("SKILL", xmlid="KNOWLEDGE_SKILL", alias="KS", input="Tides", characteristic="GENERAL"),
]


def slot(*modifiers, **attributes):
    return power("ENERGYBLAST", 12, *modifiers, **{"parentid": 7, "name": "Beam"} | attributes)


def test_slots_inherit_their_frameworks_modifiers_although_ids_repeat(tmp_path):
    charges = modifier("CHARGES", -0.25, optionid="TWELVE", option_alias="10")
    sheet = imported(
        tmp_path,
        equipment=[
            element("LIST", id=7, alias="Tricks"),
            power("FLASH", 2, parentid=7, name="Glare"),
            element("MULTIPOWER", charges, id=7, name="Rifle", basecost=30),
            power("RKA", 2, parentid=7, name="Slug"),
            power("RKA", 1, parentid=99, name="Slug"),
        ],
    )
    assert [(each.name, each.charges, each.pool, each.tags, each.use.framework) for each in sheet.attacks] == [
        ("Glare", None, "", ("Tricks",), ""),
        ("Slug", 10, "Rifle", ("Rifle",), "Rifle"),
        ("Slug 2", None, "", (), ""),
    ]


def test_a_private_modifier_stays_on_its_framework(tmp_path):
    dear = modifier("INCREASEDEND", -1, optionid="3X", private="Yes")
    chancy = modifier("REQUIRESASKILLROLL", optionid="11", private="Yes")
    sheet = imported(tmp_path, SIXTH, powers=[element("MULTIPOWER", dear, chancy, id=7, basecost=60), slot()])
    assert (power_end(sheet.attack("Beam"), 6), sheet.attack("Beam").activation) == (6, None)
    assert sheet.frameworks[0].note == "Increasedend; Requiresaskillroll"


def test_an_advantage_on_the_reserve_costs_end_and_takes_none_of_the_reserve(tmp_path):
    reserve = element("MULTIPOWER", modifier("ARMORPIERCING", levels=1), id=7, basecost=60)
    beam = imported(tmp_path, powers=[reserve, slot(ultra_slot="No")]).attack("Beam")
    assert (power_end(beam, 5), beam.use.slot_points, beam.use.variable) == (9, 60, True)


def test_a_power_takes_its_real_points_of_a_pool(tmp_path):
    pool = element("VPP", modifier("COSMIC", 2), modifier("FOCUS", -1), id=7, levels=40)
    sheet = imported(tmp_path, powers=[pool, slot()])
    assert (sheet.frameworks[0].kind, sheet.frameworks[0].points) == ("pool", 40)
    assert (power_end(sheet.attack("Beam"), 5), sheet.attack("Beam").use.slot_points) == (6, 30)


def test_a_pool_with_no_powers_in_it_is_on_the_card_and_ready_for_some(tmp_path):
    sheet = imported(tmp_path, powers=[element("VPP", name="Gadgets", levels=40)])
    assert on_card(sheet, "Gadgets, 40 points")
    assert sheet.framework("Gadgets").points == 40


@pytest.mark.parametrize(
    ("advantages", "takes", "skill"),
    [((), "full", "Tinker"), (("HALFPHASE",), "half", "Tinker"), (("COSMIC",), "zero", "")],
)
def test_a_pool_has_the_time_and_the_roll_of_a_change(tmp_path, advantages, takes, skill):
    pool = element("VPP", *(modifier(each, 1) for each in advantages), name="Gadgets", levels=40)
    tinker = element("SKILL", xmlid="POWERSKILL", name="Tinker")
    found = imported(tmp_path, powers=[pool], skills=[tinker]).framework("Gadgets")
    assert (found.takes, found.skill, found.note) == (takes, skill, "")


def test_unified_powers_share_a_framework(tmp_path):
    unified = modifier("UNIFIEDPOWER", -0.25)
    sheet = imported(tmp_path, SIXTH, powers=[power("RKA", 1, unified), power("FLASH", 1, unified)])
    assert [each.use.framework for each in sheet.attacks] == [sheet.frameworks[0].name] * 2


def test_only_what_is_marked_draws_on_an_end_reserve(tmp_path):
    battery = power("ENDURANCERESERVE", 40, power("ENDURANCERESERVEREC", 10), name="Battery")
    sheet = imported(tmp_path, powers=[power("RKA", 1, use_end_reserve="Yes"), power("HKA", 1), battery])
    assert (sheet.reserves[0].end, sheet.reserves[0].rec) == (40, 10)
    assert [each.use.reserve for each in sheet.attacks] == ["Battery", ""]


@pytest.mark.parametrize(
    ("template", "roll", "skill", "per"),
    [
        (SIXTH, {"optionid": "SKILL1PER20", "comments": "Magic Roll"}, "Hedge Magic", 20),
        (SIXTH, {"optionid": "KS", "comments": "KS: tides"}, "KS: Tides", 10),
        (SIXTH, {"optionid": "CHAR1PER5", "comments": "EGO"}, "EGO", 5),
        (SIXTH, {"optionid": "PER"}, "PER", 10),
        (FIFTH, {"optionid": "BASICRSR", "rollalias": "Hedge Magic"}, "Hedge Magic", 10),
    ],
)
def test_a_required_roll_finds_its_skill(tmp_path, template, roll, skill, per):
    spell = power("RKA", 1, modifier("REQUIRESASKILLROLL", -0.5, alias="Requires A Roll", **roll))
    (attack,) = imported(tmp_path, template, skills=SKILLS, powers=[spell]).attacks
    assert (attack.use.skill, attack.use.skill_per, attack.note) == (skill, per, "")


def test_a_roll_that_is_not_named_is_guessed_to_be_his_one_power_skill(tmp_path):
    roll = modifier("REQUIRESASKILLROLL", -0.5, adder("NOAPPENALTY"), alias="Requires A Roll", optionid="BASICRSR")
    sheet = imported(tmp_path, skills=SKILLS, powers=[power("RKA", 1, roll)])
    assert (sheet.attacks[0].use.skill, sheet.attacks[0].use.skill_per) == ("Hedge Magic", 0)
    assert noted(sheet, "Guessed: Hedge Magic")


def test_a_roll_of_a_skill_that_he_lacks_is_shown(tmp_path):
    spell = power("RKA", 1, modifier("REQUIRESASKILLROLL", -0.5, optionid="SKILL", comments="Singing"))
    (attack,) = imported(tmp_path, SIXTH, skills=SKILLS, powers=[spell]).attacks
    assert (attack.use.skill, attack.note) == ("", "Requiresaskillroll (Singing)")


def test_time_concentration_and_a_jam_are_played_and_their_adders_are_shown(tmp_path):
    limits = (
        modifier("EXTRATIME", -1.25, adder("NOOTHERACTIONS"), adder("DELAYEDPHASE", alias="Late"), optionid="TURN"),
        modifier("CONCENTRATION", -0.5, modifier("CONTINUOUSCONCENTRATION", 1), optionid="ZERO"),
        modifier("ACTIVATIONROLL", -0.5, adder("JAMMED"), optionid="14"),
    )
    (attack,) = imported(tmp_path, powers=[power("RKA", 1, *limits)]).attacks
    assert (attack.use.extra_time, attack.use.concentration, attack.use.throughout) == (12, "zero", True)
    assert (attack.activation, attack.use.failure, attack.use.no_other_actions) == (14, "jammed", True)
    assert attack.note == "Late"


@pytest.mark.parametrize("template", [FIFTH, SIXTH])
def test_charges_are_played_on_whatever_is_kept_on(tmp_path, template):
    charges = modifier("CHARGES", -1, adder("CONTINUING", optionid="TURN"), adder("RECOVERABLE"), option_alias="3")
    bought = [
        power("FORCEFIELD", 4, charges, pdlevels=4),
        power("DESOLIDIFICATION", 0, charges),
        power("ENERGYBLAST", 4, charges, modifier("DAMAGESHIELD", 0.5)),
        power("FLIGHT", 10, charges),
    ]
    sheet = imported(tmp_path, template, powers=bought)
    kept = [*sheet.switchables, sheet.movement[-1]]
    assert [(x.charges, x.continuing, x.use.recovers, x.end, x.note) for x in kept] == [
        (3, 12, "short rest", 0, "")
    ] * 4
    assert not any(each.on for each in sheet.switchables)


def test_how_long_a_charge_keeps_an_attack_up_is_shown(tmp_path):
    smoke = power("DARKNESS", 2, modifier("CHARGES", -1, option_alias="3"))
    assert "one Phase only" in imported(tmp_path, powers=[smoke]).attacks[0].note


def test_a_roll_for_every_phase_is_played_and_finds_a_skill_that_it_calls_just_power(tmp_path):
    names = {"alias": "Requires A Casting Roll", "optionid": "SKILL", "comments": "Power"}
    roll = modifier("REQUIRESASKILLROLL", -0.5, adder("EVERYPHASE"), **names)
    (dense,) = imported(tmp_path, SIXTH, skills=SKILLS, powers=[power("DENSITYINCREASE", 2, roll)]).powers
    assert (dense.use.skill, dense.use.every_phase, dense.note) == ("Hedge Magic", True, "")
