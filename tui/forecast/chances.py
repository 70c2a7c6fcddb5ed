"""Each side's chance, as a bar and in figures."""

from collections.abc import Iterator

from rich.cells import cell_len

from phasekeeper.domain.state import PARTY
from phasekeeper.projections.forecast import Forecast
from phasekeeper.projections.forecast_words import UNDECIDED, between, percent
from phasekeeper.tui.paint import Line, Span, fit, line

WIDEST_SIDE = 16
_OTHERS = ("bad", "warn", "accent")


def looks(found: Forecast) -> dict[str, str]:
    """The party, or else the first side, is the one to cheer."""
    first, *others = sorted(found.sides, key=lambda side: side != PARTY)
    return {first: "good"} | {side: _OTHERS[index % len(_OTHERS)] for index, side in enumerate(others)}


def side_lines(found: Forecast, cells: int) -> Iterator[tuple[str, Line]]:
    """One for each side, and one for the fights that nobody won. The interval is drawn hollow."""
    width = min(WIDEST_SIDE, max(map(cell_len, (*found.sides, UNDECIDED))))
    for name, look in looks(found).items():
        side = found.sides[name]
        sure, possible = round(cells * side.low), round(cells * side.high)
        bar = Span("■" * sure + "□" * (possible - sure), look), Span("·" * (cells - possible), "dim")
        figure = Span(f" {percent(side.wins):>4} ", f"bold {look}")
        yield name, line(Span(fit(name, width), "bold"), figure, *bar, Span(f" {between(side)}", "dim"))
    yield "", line(Span(f"{fit(UNDECIDED, width)} {percent(found.undecided):>4}", "" if found.undecided else "dim"))


def one_line(found: Forecast, width: int) -> Line:
    """Every side, and a bar that they share."""
    shares = [(name, found.sides[name].wins, look) for name, look in looks(found).items()]
    shares += [(UNDECIDED, found.undecided, "dim")] if found.undecided else []
    first, *others = (Span(f"{name} {percent(share)}  ", f"bold {look}") for name, share, look in shares)
    spans = [Span(first.text[:-1], first.look), Span(f"({between(found.sides[shares[0][0]])})  ", "dim"), *others]
    cells, drawn, so_far = max(0, width - sum(cell_len(span.text) for span in spans)), 0, 0.0
    for _, share, look in shares:
        so_far += share
        spans.append(Span("■" * (round(cells * so_far) - drawn), look))
        drawn = round(cells * so_far)
    return line(*spans)
