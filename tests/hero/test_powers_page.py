"""docs/powers.md can be played as it is printed."""

import re
from pathlib import Path

import pytest

from phasekeeper.domain.games import every_rule
from tests.table import Fight

PAGE = (Path(__file__).parents[2] / "docs" / "powers.md").read_text(encoding="utf-8")
[ROSTER] = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("line", re.findall(r"\| `(\w+ (?:Wren|Golem) [^`]*)` \|$", PAGE, re.MULTILINE))
def test_each_command_in_its_tables_is_accepted(line):
    assert Fight("hero5", ROSTER).given("start").play(line)["entry"] == 3


def test_each_rule_that_it_names_exists():
    named = {rule for names in re.findall(r"^Rules: (.*)\.$", PAGE, re.MULTILINE) for rule in names.split(", ")}
    assert named - every_rule().keys() == set()
