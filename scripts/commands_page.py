"""Write the tables of docs/commands.md from the parser's verbs: .venv/bin/python scripts/commands_page.py"""

from collections.abc import Iterable
from pathlib import Path

from phasekeeper.language.interpreter import GAME_VERBS, verbs_of
from phasekeeper.language.verb import Verb

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
MARK = "<!-- From here on, written by scripts/commands_page.py from the verbs in app/language/. -->\n"


def page() -> str:
    shared = [verb for verb in verbs_of("hero5") if verb not in GAME_VERBS["hero5"]]
    tables = {"Any game": shared, "HERO": GAME_VERBS["hero5"], "Novus": GAME_VERBS["novus"]}
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return introduction + MARK + "".join(_table(title, verbs) for title, verbs in tables.items())


def _table(title: str, verbs: Iterable[Verb]) -> str:
    rows = (
        (f"`{f'{verb.name} {verb.usage}'.strip()}`", f"{verb.help} Short: `{verb.short}`" if verb.short else verb.help)
        for verb in verbs
    )
    cells = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return f"\n## {title}\n\n| Command | Does |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in cells)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
