"""The processes that play a forecast, and the ways in which a program and a person reach them."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from phasekeeper import Refusal, Store
from phasekeeper.cli import main
from phasekeeper.forecasts import run
from tests.forecast.cast import CASTS, blaster, duel


@pytest.fixture
def workers(monkeypatch):
    """Each that is started, and they are started at once."""
    started, popen = [], subprocess.Popen

    def noting(*arguments, **keys):
        started.append(popen(*arguments, **keys))
        return started[-1]

    monkeypatch.setattr(run, "ALONE", 0)
    monkeypatch.setattr(run.subprocess, "Popen", noting)
    return started


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "duel.toml").write_text(blaster("Ash", "party") + blaster("Bram"), encoding="utf-8")
    return path


@pytest.fixture
def fight(roster):
    with Store(":memory:") as store:
        yield store.create("Duel", "hero5", roster)


@pytest.mark.parametrize("rules", CASTS)
def test_any_number_of_cores_gives_the_same_answer(rules, workers):
    fight = duel(rules, {"count": 2}, {"count": 2})
    assert fight.play("forecast fights 20 cores 3") == fight.play("forecast fights 20 cores 1")
    assert len(workers) == 3


def test_stopping_gives_the_fights_so_far_and_leaves_no_process(fight, workers):
    found = fight.forecast(100_000, cores=2, progress=lambda done, total: done < 10)
    assert found == fight.forecast(10, cores=1) | {"interrupted": True}
    assert [each.poll() is None for each in workers] == [False, False]


def test_ctrl_c_leaves_no_process(fight, workers):
    def interrupt(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fight.forecast(100_000, cores=2, progress=interrupt)
    assert [each.poll() is None for each in workers] == [False, False]


def test_the_share_of_a_worker_that_dies_is_still_played(fight, workers):
    found = fight.forecast(40, cores=2, progress=lambda done, total: workers and workers[-1].kill())
    assert found == fight.forecast(40, cores=1)


def test_it_is_played_even_where_no_process_can_be_started(fight, workers, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    assert fight.forecast(10, cores=2) == fight.forecast(10, cores=1)


def test_a_script_needs_no_main_guard(roster, tmp_path):
    script = tmp_path / "balance.py"
    script.write_text(
        "import phasekeeper, phasekeeper.forecasts.run\n"
        "phasekeeper.forecasts.run.ALONE = 0\n"
        "print('once')\n"
        "print(phasekeeper.Store(':memory:').create('Duel', 'hero5', 'duel.toml').forecast(20, cores=2)['fights'])\n"
    )
    ran = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (ran.stdout.split(), ran.stderr) == (["once", "20"], "")


@pytest.mark.parametrize("keys", [{"fights": 0}, {"fights": "many"}, {"at": 5}, {"spread": "pirates"}, {"cores": 0}])
def test_the_api_refuses_what_the_command_would(fight, keys):
    with pytest.raises(Refusal):
        fight.forecast(**keys)


def test_the_api_gives_a_fight_that_either_side_won(fight):
    for side, loser in (("party", "Bram"), ("foes", "Ash")):
        sample = fight.sample(fight.forecast(20)["sides"][side]["sample"])
        assert "unconscious" in sample.state()["combatants"][loser]["conditions"]
    assert len(list(fight.entries())) == 1


def test_the_subcommand_takes_rosters_and_writes_a_sample_that_verifies(roster, tmp_path):
    out = str(tmp_path / "sample.jsonl")
    ran = CliRunner().invoke(main, ["forecast", str(roster), "--rules=hero5", "--fights=9", "--sample", out, "--json"])
    assert json.loads(ran.stdout)["fights"] == 9
    assert CliRunner().invoke(main, ["verify", out]).exit_code == 0
    assert CliRunner().invoke(main, ["list"]).stdout.count("Forecast") == 0


def test_matchups_is_a_subcommand_too(roster):
    ran = CliRunner().invoke(main, ["matchups", str(roster), "--rules=hero5", "--json"])
    assert json.loads(ran.stdout)["matchups"]["Ash"]["Bram"]["attack"] == "Bolt"
    assert CliRunner().invoke(main, ["matchups", str(roster), "--rules=hero5", "--at=9"]).exit_code == 1
