"""Each entry of the importer's tables gets the treatment that its row promises."""

import json
from collections import Counter

import pytest

from phasekeeper.rosters.files import read_documents
from phasekeeper.rosters.hdc import character as importer
from phasekeeper.rosters.hdc.adder_table import ADDERS
from phasekeeper.rosters.hdc.modifier_table import MODIFIERS
from phasekeeper.rosters.hdc.purchase_table import PURCHASES
from phasekeeper.rosters.hdc.rows import NO_BEARING, SHOWN, Played
from tests.rosters.samples import FIFTH, SIXTH, adder, character, element, modifier, power

MARK = "Zzyzx"  # the ALIAS of the entry under test, by which the GM would be told of it
TEMPLATES = {5: FIFTH, 6: SIXTH}

# What an entry needs to be played, beyond its XMLID.
NEEDS = {
    "ARMOR FORCEFIELD DAMAGERESISTANCE": {"pdlevels": 2},
    "DAMAGEREDUCTION": {"optionid": "LVL50NORMAL", "input": "Energy"},
    "AUTOMATON": {"optionid": "NOSTUN2"},
    "TARGETINGSENSE": {"optionid": "HEARINGGROUP"},
    "MANEUVER": {"effect": "[NORMALDC] Strike"},
    "COMBAT_LEVELS MENTAL_COMBAT_LEVELS": {"optionid": "BROAD"},
    "SKILL_LEVELS": {"optionid": "OVERALL"},
    "PENALTY_SKILL_LEVELS": {"input": "Range"},
    "LIGHTNING_REFLEXES_SINGLE NAKEDMODIFIER": {"input": "Punch"},
    "DEFENSE_MANEUVER": {"optionid": "TWO"},
    "VULNERABILITY SUSCEPTIBILITY": {"input": "Salt"},
    "ACV": {"optionid": "NONMENTALOMCV"},
    "AOE": {"optionid": "RADIUS"},
    "AVLD AVAD NND": {"input": "Power Defense"},
    "ONLYAGAINSTLIMITEDTYPE": {"option_alias": "Salt"},
    "LIMITEDRANGE CHARGES STRMINIMUM": {"option_alias": "8"},
    "INCREASEDEND": {"optionid": "2X"},
    "EXTRATIME DELAYEDRETURNRATE DECREASEDREUSE REGENEXTRATIME TIMEBETWEEN DAMAGE CONTINUING": {"optionid": "1MINUTE"},
    "ACTIVATIONROLL REQUIRESASKILLROLL INCREMENTS": {"optionid": "12"},
    "LINKED": {"linked_id": "1"},
    "SECTIONAL_DEFENSES": {"comments": "Locations 9-11"},
    "MULTIPLIER": {"optionid": "TWICESTUN"},
    "VARIABLEEFFECT": {"optionid": "ONE"},
    "OCVDCV": {"optionid": "DCV"},
    "PERROLL PERROLLGROUP": {"optionid": "SIGHT"},
    "MOVEMENT MOVEMENT6E": {"input": "Running"},
    "DOESNOTWORKONSOMEDAMAGE": {"option_alias": "Salt"},
}
DOSES = adder("INCREMENTS", optionid=3) + adder("TIMEBETWEEN", optionid="TURN")
PARTS = {
    "DAMAGENEGATION": adder("PHYSICAL", levels=1),
    "LIFESUPPORT": adder("INTENSECOLD"),
    "DETECT": adder("TARGETINGSENSE"),
    "CHANGEENVIRONMENT": adder("OCVDCV", optionid="OCV", levels=1),
    "DAMAGEOVERTIME": DOSES,
    "WEAPON_ELEMENT": adder("BAREHAND"),
}
HOSTS = (
    *("ENERGYBLAST", "HKA", "EGOATTACK", "DRAIN", "AID", "HEALING", "ENTANGLE", "FLASH", "CHANGEENVIRONMENT", "ARMOR"),
    *("DAMAGENEGATION", "LIFESUPPORT", "DETECT", "MISSILEDEFLECTION", "DENSITYINCREASE", "ABSORPTION", "FLIGHT"),
    *(
        "MINDCONTROL",
        "FORCEWALL",
        "REGENERATION",
        "WEAPON_ELEMENT",
        "RAPID_ATTACK",
        "STR",
        "PD",
        "VULNERABILITY",
        "SUSCEPTIBILITY",
    ),
)
PARENTS = (
    "DAMAGESHIELD",
    "EXTRATIME",
    "AOE",
    "AUTOFIRE",
    "AVAD",
    "CHARGES",
    "STRMINIMUM",
    "DAMAGEOVERTIME",
    "ACTIVATIONROLL",
    "CONCENTRATION",
)


def entry(tag, xmlid, *children, **attributes):
    needs = next((needs for ids, needs in NEEDS.items() if xmlid in ids.split()), {})
    return element(tag, *children, PARTS.get(xmlid, ""), xmlid=xmlid, levels=2, basecost=0, **needs | attributes)


def places(part):
    """On each kind of purchase, and inside each modifier that has parts."""
    yield from (entry("POWER", host, part) for host in HOSTS)
    yield from (entry("POWER", "ENERGYBLAST", entry("MODIFIER", parent, part)) for parent in PARENTS)
    yield entry("POWER", "ARMOR", entry("MODIFIER", "CHARGES", part))
    yield entry("POWER", "FORCEWALL", entry("MODIFIER", "TRANSPARENT", part))
    yield element("VPP", part, id=2, levels=60) + power("RKA", 1, parentid=2)
    yield entry("POWER", "ENERGYBLAST", modifier("REQUIRESASKILLROLL", -0.5, part, comments="DEX"))


def read(folder, edition, purchase):
    """The document, once it is known to make a sound sheet."""
    text = character(TEMPLATES[edition], powers=[power("RKA", 1, id=1), purchase])
    document = importer.read(text, folder / "marlin.hdc")
    read_documents([document], f"hero{edition}")
    return document


def is_told(document):
    return MARK in json.dumps(document.combatants)


def entries(table, edition):
    return [(row, xmlid) for row in table.rows if row.edition in (None, edition) for xmlid in row.ids.split()]


@pytest.mark.parametrize("table", [PURCHASES, MODIFIERS, ADDERS], ids=["purchases", "modifiers", "adders"])
def test_each_entry_has_one_row_in_each_edition(table):
    fifth, sixth = (Counter(xmlid for _, xmlid in entries(table, edition)) for edition in TEMPLATES)
    assert [xmlid for xmlid in fifth | sixth if (fifth[xmlid], sixth[xmlid]) != (1, 1)] == []


def test_each_purchase_that_is_played_has_a_reader():
    assert {row.treatment.key for row in PURCHASES.rows if isinstance(row.treatment, Played)} == set(importer.READERS)


@pytest.mark.parametrize("edition", TEMPLATES)
def test_each_purchase_is_played_or_shown_or_has_no_bearing(tmp_path, edition):
    wrong = []
    for row, xmlid in entries(PURCHASES, edition):
        document = read(tmp_path, edition, entry("POWER", xmlid, name=MARK))
        tally = document.tally
        played, unplayed = len(tally.whole + tally.partly) == 2, bool(tally.unplayed)
        in_sight = is_told(document)
        if row.treatment is NO_BEARING:
            kept = not (played or unplayed or in_sight)
        elif row.treatment is SHOWN or "other" in str(row.treatment.value):
            kept = in_sight and not played
        else:
            kept = played
        wrong += [] if kept else [xmlid]
    assert wrong == []


@pytest.mark.parametrize("edition", TEMPLATES)
@pytest.mark.parametrize(("tag", "table"), [("MODIFIER", MODIFIERS), ("ADDER", ADDERS)], ids=["modifiers", "adders"])
def test_each_modifier_and_adder_is_played_or_shown_or_has_no_bearing(tmp_path, edition, tag, table):
    wrong = []
    for row, written in entries(table, edition):
        parent, _, xmlid = written.rpartition(".")
        part = entry(tag, xmlid, alias=MARK)
        bought = [entry("POWER", parent, part)] if parent and parent not in PARENTS else places(part)
        documents = (read(tmp_path, edition, each) for each in bought)
        if isinstance(row.treatment, Played):
            kept = any(len(each.tally.whole + each.tally.partly) > 1 and not is_told(each) for each in documents)
        else:
            kept = is_told(next(documents)) == (row.treatment is SHOWN)
        wrong += [] if kept else [xmlid]
    assert wrong == []


def test_a_modifier_that_is_played_on_one_power_is_shown_on_another(tmp_path):
    assert is_told(read(tmp_path, 5, entry("POWER", "ARMOR", entry("MODIFIER", "AUTOFIRE", alias=MARK))))


@pytest.mark.parametrize("tag", ["MODIFIER", "ADDER"])
def test_what_is_in_no_table_is_shown(tmp_path, tag):
    assert is_told(read(tmp_path, 6, entry("POWER", "HKA", entry(tag, "HOUSERULE", alias=MARK))))
