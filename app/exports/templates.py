"""The HTML templates of the exported replay and of the live page, which share `parts.html` and `look.css`."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from phasekeeper.domain.rulebook import RULES
from phasekeeper.projections.view import MARKS, Row
from phasekeeper.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment

# The macros of parts.html. A long log calls the recurring ones with the same few values, so each is drawn only once.
PARTS = ("entry_link", "story", "reasons", "combatant", "legend")
RECURRING = ("table", "dice", "rule_links", "who", "figures", "gauge", "values")
PARTS_KEPT = 4000


@cache
def templates(*packages: str) -> "Environment":
    """Those of this package and of these others. Jinja2 is imported only now, as few commands need it."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(each, "") for each in (*packages, __package__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

    @cache
    def macros() -> dict[str, Callable[..., str]]:
        return vars(environment.get_template("parts.html").module)

    def part(name: str) -> Callable[..., str]:
        return lambda *values: macros()[name](*values)

    environment.globals |= {"RULES": RULES, "MARKS": MARKS}
    environment.filters |= {name: part(name) for name in PARTS}
    environment.filters |= {name: lru_cache(PARTS_KEPT)(part(name)) for name in RECURRING}
    environment.filters |= {"tuple": tuple, "labelled": _labelled, "strftime": datetime.strftime}
    return environment


def _labelled(row: Row, columns: Sequence[str]) -> tuple[tuple[str, str], ...]:
    return tuple(row.labelled or zip(columns, row.values, strict=True))


def asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text("utf-8")


def shown(html: str) -> str:
    """All that is rendered passes through this, since escaping leaves control characters in."""
    text = str(html)  # a macro gives `Markup`, which JSON cannot hold
    return text if text.replace("\n", "").isprintable() else "\n".join(map(printable, text.split("\n")))
