"""The benchmarks still run. What they measure is not judged here."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="they need a pseudo-terminal")
def test_a_tiny_run_prints_every_figure_with_its_baseline(tmp_path):
    arguments = ["--events", "100", "200", "--rounds", "2", "--cache", str(tmp_path)]
    table = subprocess.check_output(
        [sys.executable, "-m", "benchmarks", *arguments], cwd=Path(__file__).parents[2], encoding="utf-8"
    )
    rows = [line for line in table.splitlines() if "× |" in line]
    figures = ("Full rebuild", "stock", "Opening", "Seek", "Undo", "`why`", "One command", "Enter", "First", "`verify`")
    assert [figure for figure in figures if not any(figure in row for row in rows)] == []
