import re
import runpy
from pathlib import Path

from phasekeeper.domain.hero.advantages import ADVANTAGES, LIMITATIONS
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.options import OPTIONS
from tests.hero.cast import SLAG, hero

ROOT = Path(__file__).parent.parent
HERO_PAGE = (ROOT / "docs" / "hero.md").read_text(encoding="utf-8")
KEYS_PAGE = (ROOT / "docs" / "hero-keys.md").read_text(encoding="utf-8")
POWERS_PAGE = (ROOT / "docs" / "powers.md").read_text(encoding="utf-8")


def test_the_rules_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "rules_page.py"))
    current = script["PAGE"].read_text(encoding="utf-8") == script["page"]()
    assert current, "A rule has changed. Run: .venv/bin/python scripts/rules_page.py"


def test_the_hero_page_names_every_option_condition_and_advantage():
    words = {*OPTIONS[5], *OPTIONS[6], *CONDITIONS, *ADVANTAGES, *LIMITATIONS} - {"dying", "dead"}
    assert [word for word in words if f"`{word}`" not in HERO_PAGE + KEYS_PAGE + POWERS_PAGE] == []


def test_the_hero_pages_roster_can_be_played():
    (roster,) = re.findall(r"```toml\n(.*?)```", KEYS_PAGE, re.DOTALL)
    fight = hero(roster, SLAG).given("start", "levels ocv 2")
    assert fight.play("odds Slag as Heron Kick")["ocv"] == 10
