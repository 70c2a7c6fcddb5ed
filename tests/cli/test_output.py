"""Output that goes to a file or a pipe, and what is said of the files that were read."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.store.rig import PHASEKEEPER, prepare, reopened


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    prepare(store := tmp_path / "fights.db")
    command = [*PHASEKEEPER, "do", "test", 'note "Łukasz → 武蔵"', "--db", store]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łukasz → 武蔵" in out.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(("arguments", "entries"), [("do test next next", 3), ("log test --json", 2), ("--help", 2)])
def test_output_to_a_full_device_ends_with_a_message(tmp_path, arguments, entries):
    prepare(store := tmp_path / "fights.db")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PHASEKEEPER, "--db", store, *arguments.split()], stdout=full, stderr=subprocess.PIPE)
    assert done.stderr == b"The output cannot be written: No space left on device. Any play is stored all the same.\n"
    assert (done.returncode, reopened(store).version) == (1, entries)


@pytest.mark.parametrize("command", ["check gang.csv", "new docks gang.csv --rules hero5", "do test 'join gang.csv'"])
def test_what_was_skipped_is_told_by_every_command_that_reads_the_file(tmp_path, monkeypatch, command):
    note = "gang.csv: the column `player` is not a roster key, and was skipped."
    monkeypatch.chdir(tmp_path)
    Path("gang.csv").write_text("name,player\nWren,Sam\n")
    for name in ("a.db", "b.db"):
        prepare(tmp_path / name)
    assert note in CliRunner().invoke(main, f"{command} --db a.db").stdout
    assert json.loads(CliRunner().invoke(main, f"{command} --db b.db --json").stdout)["notes"] == [note]
