"""The HTML templates of the exported replay and of the live page, which share `parts.html` and `look.css`."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from phasekeeper.domain.rulebook import RULES
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.view import MARKS
from phasekeeper.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment

SUMS_KEPT = 4000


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

    @lru_cache(SUMS_KEPT)  # a long log has the same few again and again
    def table(value: Sum) -> object:
        return vars(environment.get_template("parts.html").module)["sum"](value)

    environment.globals |= {"RULES": RULES, "MARKS": MARKS, "zip": zip}
    environment.filters["table"] = table
    return environment


def asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text("utf-8")


def shown(html: str) -> str:
    """All that is rendered passes through this, since escaping leaves control characters in."""
    return "\n".join(map(printable, html.split("\n")))
