"""Write docs/rules.md from the rulebook that `rule ID` reads: .venv/bin/python scripts/rules_page.py"""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from phasekeeper import domain
from phasekeeper.domain.games import RULESETS, errata_since, every_rule
from phasekeeper.domain.rulebook import ANY_GAME, Rule

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"

# The order of a rulebook. A chapter that is not named here comes last.
CHAPTERS = (
    "Characteristics",
    "Time and order",
    "Actions",
    "Combat Values",
    "Combat Skill Levels",
    "Conditions and modifiers",
    "Hitting",
    "Maneuvers",
    "Adding damage",
    "Damage and defences",
    "Hit Locations and Knockback",
    "Stunned, Knocked Out and dying",
    "END",
    "Recovery",
    "Other attacks",
)
BASES = {"unconfirmed": "unconfirmed", "house": "house rule", "engine": "Phasekeeper's own"}

HEAD = """\
# The rules

<!-- Written by scripts/rules_page.py. Change a rule where it is declared, in domain/, and run that again. -->

Every refusal and every term of a sum cites one of these ids, and `rule ID` shows the same text during a fight.

| Mark | Means |
|---|---|
| **Reading** | How we settle a point that the book leaves open |
| **Left to the GM** | What Phasekeeper does not track or decide |
| *unconfirmed* | Not checked against the book itself |
| *house rule* | Not in the book |
| *Phasekeeper's own* | About keeping the record, not about the game |
| *firm* | `allow` does not lift it |
"""

ERRATA_HEAD = """
## Errata

What each version of the rules decides otherwise than the one before. Version 1 is release 1's.
[Older rulings stand](auditing.md#older-rules) in the fights that hold them.

| Version | Id | Change |
|---|---|---|
"""


def page() -> str:
    for module in pkgutil.walk_packages(domain.__path__, f"{domain.__name__}."):
        importlib.import_module(module.name)
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield HEAD.rstrip()
    for game in sorted({rule.game for rule in every_rule().values()}, key=lambda game: (game == ANY_GAME.game, game)):
        rules = sorted((rule for rule in every_rule().values() if rule.game == game), key=lambda rule: rule.id)
        yield f"\n## {game}"
        if doubtful := [rule.id for rule in rules if rule.basis == "unconfirmed"]:
            yield f"\nUnconfirmed: {', '.join(doubtful)}."
        for chapter in sorted({rule.chapter for rule in rules}, key=_place):
            yield f"\n### {chapter}\n\n| Id | Rule |\n|---|---|"
            yield from (_row(rule) for rule in rules if rule.chapter == chapter)
    yield ERRATA_HEAD.rstrip()
    errata = dict.fromkeys(each for rules in RULESETS for each in errata_since(1, rules))
    yield from (f"| {each.version} | {each.rule} | {each.text} |" for each in errata)


def _place(chapter: str) -> tuple[int, str]:
    return CHAPTERS.index(chapter) if chapter in CHAPTERS else len(CHAPTERS), chapter


def _row(rule: Rule) -> str:
    basis = "" if rule.game == ANY_GAME.game else BASES.get(rule.basis, "")
    marks = ", ".join(filter(None, (basis, "firm" if rule.firm else "")))
    parts = (
        rule.text,
        rule.reading and f"**Reading:** {rule.reading}",
        rule.gm and f"**Left to the GM:** {rule.gm}",
        marks and f"*({marks})*",
    )
    text = " ".join(filter(None, parts)).replace("|", "\\|")
    return f"| {rule.id} | {text} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
