import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.session import Store
from tests.rosters.samples import (
    character,
    checked,
    element,
    hdc,
    imported,
    modifier,
    noted,
    power,
    problems,
    saved,
    sheets,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "latin-1"])
def test_the_bytes_tell_the_encoding_whatever_the_declaration_says(tmp_path, encoding):
    assert sheets(saved(tmp_path, "a.hdc", "\n " + character(name="Zoë"), encoding))[0].name == "Zoë"


@pytest.mark.parametrize(
    ("parts", "rules"),
    [
        ({"template": "builtIn.Heroic6E.hdt"}, "hero6"),
        ({"template": "builtIn.Normal.hdt"}, "hero5"),
        ({"template": "C:\\Users\\private\\ours.hdt", "bought": {"ocv": 1}}, "hero6"),
        ({"template": "", "bought": {"com": 0}}, "hero5"),
    ],
)
def test_the_file_tells_its_edition(tmp_path, parts, rules):
    assert checked(hdc(tmp_path, **parts)).roster.rules == rules


def test_mixed_editions_are_named(tmp_path):
    fifth, sixth = hdc(tmp_path), hdc(tmp_path, "builtIn.Heroic6E.hdt", "Wren", file="wren.hdc")
    assert "marlin.hdc is for HERO System 5th Edition; wren.hdc is for HERO System 6th" in problems(fifth, sixth)[0]
    assert "but the fight is HERO System 6th" in problems(fifth, rules="hero6")[0]


def test_a_heroic_template_is_pointed_out(tmp_path):
    assert noted(imported(tmp_path, "builtIn.Heroic.hdt"), "`heroic`")
    assert not noted(imported(tmp_path), "`heroic`")


def test_whatever_is_not_played_is_on_the_card_unless_it_has_no_bearing_on_a_fight(tmp_path):
    sheet = imported(
        tmp_path,
        powers=[power("SUMMON", 3, name="Call"), power("FTL"), power("HOUSERULE", name="Hex")],
        disadvantages=[element("DISAD", xmlid="ENRAGED", alias="Enraged"), element("DISAD", xmlid="HUNTED")],
    )
    assert sheet.unplayed == ("Call, Summon (×3)", "Hex, Houserule", "Enraged")


def test_check_says_how_much_is_played(tmp_path):
    spell = power("RKA", 1, modifier("GESTURES", -0.25), name="Spell")
    path = hdc(tmp_path, powers=[power("RKA", 2), spell, power("CLINGING", name="Grip"), power("FTL")])
    assert (
        "Played: 2 of 3 combat purchases, 1 of them with a note"
        in CliRunner().invoke(main, ["check", str(path)]).stdout
    )
    reply = json.loads(CliRunner().invoke(main, ["check", "--json", str(path)]).stdout)
    assert reply["purchases"] == {"total": 3, "played": 2, "with_note": ["Spell"], "not_played": ["Grip, Clinging"]}


def test_a_long_list_is_split_between_names(tmp_path):
    names = [f"The Sword Of The {number}th King" for number in range(40)]
    sheet = imported(tmp_path, equipment=[power("HKA", 1, name=name, carried="No") for name in names])
    assert len(sheet.notes) > 1
    assert all(noted(sheet, "Not carried", name) for name in names)


def test_remarks_that_outgrow_a_note_go_on_the_card(tmp_path):
    limits = [modifier("MODIFIER", -0.25, alias=f"Condition {number} " + "x" * 90) for number in range(9)]
    sheet = imported(tmp_path, powers=[power("RKA", 1, *limits, name="Curse")])
    assert all(f"Condition {number}" in sheet.attack("Curse").note + "".join(sheet.unplayed) for number in range(9))


def test_no_player_and_no_folder_reaches_the_log(tmp_path):
    (folder := tmp_path / "private").mkdir()
    nameless = hdc(folder, "/home/private/ours.hdt", "", {"com": 0}, file="Private Player.hdc")
    session = Store(":memory:").create("fight", rosters=[nameless])
    assert session.send(f'join "{hdc(folder)}"').ok
    assert list(session.state.combatants) == ["Unnamed", "Marlin"]
    assert "private" not in repr(list(session.history.entries())).casefold()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE c [<!ENTITY a "b">]><CHARACTER>&a;</CHARACTER>', "entities are refused"),
        (character()[:-20], "not whole XML"),
        ("<html/>", "seems to be a web page"),
        ("", "is empty"),
        ("<SHEET/>", "no Hero Designer character"),
        (character("builtIn.Vehicle6E.hdt"), "is a vehicle"),
        (character(""), "does not tell its edition"),
        (character(bought={"str": "NaN"}), "line 6: LEVELS must be a number"),
        (character(powers=[power("RKA", 900, name="Doom")]), "Doom: An attack has at most 200 dice"),
        ("<CHARACTER>" + "<A>" * 50, "at most 32 deep"),
        ("<CHARACTER>" + "<A/>" * 20_000, "at most 20,000 elements"),
    ],
    ids=["entity", "cut", "html", "empty", "xml", "vehicle", "edition", "number", "dice", "deep", "wide"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, text, cause):
    assert cause in problems(saved(tmp_path, "a.hdc", text))[0]
