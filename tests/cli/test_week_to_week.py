"""Renaming, archiving and finding fights, and carrying a party into the next."""

import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.table import character

GUN = [{"name": "Gun", "kind": "ranged", "damage": "4d6", "charges": 6}]
HERO = 'rules = "hero5"\n' + character("Ana", side="party", dex=20, attacks=GUN) + character("Orc")
NOVUS = 'rules = "novus"\n' + character("Ana", side="party", sp=9) + character("Orc")


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hero.toml").write_text(HERO)
    (tmp_path / "novus.toml").write_text(NOVUS)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [*arguments, "--db", "fights.db", "--json"])
        assert result.exit_code == status, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    run("new", "Docks", "hero.toml")
    return run


def names(shell, *arguments):
    return sorted(each["name"] for each in shell("list", *arguments))


def test_a_renamed_fight_keeps_its_head_and_its_forks(shell):
    shell("fork", "Docks", "Other", "--at", "1")
    [before] = shell("list", "docks")
    shell("rename", "docks", "Pier 9")
    assert names(shell) == ["Other", "Pier 9"]
    assert shell("verify", "Pier 9")[0]["head"] == before["head"]
    assert shell("verify", "Other")[0]["ok"]


@pytest.mark.parametrize("name", ["other", "", "x" * 101])
def test_a_name_that_is_taken_or_no_good_is_refused(shell, name):
    shell("new", "Other", "hero.toml")
    assert shell("rename", "Docks", name, status=1)[0]["rule"] == "INPUT"
    assert names(shell) == ["Docks", "Other"]


def test_an_archived_fight_is_left_out_but_still_plays_and_comes_back(shell):
    shell("archive", "Docks")
    assert (names(shell), names(shell, "--all")) == ([], ["Docks"])
    assert "archived fight" in shell("new", "Docks", "hero.toml", status=1)[0]["message"]
    shell("do", "Docks", "start")
    shell("archive", "Docks", "--undo")
    assert names(shell) == ["Docks"]


def test_fights_are_found_by_name_rules_or_cast(shell):
    shell("new", "Barrow", "novus.toml")
    assert [names(shell, *words) for words in (["ock"], ["novus", "orc"], ["troll"])] == [["Docks"], ["Barrow"], []]


@pytest.mark.parametrize(
    ("rest", "vitals", "conditions", "charges"),
    [
        ("none", (-3, -1), ["dying", "prone", "unconscious"], 5),
        ("short", (20, -1), [], 5),
        ("full", (20, 10), [], 6),
    ],
)
def test_a_carried_party_comes_as_its_rest_left_it(shell, rest, vitals, conditions, charges):
    shell("do", "Docks", "start", "attack Orc roll 18", "set Ana body -1", "set Ana stun -3")
    shell("new", "Next", "hero.toml", "--carry", "Docks", "--rest", rest)
    [ana] = shell("do", "Next", "show Ana")
    assert ((ana["stun"], ana["body"]), sorted(ana["conditions"])) == (vitals, conditions)
    shown = CliRunner().invoke(main, ["do", "Next", "Ana: odds Orc", "--db", "fights.db"]).output
    assert f"{charges} Charges left" in shown
    assert shell("verify", "Next")[0]["ok"]


@pytest.mark.parametrize(("rest", "left"), [("short", 2), ("full", 9)])
def test_spell_points_come_back_only_with_a_full_rest(shell, rest, left):
    shell("new", "Barrow", "novus.toml")
    shell("do", "Barrow", "set Ana sp 2")
    shell("new", "Next", "--carry", "Barrow", "--rest", rest)
    assert shell("do", "Next", "show Ana")[0]["sp"] == left


def test_a_changed_sheet_with_fewer_spell_points_than_were_spent_has_none(shell, tmp_path):
    shell("new", "Barrow", "novus.toml")
    shell("do", "Barrow", "set Ana sp 2")
    (tmp_path / "novus.toml").write_text(NOVUS.replace("sp = 9", "sp = 4"))
    shell("new", "Next", "novus.toml", "--carry", "Barrow", "--rest", "short")
    assert shell("do", "Next", "show Ana")[0]["sp"] == 0


def test_do_warns_before_a_held_action_is_lost(shell):
    replies = shell("do", "Docks", "start", 'hold "for the door"', "next")
    assert replies[-1]["warnings"] == ["Ana's held action (for the door) runs out as Segment 4 begins."]


def test_a_search_finds_someone_who_came_late_whatever_his_accents(shell):
    shell("do", "Docks", "add Zoë")
    assert (names(shell, "zoe"), names(shell, "zara")) == (["Docks"], [])


def test_carrying_names_who_and_what_stays_behind(shell):
    joining = ("add Bo side party", "add Cy side party", "add Imp")
    shell("do", "Docks", *joining, "leave Bo", "leave Imp", "mark Cy dead", "option heroic")
    died, left, options = shell("new", "Next", "--carry", "Docks")[0]["notes"]
    assert (died.startswith("Cy died"), left.startswith("Bo left"), "had heroic" in options) == (True, True, True)


@pytest.mark.parametrize(("rest", "left", "jammed"), [("none", 6, True), ("short", 10, True), ("full", 10, False)])
def test_a_reserve_and_a_jammed_power_are_carried_too(shell, tmp_path, rest, left, jammed):
    gun = {"name": "Gun", "kind": "ranged", "damage": "8d6", "reserve": "Cell", "activation": 9, "failure": "jammed"}
    eve = character("Eve", side="party", dex=30, attacks=[gun], reserves=[{"name": "Cell", "end": 10, "rec": 1}])
    (tmp_path / "eve.toml").write_text('rules = "hero5"\n' + eve + character("Imp"))
    shell("new", "Roof", "eve.toml")
    shell("do", "Roof", "start", "attack Imp activation 18")
    shell("new", "Next", "eve.toml", "--carry", "Roof", "--rest", rest)
    assert shell("do", "Next", "start", "show Eve")[-1]["reserves"] == {"Cell": left}
    assert shell("do", "Next", "attack Imp", status=int(jammed))[0].get("rule") == ("POWER-LOST" if jammed else None)
    assert shell("verify", "Next")[0]["ok"]
