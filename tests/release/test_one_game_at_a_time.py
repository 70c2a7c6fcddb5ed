"""A fight imports only its own game, and reads the same as it does when every game is imported."""

import json
import subprocess
import sys

import pytest

from phasekeeper.bundled import bundled_fights
from phasekeeper.projections.games import VIEWS
from tests.rosters.samples import hdc, level

FIGHTS = {fight.rules: fight for fight in bundled_fights()}

RUNNER = """
import json, sys
from phasekeeper.cli import main
from phasekeeper.projections.games import VIEWS

commands, imported = json.loads(sys.argv[1])
for rules in imported:
    VIEWS[rules]
for arguments in commands:
    try:
        main(arguments)
    except SystemExit as exit:
        assert not exit.code, arguments
print(json.dumps([game for game in ("hero", "novus") if f"phasekeeper.domain.{game}" in sys.modules]))
"""


def run(*commands, imported=()):
    *said, games = subprocess.check_output(
        [sys.executable, "-c", RUNNER, json.dumps([commands, imported])]
    ).splitlines()
    return said, json.loads(games)


@pytest.fixture(params=FIGHTS)
def fight(request, tmp_path, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_DB", str(tmp_path / "fights.db"))
    run(["import", str(FIGHTS[request.param].log), "--as", "one"])
    return FIGHTS[request.param]


def test_one_game_tells_a_fight_as_both_do(fight):
    commands = [["log", "one"], ["verify", "one"], ["do", "one", "show", "why 9", "audit all", "stats", "help"]]
    said, games = run(*commands)
    assert games == [fight.rules.rstrip("56")]
    assert said == run(*commands, imported=list(VIEWS))[0]


def test_a_rule_of_the_other_game_can_be_looked_up(fight):
    said, _ = run(["do", "one", "rule CSL-2PT", "rule ROUND-RESOLVE", "--json"])
    assert [json.loads(line)["ok"] for line in said] == [True, True]


@pytest.mark.parametrize("bundled", bundled_fights(), ids=lambda fight: fight.title)
def test_a_roster_reads_the_same_before_any_fight_is_open(bundled):
    assert run(["check", bundled.roster])[0] == run(["check", bundled.roster], imported=list(VIEWS))[0]


def test_a_hero_designer_file_knows_the_maneuvers_before_any_fight_is_open(tmp_path):
    path = hdc(tmp_path, skills=[level("TIGHT", 2, option_alias="with Block, Dodge, Haymaker")])
    assert b"to cover Block, Dodge, Haymaker." in b"".join(run(["check", str(path), "--json"])[0])


def test_a_command_that_opens_no_fight_imports_no_game(tmp_path):
    assert run(["--help"], ["list", "--db", str(tmp_path / "none.db")])[1] == []
