import doctest
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import phasekeeper
from tests.hero.cast import KESTREL, SLAG

PAGE = Path(__file__).parents[2] / "docs" / "python-api.md"


@pytest.fixture
def fight(tmp_path):
    (roster := tmp_path / "duel.toml").write_text(KESTREL + SLAG, encoding="utf-8")
    with phasekeeper.Store(tmp_path / "fights.db") as store:
        yield store.create("duel", "hero5", roster)


def test_the_manuals_example_runs_as_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1])
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_manual_names_every_public_member():
    page = PAGE.read_text(encoding="utf-8")
    members = [name for kind in (phasekeeper.Store, phasekeeper.Fight) for name in vars(kind) if name[0] != "_"]
    assert [name for name in (*phasekeeper.__all__, *members) if f"`{name}" not in page] == []


def test_importing_the_package_loads_nothing_else():
    code = "import sys, phasekeeper; print([m for m in sys.modules if m.startswith(('phasekeeper.', 'msgspec'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_all_that_comes_out_is_plain_data(fight):
    data = [fight.send("start"), fight.send("attack Slag"), fight.state(), *fight.events(), *fight.entries()]
    assert json.loads(json.dumps(data)) == data


def test_events_are_those_that_stand_and_entries_are_all_that_were_recorded(fight):
    for command in ("start", 'note "first"', 'note "second"', "undo", 'amend 3 note "mended"'):
        fight.send(command)
    notes = [(event["entry"], event["text"]) for event in fight.events() if event["type"] == "NoteTaken"]
    assert notes == [(3, "mended")]
    assert [entry["type"] for entry in fight.entries(4)] == ["Played", "Undone", "Amended"]


def test_a_fight_sees_what_another_writer_adds(fight, tmp_path):
    with phasekeeper.Store(tmp_path / "fights.db") as other:
        other.open("DUEL").send("start")
    assert [entry["number"] for entry in fight.entries()] == [1, 2]


@pytest.mark.parametrize("entry", [0, 9, -1])
def test_the_state_at_an_entry_that_does_not_exist_is_refused(fight, entry):
    with pytest.raises(phasekeeper.Refusal, match="INPUT"):
        fight.state(at=entry)


def test_a_refusal_can_be_copied_and_pickled():
    with pytest.raises(phasekeeper.Refusal) as raised:
        phasekeeper.Store("")
    twin = pickle.loads(pickle.dumps(raised.value))
    assert (twin.rule, twin.message) == ("INPUT", raised.value.message)


def test_one_option_needs_no_list():
    with phasekeeper.Store(":memory:") as store:
        assert store.create("Yard", "hero5", options="heroic").state()["options"] == ["heroic"]
