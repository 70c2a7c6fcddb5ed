"""The docs' walk-through and their recipe for the hash chain really work."""

import re
import subprocess
import sys
from pathlib import Path

from phasekeeper.session import Store

ROOT = Path(__file__).parents[2]
LOG = ROOT / "replays" / "tramyard.jsonl"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_walk_through_shows_what_the_commands_print():
    store = Store(":memory:")
    session = store.fork(store.import_log(LOG).name, "argument", 11)
    for block in blocks("auditing.md", "text"):
        command, *shown = block.splitlines()
        printed = [line.split() for line in session.send(command.removeprefix("> ")).lines]
        assert [line for line in shown if line.split() not in printed] == [], command
    assert session.state == store.open("tramyard").history.at(12).state


def test_the_recipe_checks_a_chain():
    [recipe] = blocks("log-format.md", "python")
    done = subprocess.run([sys.executable, "-c", recipe, LOG], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == Store(":memory:").import_log(LOG).history.head
