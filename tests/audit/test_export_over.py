"""An export replaces only what an export of the same fight left there."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports import export_to
from phasekeeper.session import Store
from tests.audit.cast import run, started
from tests.store.rig import prepare, reopened

every_format = pytest.mark.parametrize("ending", [".jsonl", ".md", ".csv", ".html", ".toml"])


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@every_format
def test_an_earlier_export_of_the_fight_is_replaced(tmp_path, ending):
    fight = started()
    export_to(fight.history, path := tmp_path / f"docks{ending}")
    before = path.read_bytes()
    assert export_to(fight.given("edit Wren str 11").history, path).kept is None
    assert path.read_bytes() != before
    assert names(tmp_path) == [path.name]


@every_format
@pytest.mark.parametrize("what", ["notes", "another fight's", "annotated"])
def test_any_other_file_is_kept_beside_it_and_named(tmp_path, ending, what):
    fight, path = started(), tmp_path / f"docks{ending}"
    if what != "notes":
        export_to(fight.history if what == "annotated" else started().given("edit Wren str 11").history, path)
    if what != "another fight's":
        with path.open("a") as file:
            file.write("The duke did it.")
    before = path.read_bytes()
    lines, kept = export_to(fight.history, path)
    assert (kept.name, kept.read_bytes()) == (f"docks.kept{ending}", before)
    assert f"kept as {kept}" in lines[-1]
    assert path.read_bytes() != before


def test_a_kept_file_takes_no_others_place_and_a_program_is_told_of_it(tmp_path):
    prepare(store := tmp_path / "fights.db")
    for name in ("notes.md", "notes.kept.md"):
        (tmp_path / name).write_text(name)
    status, reply = run(store, "export", "test", tmp_path / "notes.md")
    assert (status, reply["kept"]) == (0, str(tmp_path / "notes.kept-2.md"))
    assert [(tmp_path / name).read_text() for name in ("notes.kept.md", "notes.kept-2.md")] == [
        "notes.kept.md",
        "notes.md",
    ]


@pytest.mark.parametrize("way", ["itself", "a link", "a hard link", "its side file", "another store"])
def test_a_store_is_never_written_over(tmp_path, way):
    fight = prepare(file := tmp_path / "fights.jsonl")
    path = file if way == "itself" else tmp_path / "out.jsonl"
    match way:
        case "a link" | "its side file":
            path.symlink_to(file if way == "a link" else f"{file}-wal")
        case "a hard link":
            path.hardlink_to(file)
        case "another store":
            shutil.copy(file, path)
    with Store(file) as store, pytest.raises(Refusal, match="is a store"):
        export_to(store.open("test").history, path)
    assert reopened(file) == fight


# The process says when its draft is written, and waits there in naps: one long wait could miss the signal.
STALLING = """
import os, time
from phasekeeper.__main__ import main
os.fsync = lambda _: (print("written", flush=True), [time.sleep(0.05) for _ in range(2000)])
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_an_export_that_is_stopped_leaves_nothing(tmp_path, name):
    prepare(store := tmp_path / "store" / "fights.db")
    command = [sys.executable, "-c", STALLING, "export", "test", tmp_path / "docks.md", "--db", store]
    number = getattr(signal, name)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        assert process.stdout.readline() == b"written\n"
        assert len(names(tmp_path)) == 2
        process.send_signal(number)
        assert process.wait(60)
    assert names(tmp_path) == ["store"]
