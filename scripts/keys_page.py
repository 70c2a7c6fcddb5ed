"""Write the tables of docs/hero-keys.md from the keys' meanings: .venv/bin/python scripts/keys_page.py"""

from collections.abc import Mapping
from pathlib import Path

from phasekeeper.rosters.fields import Key
from phasekeeper.rosters.games import keys_of
from phasekeeper.rosters.hero.meanings import MEANINGS
from phasekeeper.rosters.meanings import Meaning, Meanings

PAGE = Path(__file__).parent.parent / "docs" / "hero-keys.md"
MARK = "<!-- From here on, written by scripts/keys_page.py from app/rosters/hero/meanings.py. -->\n"


def page() -> str:
    own = {**keys_of("hero5"), **keys_of("hero6")}
    keys = {name: own[name].keys if name else own for name in MEANINGS}
    lists = [_table(each, keys[name], name) for name, each in MEANINGS.items()]
    shared = {part.title: _table(part, keys[name]) for name, each in MEANINGS.items() for part in each.shared}
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "".join((*lists, *shared.values()))


def _table(meanings: Meanings, keys: Mapping[str, Key], name: str = "") -> str:
    links = " and ".join(f"[{each.title}](#{each.title.lower().replace(' ', '-')})" for each in meanings.shared)
    lead = " ".join(filter(None, (name and f"In the list `{name}`.", links and f"See also {links}.")))
    rows = "".join(f"| `{each.keys}` | {_told(each, keys)} |\n" for each in meanings.own)
    return f"\n## {meanings.title}\n\n" + (f"{lead}\n\n" if lead else "") + f"| Key | Meaning |\n|---|---|\n{rows}"


def _told(meaning: Meaning, keys: Mapping[str, Key]) -> str:
    choices = dict.fromkeys(f"`{word}`" for name in meaning.keys.split() for word in keys[name].choices)
    return f"{meaning.text}. Choose from {', '.join(choices)}" if choices else meaning.text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
