"""`new`, `do`, `list` and `log`, as a script would use them."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.hero.cast import SLAG, level, wren

HIT = "attack Slag with Gale roll 9 stun 30 body 8"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the program in a folder with a roster, and a store that holds the fight `duel`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PHASEKEEPER_DB", str(tmp_path / "fights.db"))
    (tmp_path / "cast.toml").write_text(wren(level(8)) + SLAG, encoding="utf-8")

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    assert invoke("new", "duel", "--rules", "hero5", "--seed", "1", "cast.toml").exit_code == 0
    return invoke


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_command_gets_one_json_object_with_the_clock(run):
    result = run("do", "duel", "--json", "start", HIT, "odds Slag")
    start, hit, odds = objects(result)
    assert result.exit_code == 0
    assert start.items() >= {"ok": True, "entry": 2, "turn": 1, "segment": 12, "acting": "Wren"}.items()
    assert (hit["entry"], hit["hit"], hit["taken"]) == (3, True, {"stun": 18, "body": 0})
    assert ("entry" in odds, odds["acting"]) == (False, "Wren")


def test_a_later_run_finds_the_fight_as_it_was_left(run):
    run("do", "duel", "start", HIT)
    assert objects(run("do", "duel", "show Slag", "--json"))[0]["stun"] == 32


def test_a_refusal_stops_the_run_with_status_1_and_is_json_too(run):
    result = run("do", "duel", "--json", "start", "levels ocv 3", "next")
    _, refusal = objects(result)
    assert (result.exit_code, refusal["ok"], refusal["rule"]) == (1, False, "CSL-COUNT")
    assert "at most 2" in refusal["message"]


def test_keep_going_goes_on_and_still_ends_with_status_1(run):
    result = run("do", "duel", "--json", "--keep-going", "start", "fly", "next")
    assert (result.exit_code, [each["ok"] for each in objects(result)]) == (1, [True, False, True])


def test_without_json_people_get_sentences_and_refusals_go_to_standard_error(run):
    result = run("do", "duel", "start", "fly")
    assert ("Wren is up" in result.stdout, "INPUT" in result.stderr, "INPUT" in result.stdout) == (True, True, False)


def test_commands_come_from_standard_input_with_blank_lines_and_comments_left_out(run):
    script = f"\ufeffstart\r\n\r\n# her opening shot\r\n{HIT}  # a good one\r\nnext"
    assert [each["entry"] for each in objects(run("do", "duel", "--json", stdin=script.encode()))] == [2, 3, 4]


def test_bytes_that_are_not_text_are_refused_like_any_typo(run):
    [refusal] = objects(run("do", "duel", "--json", stdin=b"\xff\xfe\x00start\n"))
    assert refusal["rule"] == "INPUT"


def test_each_line_of_standard_input_is_answered_before_the_next_is_read(run):
    command = [sys.executable, "-m", "phasekeeper", "do", "duel", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for entry, line in enumerate(["start", "next"], 2):
            print(line, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["entry"] == entry
    assert process.returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["do", "dual", "start"],
        ["log", "dual"],
        ["new", "duel", "--rules", "hero5", "cast.toml"],
        ["new", "other", "--rules", "hero5", "missing.toml"],
        ["new", "other", "--rules", "hero5", "cast.toml", "cast.toml"],
        ["new", "other", "--rules", "hero5", "--option", "fog", "cast.toml"],
        ["new", "", "--rules", "hero5", "cast.toml"],
        ["fork", "duel", "other", "--at", "9"],
        ["import", "missing.jsonl"],
    ],
    ids=" ".join,
)
def test_what_cannot_be_done_has_status_1_and_creates_nothing(run, arguments):
    result = run(*arguments, "--json")
    [refusal] = objects(result)
    assert (result.exit_code, refusal["ok"], bool(refusal["rule"] and refusal["message"])) == (1, False, True)
    assert [each["name"] for each in objects(run("list", "--json"))] == ["duel"]


def test_a_mistyped_fight_gets_the_nearest_name(run):
    assert "duel" in run("do", "dual", "start").stderr


@pytest.mark.parametrize(
    "arguments",
    [["do"], ["new", "other", "--rules", "chess"], ["list", "--fast"], ["fork", "duel", "other", "--at", "x"]],
    ids=" ".join,
)
def test_wrong_usage_has_status_2_with_or_without_json(run, arguments):
    assert run(*arguments).exit_code == 2
    result = run(*arguments, "--json")
    assert (result.exit_code, objects(result)[0]["ok"]) == (2, False)


def test_options_are_off_unless_named(run):
    run("new", "gritty", "--rules", "hero5", "--heroic", "--option", "split-dcv", "cast.toml")
    assert objects(run("do", "duel", "show", "--json"))[0]["options"] == []
    assert objects(run("do", "gritty", "show", "--json"))[0]["options"] == ["heroic", "split-dcv"]


def test_one_seed_gives_one_set_of_dice(run):
    def stories(name, seed):
        run("new", name, "--rules", "hero5", "--seed", seed, "cast.toml")
        return run("do", name, "start", "attack Slag roll 9", "next", "attack Wren").stdout

    assert stories("first", "5") == stories("second", "5") != stories("third", "6")


def test_db_overrides_the_environment_before_or_after_the_subcommand(run):
    run("--db", "other.db", "new", "apart", "--rules", "hero5", "cast.toml")
    assert [each["name"] for each in objects(run("list", "--json", "--db", "other.db"))] == ["apart"]


def test_log_tells_every_entry_and_marks_those_struck_out(run):
    run("do", "duel", "start", HIT, "undo")
    assert [each["status"] for each in objects(run("log", "duel", "--json"))] == [
        "stands",
        "stands",
        "struck",
        "stands",
    ]


def test_a_log_imported_under_another_name_has_the_same_state_and_head(run):
    run("do", "duel", "start", HIT, "next")
    assert run("export", "duel", "duel.jsonl").exit_code == run("import", "duel.jsonl", "--as", "copy").exit_code == 0
    assert objects(run("do", "copy", "show", "--json")) == objects(run("do", "duel", "show", "--json"))


def test_a_refusal_in_a_script_names_its_line(run):
    script = "# the first Phase\nstart\n\nattack Nobody\n"
    assert objects(run("do", "duel", "--json", stdin=script))[-1]["line"] == 4
    assert run("do", "duel", stdin="\nattack Nobody\n").stderr.startswith("Line 2: Refused (INPUT)")


def test_two_lines_in_one_argument_are_refused_unless_in_quotes(run):
    assert "more than one line" in run("do", "duel", "note ready\nstart").stderr
    assert "Note: one two" in run("do", "duel", 'note "one\ntwo"\n').stdout


def test_json_may_come_before_the_subcommand(run):
    assert objects(run("--json", "list"))[0]["name"] == "duel"


def test_an_export_replaces_an_earlier_one_and_keeps_a_roster(run, tmp_path):
    (tmp_path / "gang.csv").write_text("name,dex\nAsh,12\n")
    assert [run("export", "duel", out).exit_code for out in ("log.csv", "log.csv", "gang.csv")] == [0, 0, 0]
    assert (tmp_path / "gang.kept.csv").read_text() == "name,dex\nAsh,12\n"


def test_a_damaged_fight_does_not_replace_its_backup(run, tmp_path):
    run("do", "duel", "start", HIT, "next")
    run("export", "duel", "backup.jsonl")
    sound = (tmp_path / "backup.jsonl").read_bytes()
    with closing(sqlite3.connect(tmp_path / "fights.db")) as store, store:
        edit = "state = CAST(replace(CAST(state AS TEXT), 'stun 30', 'stun 31') AS BLOB)"
        store.execute(f"UPDATE stored_events SET {edit} WHERE originator_version = 3")
    for out in ("backup.jsonl", "salvage.jsonl"):
        result = run("export", "duel", out)
        assert (result.exit_code, "damaged at entry 3" in result.stderr) == (1, True)
    assert (tmp_path / "backup.jsonl").read_bytes() == sound
    assert b"stun 31" in (tmp_path / "salvage.jsonl").read_bytes()
