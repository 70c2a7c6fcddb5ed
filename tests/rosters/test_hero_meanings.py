"""Each key of a HERO roster is explained once, for the form and the manual alike."""

import runpy
from pathlib import Path

import pytest

from phasekeeper.rosters.games import keys_of
from tests.hero.cast import SLAG, hero
from tests.tui.driver import playing

EVERY_GAMES = {"name", "side", "count", "group", "hidden", "notes", "stun_lost", "body_lost", "end_lost"}


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
def test_every_key_has_a_meaning(rules):
    own = [key for key in keys_of(rules).values() if key.name not in EVERY_GAMES]
    listed = [key for table in own for key in table.keys.values() if key.name != "name"]
    assert [key.name for key in (*own, *listed) if not key.meaning] == []


def test_the_keys_page_is_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "keys_page.py"))
    current = script["PAGE"].read_text(encoding="utf-8") == script["page"]()
    assert current, "A key has changed. Run: .venv/bin/python scripts/keys_page.py"


async def test_the_form_puts_forward_what_a_power_needs_and_says_what_it_means():
    async with playing(hero(SLAG), size=(80, 24)) as driver:
        await driver.press("ctrl+n")
        await driver.click("+ Attack")
        await driver.click("Power")
        await driver.type("telek")
        await driver.press("tab")
        assert "The STR of Telekinesis" in driver.text
