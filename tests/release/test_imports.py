"""Commands that draw no screen start without the libraries that are slow to load."""

import json
import subprocess
import sys

from phasekeeper.bundled import bundled_fights
from phasekeeper.cli import main

SCREENS = {"play", "replay", "watch", "serve"}

# One process runs them all, and then tells what it has loaded.
RUNNER = """
import json, sys
from phasekeeper.cli import main

for arguments in json.loads(sys.argv[1]):
    try:
        main(arguments)
    except SystemExit as exit:
        assert not exit.code, arguments
print(json.dumps(sorted({name.partition(".")[0] for name in sys.modules})))
"""


def test_no_command_but_the_screens_imports_textual_or_the_postgres_driver(tmp_path, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_DB", str(tmp_path / "fights.db"))
    fight = bundled_fights()[0]
    commands = [
        ["new", "one", "--rules", fight.rules, *(f"--option={each}" for each in fight.options), fight.roster],
        ["do", "one", "start", "show", "why 2", "help", "undo"],
        ["list"],
        ["forecast", "one", "--fights", "2"],
        ["matchups", "one"],
        ["schema"],
        ["log", "one"],
        ["fork", "one", "two", "--at", "2"],
        *(["export", "one", f"one.{ending}"] for ending in ("jsonl", "md", "csv", "html")),
        ["import", "one.jsonl", "--as", "three"],
        ["rename", "three", "four"],
        ["archive", "four"],
        ["library"],
        ["verify", "one"],
        ["check", fight.roster, "--rules", fight.rules],
    ]
    helps = [["--help"], *([name, "--help"] for name in main.commands)]
    assert set(main.commands) - SCREENS <= {arguments[0] for arguments in commands}, "add the new command above"
    said = subprocess.check_output([sys.executable, "-c", RUNNER, json.dumps(commands + helps)], cwd=tmp_path)
    assert {"textual", "psycopg", "python_calamine"}.isdisjoint(json.loads(said.splitlines()[-1]))


def test_a_command_that_reads_no_file_does_not_load_the_decoder(tmp_path, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_DB", str(tmp_path / "fights.db"))
    commands = [["new", "one", "--rules", "hero5"], ["do", "one", "show"], ["list"]]
    said = subprocess.check_output([sys.executable, "-c", RUNNER, json.dumps(commands)], cwd=tmp_path)
    assert "chardet" not in json.loads(said.splitlines()[-1])
