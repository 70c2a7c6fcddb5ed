import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.rosters.samples import (
    FIFTH,
    SIXTH,
    adder,
    element,
    hdc,
    imported,
    level,
    modifier,
    noted,
    on_card,
    power,
    problems,
    saved,
    sheets,
)

WEAPONS = [power("HKA", 1, name="Iron Axe"), power("RKA", 1, name="Longbow")]
ALL = ("hth", "ranged", "mental")


@pytest.mark.parametrize(
    ("template", "bought", "expected"),
    [
        (FIFTH, level("SINGLESINGLE", option_alias="Longbow"), (1, (), None)),
        (FIFTH, level("HTHDCV", option_alias="DCV with Ranged Combat"), (4, ("ranged",), "defense")),
        (FIFTH, level("TWOOCV", option_alias="OCV with HTH and Mental"), (4, ("hth", "mental"), "offense")),
        (FIFTH, level("DECV"), (4, ("mental",), "defense")),
        (FIFTH, level("DCV"), (5, ("hth", "ranged"), "defense")),
        (FIFTH, level("MENTALRANGED"), (6, ("ranged", "mental"), None)),
        (FIFTH, level("ALL"), (8, ALL, None)),
        (FIFTH, level("OVERALL", kind="SKILL_LEVELS"), (10, ALL, None)),
        (SIXTH, level("HTH"), (8, ("hth",), None)),
        (SIXTH, level("ALL"), (10, ("hth", "ranged"), None)),
        (SIXTH, level("BROAD", kind="MENTAL_COMBAT_LEVELS"), (6, ("mental",), None)),
        (SIXTH, level("OVERALL", kind="SKILL_LEVELS"), (12, ALL, None)),
    ],
)
def test_the_edition_and_the_option_give_price_and_scope(tmp_path, template, bought, expected):
    (purchase,) = imported(tmp_path, template, skills=[bought], powers=WEAPONS).levels
    assert (purchase.cost, purchase.kinds, purchase.only) == expected
    assert not purchase.allow


@pytest.mark.parametrize(
    ("bought", "covers"),
    [
        (level("SINGLE", 1, adder("GENERIC_OBJECT", alias="longbow"), option_alias="Axe"), ("Longbow",)),
        (level("SINGLE", option_alias="with Axes"), ("Iron Axe",)),
        (level("SINGLE", name="IronAxe +2", option_alias="with any single attack"), ("Iron Axe",)),
        (level("TIGHT", option_alias="with Strike, Grab and Block"), ("Punch", "Grab", "Block")),
    ],
)
def test_what_a_narrow_level_covers_is_guessed_and_the_guess_is_shown(tmp_path, bought, covers):
    sheet = imported(tmp_path, skills=[bought], powers=WEAPONS)
    assert sheet.levels[0].names == covers
    assert noted(sheet, "guessed", covers[0])


def test_a_level_in_a_compound_power_covers_its_weapon(tmp_path):
    rifle = power("COMPOUNDPOWER", 0, power("RKA", 2), level("SINGLE"), name="Rifle")
    assert imported(tmp_path, powers=WEAPONS, equipment=[rifle]).levels[0].names == ("Rifle",)


def test_with_no_clue_a_level_covers_nothing_and_says_so(tmp_path):
    sheet = imported(tmp_path, skills=[level("SINGLE", option_alias="with any single attack")], powers=WEAPONS)
    assert not {"Iron Axe", "Longbow", "Punch"} & set(sheet.levels[0].names)
    assert noted(sheet, "covers nothing yet")


def test_an_illegal_level_loads_with_a_note(tmp_path):
    bought = level("SINGLE", option_alias="Dread")
    sheet = imported(tmp_path, SIXTH, skills=[bought], powers=[power("EGOATTACK", 2, name="Dread")])
    assert sheet.levels[0].allow
    assert noted(sheet, "CSL-MENTAL")


def test_penalty_levels_defense_maneuver_and_lightning_reflexes(tmp_path):
    sheet = imported(
        tmp_path,
        powers=WEAPONS,
        skills=[
            level("SINGLE", 3, kind="PENALTY_SKILL_LEVELS", input="Range Modifier", option_alias="Longbow"),
            level("FOUR", 0, kind="DEFENSE_MANEUVER"),
        ],
        talents=[
            element("TALENT", xmlid="LIGHTNING_REFLEXES_ALL", levels=2),
            element("TALENT", xmlid="LIGHTNING_REFLEXES_SINGLE", levels=5, input="Longbow"),
        ],
    )
    (penalty,), (reflexes,) = sheet.penalty_levels, sheet.reflexes
    assert (penalty.count, penalty.against, penalty.names) == (3, "range", ("Longbow",))
    assert (sheet.levels, sheet.defense_maneuver, sheet.lightning_reflexes) == ((), 4, 2)
    assert (reflexes.bonus, reflexes.names) == (5, ("Longbow",))


def cover(path, correction):
    result = CliRunner().invoke(main, ["check", str(path), "--cover", correction, "--json"])
    return json.loads(result.stdout.splitlines()[0])


def test_a_correction_is_kept_when_the_player_saves_the_file_again(tmp_path):
    path = hdc(tmp_path, skills=[level("SINGLE", name="Keen", option_alias="Axe")], powers=WEAPONS)
    assert cover(path, "keen = longb")["levels"][0]["with"] == ["Longbow"]
    sheet = imported(tmp_path, skills=[level("SINGLE", 3, name="Keen", option_alias="Axe")], powers=WEAPONS)
    assert (sheet.levels[0].count, sheet.levels[0].names) == (3, ("Longbow",))
    assert noted(sheet, "Keen", "as corrected")
    assert not noted(sheet, "guessed")


def test_a_correction_that_names_no_attack_is_refused_and_not_kept(tmp_path):
    path = hdc(tmp_path, skills=[level("SINGLE", name="Keen")], powers=WEAPONS)
    assert "Did you mean Longbow?" in cover(path, "Keen=Lnogbow")["message"]
    assert list(tmp_path.iterdir()) == [path]


def test_any_key_can_be_corrected_and_a_stale_correction_is_pointed_out(tmp_path):
    path = hdc(tmp_path, powers=WEAPONS)
    corrections = saved(
        tmp_path,
        "marlin.corrections.toml",
        'side = "party"\nattacks = [{ name = "iron axe", defense = "ed" }, { name = "Longbow", skip = true },'
        '{ name = "Sling", ocv = 1 }, { name = "Kick", new = true, kind = "hth", damage = "1d6" }]',
    )
    (sheet,) = sheets(path, corrections)
    assert sheet.side == "party"
    assert [(each.name, each.defense) for each in sheet.attacks] == [("Iron Axe", "ed"), ("Kick", "pd")]
    assert noted(sheet, "correction for Sling")


def test_a_correction_of_the_wrong_shape_is_refused(tmp_path):
    saved(tmp_path, "marlin.corrections.toml", "levels = 3")
    assert "must be a list of tables" in problems(hdc(tmp_path, skills=[level("SINGLE")]))[0]


def test_a_misspelt_correction_is_not_ignored(tmp_path):
    saved(tmp_path, "marlin.corrections.toml", 'sied = "party"')
    assert problems(hdc(tmp_path)) == [
        "marlin.hdc with marlin.corrections.toml: `sied` is not a key here. Did you mean side?"
    ]


def test_defensive_penalty_levels_are_read_and_priced(tmp_path):
    bought = level("GROUPDCV", 2, kind="PENALTY_SKILL_LEVELS", option_alias="to offset Armor penalties")
    (penalty,) = imported(tmp_path, template=SIXTH, skills=[bought]).penalty_levels
    assert (penalty.against, penalty.names) == ("dcv", ("armor",))
    shown = CliRunner().invoke(main, ["check", *map(str, tmp_path.glob("*.hdc"))]).stdout
    assert "2 × 3 = 6 points" in shown


def test_a_new_correction_keeps_all_that_the_gm_wrote_by_hand(tmp_path):
    path = hdc(tmp_path, skills=[level("SINGLE", name="Keen")], powers=WEAPONS)
    lines = ["# agreed at the table", 'notes = ["Afraid of fire"]', 'attacks = [{ name = "Sling", ocv = 1 }]']
    corrections = saved(tmp_path, "marlin.corrections.toml", "\n".join(lines))
    notes = cover(path, "Keen=Longbow")["notes"]
    assert notes[0] == "Afraid of fire"
    assert any("correction for Sling" in note for note in notes)
    assert "# agreed at the table" in corrections.read_text(encoding="utf-8")


def test_skip_is_read_like_any_other_yes_or_no(tmp_path):
    path = hdc(tmp_path, powers=WEAPONS)
    saved(tmp_path, "marlin.corrections.toml", 'attacks = [{ name = "Longbow", skip = "no" }]')
    assert "Longbow" in [each.name for each in sheets(path)[0].attacks]
    saved(tmp_path, "marlin.corrections.toml", 'attacks = [{ name = "Longbow", skip = "maybe" }]')
    assert "must be true or false" in problems(path)[0]


def test_reflexes_that_are_not_carried_are_skipped_and_limited_ones_are_noted(tmp_path):
    def reflexes(*children, **attributes):
        return element("TALENT", *children, xmlid="LIGHTNING_REFLEXES_ALL", levels=3, name="Boots", **attributes)

    assert imported(tmp_path, talents=[reflexes(carried="No")]).lightning_reflexes == 0
    sheet = imported(tmp_path, talents=[reflexes(modifier("LIMITEDPOWER", -0.5, alias="Only at night"))])
    assert on_card(sheet, "Boots", "Only at night")


def test_a_correction_that_overrules_the_file_is_noted_with_both_figures(tmp_path):
    saved(tmp_path, "marlin.corrections.toml", 'dex = 18\nattacks = [{ name = "Longbow", damage = "2d6K" }]')
    sheet = imported(tmp_path, bought={"dex": 13}, powers=WEAPONS)
    assert noted(sheet, "`dex` is 18 as corrected, but 23 in the file")
    assert noted(sheet, "Longbow: `damage` is 2d6K as corrected, but 1d6K in the file")


def test_skipping_an_attack_takes_its_damage_shield_and_its_links_along(tmp_path):
    saved(tmp_path, "marlin.corrections.toml", 'attacks = [{ name = "Thorns", skip = true }]')
    thorns = power("HKA", 1, modifier("DAMAGESHIELD", 0.5), name="Thorns", id=5)
    sheet = imported(tmp_path, powers=[thorns, power("FLASH", 1, modifier("LINKED", -0.5, linked_id=5))])
    assert (sheet.powers, sheet.attacks[0].use.linked) == ((), "")


def test_a_bonus_in_a_levels_name_is_no_part_of_what_it_covers(tmp_path):
    sheet = imported(tmp_path, SIXTH, skills=[level("TIGHT", name="+1 With Punch, Grab, and Disarm")])
    assert sheet.levels[0].names == ("Punch", "Grab", "Disarm")


def test_a_level_with_missile_deflection_finds_the_power(tmp_path):
    swat = power("MISSILEDEFLECTION", 0, name="Swat", alias="Missile Deflection", optionid="ANY")
    skill = level("SINGLE", 2, option_alias="with Missile Deflection")
    assert imported(tmp_path, skills=[skill], powers=[*WEAPONS, swat]).levels[0].names == ("Swat",)
