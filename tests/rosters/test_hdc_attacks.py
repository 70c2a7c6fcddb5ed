import pytest

from phasekeeper.domain.hero.health.endurance import power_end
from tests.hero.ring import has, told
from tests.rosters.samples import (
    FIFTH,
    SIXTH,
    adder,
    element,
    fight_with,
    imported,
    maneuver,
    modifier,
    noted,
    on_card,
    power,
)

PIERCING = modifier("ARMORPIERCING", levels=1)


def only_attack(folder, template, bought):
    (attack,) = imported(folder, template, powers=[bought]).attacks
    return attack


def compound(name, *parts):
    return power("COMPOUNDPOWER", 0, *parts, name=name)


def test_a_compound_weapon_lends_its_name_and_its_text_gives_the_str_minimum_and_the_reach(tmp_path):
    blade = power("HKA", 1, modifier("STRMINIMUM", -0.5, optionid="9-13", option_alias="12"), modifier("GESTURES", -1))
    spare = power("HKA", 1, name="Spare", carried="No")
    long = power("CUSTOMPOWER", name="Long (2m) Reach")
    sheet = imported(tmp_path, SIXTH, equipment=[compound("Glaive", blade, long), spare])
    (glaive,) = sheet.attacks
    assert (glaive.name, glaive.str_min, glaive.reach, glaive.note) == ("Glaive", 12, 2, "Gestures")
    assert noted(sheet, "Not carried", "Spare")
    assert not sheet.unplayed


def test_dice_of_one_kind_in_a_compound_power_are_one_attack_and_each_part_keeps_its_end(tmp_path):
    more = power("ENERGYBLAST", 4, modifier("INCREASEDEND", -1, optionid="3X"))
    attack = only_attack(tmp_path, SIXTH, compound("Surge", power("ENERGYBLAST", 8), more))
    assert (str(attack.damage), attack.end, attack.active_points) == ("12d6", 10, 60)


def test_further_dice_with_limits_of_their_own_are_his_to_choose(tmp_path):
    more = power("RKA", 1, modifier("LIMITEDPOWER", -1, comments="Only against demons"))
    plain, whole = imported(tmp_path, powers=[compound("Smite", power("RKA", 2), more)]).attacks
    assert (plain.name, str(plain.damage), plain.note) == ("Smite", "2d6K", "")
    assert (whole.name, str(whole.damage)) == ("Smite (3d6K)", "3d6K")
    assert "Only against demons" in whole.note


def test_different_attacks_in_a_compound_power_are_linked(tmp_path):
    sheet = imported(tmp_path, powers=[compound("Bite", power("HKA", 1), power("DRAIN", 2, input="CON"))])
    assert [(each.name, each.use.linked) for each in sheet.attacks] == [("Bite", ""), ("Bite (Drain)", "Bite")]


def test_linked_names_the_other_power_by_its_id(tmp_path):
    glare = power("FLASH", 2, modifier("LINKED", -0.5, linked_id=4))
    assert imported(tmp_path, powers=[glare, power("RKA", 2, id=4, name="Laser")]).attacks[0].use.linked == "Laser"


def test_a_naked_advantage_on_str_is_a_punch_that_it_does_not_thin(tmp_path):
    naked = power("NAKEDMODIFIER", 60, PIERCING, input="STR", name="Spear Hand")
    fight = fight_with(tmp_path, bought={"str": 50}, powers=[naked])
    odds = fight.play('odds Post with "Spear Hand"')
    assert (odds["damage"], odds["end"]) == ("12d6", 9)


def test_a_naked_advantage_on_an_attack_lists_that_attack_again_with_it(tmp_path):
    naked = power("NAKEDMODIFIER", 60, PIERCING, input="Bolt", name="Focused")
    plain, focused = imported(tmp_path, powers=[power("ENERGYBLAST", 8, name="Bolt"), naked]).attacks
    assert (plain.advantages, power_end(plain, 5)) == ((), 4)
    assert (focused.name, focused.advantages, focused.end) == ("Bolt (Focused)", ("armor piercing",), 6)


def test_a_naked_advantage_on_nothing_known_is_on_the_card(tmp_path):
    naked = power("NAKEDMODIFIER", 30, PIERCING, input="any gun")
    assert on_card(imported(tmp_path, powers=[naked]), "any gun", "Armorpiercing")


@pytest.mark.parametrize(
    ("template", "kind", "bought", "expected"),
    [
        (SIXTH, "ENERGYBLAST", modifier("ACV", optionid="NONMENTALOMCV"), ("ranged", "omcv", None)),
        (SIXTH, "EGOATTACK", modifier("ACV", optionid="MENTALOCVDCV"), ("mental", "ocv", "dcv")),
        (FIFTH, "ENERGYBLAST", modifier("BOECV", 1, optionid="MENTAL"), ("mental", None, None)),
        (FIFTH, "ENERGYBLAST", modifier("BOECV", 1, optionid="STANDARD"), ("ranged", "omcv", "dmcv")),
    ],
)
def test_another_combat_value_changes_the_defence_only_where_it_says_so(tmp_path, template, kind, bought, expected):
    attack = only_attack(tmp_path, template, power(kind, 4, bought))
    assert (attack.kind, attack.offense, attack.versus) == expected


@pytest.mark.parametrize(
    ("bought", "against", "note"),
    [
        (modifier("AVAD", 0.5, input="Resistant ED"), "red", ""),
        (modifier("AVAD", 1, input="Smell Flash Defense"), "flash_defense", ""),
        (modifier("AVAD", 1, input="faith"), "power_defense", "its defence is faith, and is played as Power Defense"),
        (modifier("AVAD", 1, adder("NND"), input="not breathing"), "Self-Contained Breathing", "not breathing"),
    ],
)
def test_another_defence_is_found_from_the_players_words(tmp_path, bought, against, note):
    attack = only_attack(tmp_path, SIXTH, power("ENERGYBLAST", 4, bought))
    assert attack.against == against
    assert attack.note.endswith(note)


@pytest.mark.parametrize(
    ("template", "area", "expected"),
    [
        (FIFTH, modifier("AOE", 1, optionid="RADIUS"), ("radius", 4)),
        (FIFTH, modifier("AOE", 1, adder("DOUBLEAREA", levels=1), optionid="CONE"), ("cone", 18)),
        (SIXTH, modifier("AOE", levels=24, optionid="LINE"), ("line", 24)),
    ],
)
def test_an_area_has_its_shape_and_size(tmp_path, template, area, expected):
    attack = only_attack(tmp_path, template, power("ENERGYBLAST", 8, area))
    assert (attack.area, attack.area_size) == expected


@pytest.mark.parametrize(("shape", "doublings", "size"), [("RADIUS", 6, 64), ("CONE", 1, 4), ("HEX", 1, 2)])
def test_the_doubled_areas_of_1d6_in_5th_edition(tmp_path, shape, doublings, size):
    area = modifier("AOE", 1, adder("DOUBLEAREA", levels=doublings), optionid=shape)
    assert only_attack(tmp_path, FIFTH, power("ENERGYBLAST", 1, area)).area_size == size


@pytest.mark.parametrize(("template", "farthest"), [(FIFTH, 1250), (SIXTH, 800)])
def test_increased_maximum_range_multiplies_the_editions_own(tmp_path, template, farthest):
    bought = power("ENERGYBLAST", 8, modifier("INCREASEDMAXRANGE", levels=1))
    assert only_attack(tmp_path, template, bought).max_range == farthest


def test_a_blade_with_range_is_thrown_and_a_drain_with_range_is_ranged(tmp_path):
    ranged = modifier("RANGED", 0.5, optionid="RANGED")
    knife, drain = imported(tmp_path, powers=[power("HKA", 1, ranged), power("DRAIN", 1, ranged)]).attacks
    assert (knife.kind, knife.advantages, drain.kind) == ("hth", ("thrown",), "ranged")


@pytest.mark.parametrize(
    ("template", "bought", "affects", "note"),
    [
        (
            FIFTH,
            power("DRAIN", 2, modifier("VARIABLEEFFECT", 0.5, optionid="TWO"), input="DEX and STR"),
            "dex, str",
            "",
        ),
        (FIFTH, power("DRAIN", 2, input="DEX, STR"), "dex", "of 'DEX, STR', only dex is played"),
        (SIXTH, power("DRAIN", 2, modifier("VARIABLEEFFECT", 0.5)), "any", ""),
        (SIXTH, power("DRAIN", 2, input="Flight"), "flight", ""),
        (SIXTH, power("HEALING", 2, input="Simplified Healing"), "simplified", ""),
        (SIXTH, power("FLASH", 2, adder("HEARINGGROUP", 5), optionid="SIGHTGROUP"), "sight, hearing", ""),
    ],
)
def test_what_a_power_affects_is_read(tmp_path, template, bought, affects, note):
    attack = only_attack(tmp_path, template, bought)
    assert (attack.affects, attack.note.replace('"', "'")) == (affects, note)


def test_a_transfer_has_both_its_traits_its_ceiling_and_its_fade_rate(tmp_path):
    slow = modifier("DELAYEDRETURNRATE", 0.5, optionid="FIVEMINUTES")
    attack = only_attack(
        tmp_path, FIFTH, power("TRANSFER", 2, adder("INCREASEDMAX", levels=8), slow, input="STR -> CON")
    )
    assert (attack.affects, attack.gives, attack.most, attack.fade) == ("str", "con", 20, 300)


@pytest.mark.parametrize(
    ("extra", "damage", "extra_def"),
    [
        (adder("ADDITIONALDEF", levels=4), "3d6", 4),
        (adder("ADDITIONALBODY", levels=2), "5d6", -2),
        (adder("ADDITIONALPD", levels=3) + adder("ADDITIONALED", levels=3), "3d6", 3),
    ],
)
def test_an_entangle_has_its_extra_def_and_body(tmp_path, extra, damage, extra_def):
    attack = only_attack(tmp_path, SIXTH, power("ENTANGLE", 3, extra))
    assert (str(attack.damage), attack.extra_def) == (damage, extra_def)


def test_damage_over_time_has_its_doses_and_their_gap(tmp_path):
    parts = (adder("INCREMENTS", optionid=6, option_alias=5), adder("TIMEBETWEEN", optionid="2SEGMENTS"))
    attack = only_attack(
        tmp_path, SIXTH, power("RKA", 1, modifier("DAMAGEOVERTIME", 1, *parts, modifier("ONEDEFENSE")))
    )
    assert (attack.doses, attack.every, attack.advantages) == (5, 2, ("one defense",))


@pytest.mark.parametrize(
    ("template", "shield"),
    [
        (FIFTH, modifier("DAMAGESHIELD", 0.5)),
        (SIXTH, modifier("AOE", optionid="SURFACE", levels=1) + modifier("NORANGE", -0.5)),
    ],
)
def test_a_damage_shield_is_a_power_and_never_his_first_attack(tmp_path, template, shield):
    flames = power("RKA", 1, shield, modifier("CONTINUOUS", 0.5), name="Flames")
    sheet = imported(tmp_path, template, powers=[flames, power("HEALING", 1, name="Mend"), power("HKA", 1, name="Axe")])
    assert sheet.attacks[0].name == "Axe"
    assert (sheet.power("Flames").power, sheet.power("Flames").attack) == ("damage shield", "Flames")
    assert sheet.attacks[1].advantages == ()


def test_standard_effect_and_a_special_effect_are_read_from_the_power_itself(tmp_path):
    attack = only_attack(tmp_path, SIXTH, power("ENERGYBLAST", 4, usestandardeffect="Yes", sfx="Fire"))
    assert (attack.limitations, attack.tags) == (("standard effect",), ("Fire",))


@pytest.mark.parametrize(("option", "advantages"), [("ANY", ("affects desolid",)), ("ONE", ())])
def test_affects_desolid_is_played_if_it_is_for_any(tmp_path, option, advantages):
    claws = only_attack(tmp_path, FIFTH, power("HKA", 2, modifier("AFFECTSDESOLID", 0.5, optionid=option)))
    assert (claws.advantages, bool(claws.note)) == (advantages, not advantages)


def test_a_focus_that_can_be_taken_is_on_the_card_and_not_beside_each_blow(tmp_path):
    sheet = imported(tmp_path, powers=[power("HKA", 1, modifier("FOCUS", -1, optionid="OAF"), name="Axe")])
    assert (sheet.attack("Axe").note, on_card(sheet, "Focus", "Axe")) == ("", True)


def test_weapon_master_is_for_its_weapons_and_deadly_blow_for_its_circumstances(tmp_path):
    sheet = imported(
        tmp_path,
        SIXTH,
        powers=[power("HKA", 1, name="Sabre"), power("RKA", 1, name="Bow")],
        talents=[
            element("TALENT", xmlid="WEAPON_MASTER", levels=2, optionid="VERYLIMITED", option_alias="Sabres"),
            element("TALENT", xmlid="DEADLYBLOW", levels=1, optionid="LIMITED", option_alias="against giants"),
        ],
    )
    master, deadly = sheet.extra_damage
    assert (master.dc, master.names, master.when) == (6, ("Sabre",), "")
    assert (deadly.dc, deadly.killing, deadly.when) == (3, True, "against giants")


def test_maneuvers_are_read_from_their_figures(tmp_path):
    sheet = imported(
        tmp_path,
        martialarts=[
            maneuver("Killing Strike", "[KILLINGDC]", ocv="-2", dc=4),
            maneuver("Dodge", "Dodge, Abort", ocv="--", dcv="+5", display="Martial Dodge"),
            maneuver("Riposte", "[NORMALDC] Strike, Disable", ocv="+2", dc=2),
            maneuver("Wrench", "Disarm; [STRDC] to Disarm", dc=3),
            element("EXTRADC", levels=2),
        ],
    )
    riposte, wrench = sheet.maneuvers
    assert (sheet.martial, sheet.extra_dc) == (("Killing Strike", "Martial Dodge"), 2)
    assert (riposte.does, riposte.ocv, riposte.dc) == ("attack", 2, 2)
    assert (wrench.effect, wrench.strength) == ("disarm", 15)
    assert riposte.note == "Disable"


def test_a_wall_has_its_figures_but_for_what_it_is_transparent_to(tmp_path):
    parts = (modifier("TRANSPARENT", 0, adder("ED", 0.5)), modifier("HARDENED", 0, levels=1))
    wall = power("FORCEWALL", 8, *parts, pdlevels=8, mdlevels=3)
    assert dict(imported(tmp_path, powers=[wall]).attacks[0].changes) == {"pd": 8, "mental_defense": 3, "hardened": 1}


def test_a_change_environment_lowers_what_the_engine_counts_and_shows_the_rest(tmp_path):
    effects = (adder("MOVEMENT6E", levels=4, input="Running"), adder("BREAKOUT", levels=2), adder("SUFFOCATION", 20))
    (mire,) = imported(tmp_path, SIXTH, powers=[power("CHANGEENVIRONMENT", 0, *effects)]).attacks
    assert (dict(mire.changes), mire.note) == ({"running": -4, "breakout": -2}, "Suffocation")


def test_cumulative_has_its_limit_on_a_mental_power_and_is_shown_on_any_other(tmp_path):
    cumulative = modifier("CUMULATIVE", 0.5, levels=2)
    sway, undo = imported(
        tmp_path, powers=[power("MINDCONTROL", 2, cumulative), power("DISPEL", 2, cumulative)]
    ).attacks
    assert (sway.advantages, sway.most) == (("cumulative",), 48)
    assert (undo.advantages, undo.note) == ((), "Cumulative (×2)")


@pytest.mark.parametrize(("kind", "bare"), [("DEFAULTELEMENT", ()), ("COMMONMELEE", ("Punch",))])
def test_the_weapons_of_a_weapon_element_are_guessed(tmp_path, kind, bare):
    weapons = [power("HKA", 1, name=name) for name in ("Long Sword", "Boat Hook", "Hand Axe")]
    groups = element("WEAPON_ELEMENT", adder(kind, alias="Blades and Axes"))
    sheet = imported(tmp_path, powers=weapons, martialarts=[groups])
    assert sheet.martial_with == (*bare, "Long Sword", "Hand Axe")


def test_a_maneuver_keeps_its_full_move_and_what_it_must_follow(tmp_path):
    learnt = [
        maneuver("Dive Kick", "[NORMALDC] Strike; FMove"),
        maneuver("Wring", "[NORMALDC] Crush, Must Follow Grab"),
    ]
    sheet = imported(tmp_path, martialarts=learnt)
    assert [(each.full_move, each.follows, each.effect) for each in sheet.maneuvers] == [
        (True, None, None),
        (False, "grab", None),
    ]
    assert sheet.unplayed == ()


@pytest.mark.parametrize(
    ("template", "skills", "kind"),
    [
        (FIFTH, [element("SKILL", xmlid="RAPID_ATTACK_RANGED")], "ranged"),
        (FIFTH, [element("SKILL", xmlid=f"RAPID_ATTACK_{each}") for each in ("HTH", "RANGED")], None),
        (SIXTH, [element("SKILL", xmlid="RAPID_ATTACK_HTH")], None),
        (SIXTH, [element("SKILL", modifier("HTHONLY", -1), xmlid="RAPID_ATTACK_HTH")], "hth"),
    ],
)
def test_rapid_attack_is_for_the_kinds_that_were_bought(tmp_path, template, skills, kind):
    sheet = imported(tmp_path, template, skills=skills)
    assert (sheet.rapid_attack, sheet.rapid_attack_with) == (True, kind)


@pytest.mark.parametrize(
    ("template", "words", "names", "when"),
    [
        (FIFTH, "any circumstances, any HTH weapon", ("Axe",), ""),
        (SIXTH, "[broad circumstances]", (), "its circumstances"),
    ],
)
def test_the_widest_deadly_blow_is_for_weapons_in_fifth_edition_and_still_has_circumstances_in_sixth(
    tmp_path, template, words, names, when
):
    talent = element("TALENT", xmlid="DEADLYBLOW", levels=1, optionid="ANY", option_alias=words)
    (found,) = imported(tmp_path, template, powers=[power("HKA", 1, name="Axe")], talents=[talent]).extra_damage
    assert (found.names, found.when) == (names, when)


@pytest.mark.parametrize(
    ("effect", "command", "note"),
    [
        ("[NORMALDC] Strike, Requires Both Hands", "attack Post as Trick roll 3", "Requires Both Hands"),
        ("Block, Target Falls", "block as Trick", "played as a Block and no more"),
    ],
)
def test_what_a_maneuver_leaves_to_the_gm_is_told_as_it_is_used(tmp_path, effect, command, note):
    fight = fight_with(tmp_path, martialarts=[maneuver("Trick", effect)])
    assert f"For the GM, on Trick: {note}." in told(fight, command)


@pytest.mark.parametrize(("sense", "blinded"), [("Hearing", False), ("Sight", True), ("", True)])
def test_a_martial_flash_is_to_the_sense_that_was_bought(tmp_path, sense, blinded):
    fight = fight_with(tmp_path, martialarts=[maneuver("Clap", "[FLASHDC]", dc=4, input=sense)])
    assert has(fight.given("attack Post as Clap roll 3 body 4"), "blinded", "Post") == blinded


@pytest.mark.parametrize(("sfx", "groups"), [("Default", ("Ice",)), ("Ice", ())])
def test_the_name_of_a_list_is_a_group_and_no_special_effect(tmp_path, sfx, groups):
    slots = [element("LIST", id=1, name="Ice"), power("ENERGYBLAST", 8, name="Hail", parentid=1, sfx=sfx)]
    sheet = imported(tmp_path, powers=slots)
    assert (sheet.attack("Hail").tags, sheet.groups) == (("Ice",), groups)


@pytest.mark.parametrize(("typed", "key"), [("Strength", "str"), ("speed", "spd"), ("Physical Defense", "pd")])
def test_a_characteristic_may_be_spelt_out(tmp_path, typed, key):
    assert imported(tmp_path, powers=[power("DRAIN", 2, name="Sap", input=typed)]).attack("Sap").affects == key


@pytest.mark.parametrize(("typed", "shown"), [("rED", False), ("rED Force Field", True)])
def test_a_defence_that_is_narrower_than_its_key_is_shown(tmp_path, typed, shown):
    zap = power("ENERGYBLAST", 4, modifier("NND", 1, comments=typed), name="Zap")
    attack = imported(tmp_path, powers=[zap]).attack("Zap")
    assert (attack.against, typed in attack.note) == ("red", shown)
