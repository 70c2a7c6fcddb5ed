"""Whatever a fight accepts can be exported and imported again, and what it cannot hold is refused in little memory."""

import shutil

import pytest

from phasekeeper.exports import export_to
from phasekeeper.session import Store
from phasekeeper.store import room
from tests.store.rig import duel, prepare, run, start

CAPPED = ["prlimit", f"--as={400 << 20}"]
capped = pytest.mark.skipif(not shutil.which("prlimit"), reason="cannot cap a process's memory here")


def crowd(folder, count, notes):
    """Each note is 500 bytes of every member's sheet."""
    text = f'rules = "hero5"\n[[combatant]]\nname = "Rat"\ncount = {count}\nnotes = {["x" * 497] * notes}\n'
    (path := folder / "rats.toml").write_text(text)
    return path


@capped
@pytest.mark.parametrize("command", ["new big", "check", "do test"])
def test_a_small_roster_that_stands_for_a_vast_fight_is_refused(file, tmp_path, command):
    prepare(file)
    roster = crowd(tmp_path, 490, 1000)
    (reply,) = run(file, *command.split(), f'join "{roster}"' if "do" in command else roster, wrapper=CAPPED)
    assert "sheets come to at most 10 MB" in reply["message"]


@capped
def test_the_largest_fight_that_is_accepted_is_exported_and_imported(file, tmp_path):
    (made,) = run(file, "new", "big", crowd(tmp_path, 500, 38), wrapper=CAPPED)
    run(file, "export", "big", tmp_path / "again.jsonl", wrapper=CAPPED)
    (imported,) = run(file, "import", tmp_path / "again.jsonl", wrapper=CAPPED)
    assert imported["head"] == made["head"]
    assert "warning" not in imported


def test_sheets_cannot_pass_the_limit_a_few_at_a_time(tmp_path):
    session = Store(":memory:").create("big", None, [crowd(tmp_path, 19, 1000)])
    assert "at most 10 MB" in session.send("add 1 Rat").refusal.message
    assert session.send('leave "Rat 1"').ok
    assert session.send("add 1 Rat").ok


def test_a_fight_stops_at_the_last_entry_that_import_would_take(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "MOST_ENTRIES", 3)
    fight = duel(store := Store(":memory:"), 3)
    assert "at most 3 entries" in fight.refusal("next").message
    export_to(fight.history, tmp_path / "full.jsonl")
    assert store.import_log(tmp_path / "full.jsonl").history.head == fight.history.head


@capped
@pytest.mark.parametrize(("megabytes", "limit"), [(5, "at most 2000 characters"), (21, "at most 20 MB")])
def test_an_endless_line_of_a_script_is_refused(file, megabytes, limit):
    prepare(file)
    out, _ = start(file, "do", "test", wrapper=CAPPED).communicate("note " + "x" * megabytes * 1_000_000 + "\n")
    assert limit in out
