"""A fight imports only its own game, and reads the same as it does when every game is imported."""

import json
import subprocess
import sys

import pytest

from phasekeeper.bundled import bundled_fights
from phasekeeper.projections.games import VIEWS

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


def test_a_command_that_opens_no_fight_imports_no_game(tmp_path):
    assert run(["--help"], ["list", "--db", str(tmp_path / "none.db")])[1] == []
