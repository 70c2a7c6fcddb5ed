"""The README's fight plays as printed, and the manual's links and generated tables are current."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_fight_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PHASEKEEPER_DB", str(tmp_path / "fights.db"))
    session = re.search(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)[1]
    exchanges = [each.partition("\n") for each in session.split("$ phasekeeper ")[1:]]
    assert exchanges
    for command, _, shown in exchanges:
        assert CliRunner().invoke(main, shlex.split(command)).output.split() == shown.split()


def test_the_commands_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "commands_page.py"))
    current = script["page"]() == script["PAGE"].read_text(encoding="utf-8")
    assert current, "A verb has changed. Run: .venv/bin/python scripts/commands_page.py"


def test_the_commands_page_names_every_subcommand():
    table = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8").partition("## The command language")[0]
    assert [name for name in main.list_commands(None) if f"`{name}" not in table] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / path if path else page).read_text(encoding="utf-8", errors="replace")  # or a picture
        headings = re.findall(r"^#+ (.*)", text, re.M)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
