"""Styled lines made of plain text. No markup is ever parsed, so a name such as [/x] is only a name."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from phasekeeper.domain.terms import Sum
from phasekeeper.projections.view import Pips
from phasekeeper.text import printable


class Span(NamedTuple):
    text: str
    look: str = ""  # any of: dim bold accent good warn bad struck selected
    target: Hashable = None  # what a click on it means


Line = tuple[Span, ...]

_HEIGHTS = "▁▂▃▄▅▆▇"  # no full block, which would touch the row above


def line(*parts: str | Span) -> Line:
    return tuple(Span(part) if isinstance(part, str) else part for part in parts if part)


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fit(text: str, width: int, *, right: bool = False) -> str:
    """Exactly `width` cells, padded or cut with an ellipsis."""
    text = printable(text)
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def looking(spans: Iterable[Span], look: str, target: Hashable = None) -> Line:
    return tuple(Span(span.text, f"{span.look} {look}", span.target or target) for span in spans)


@lru_cache(maxsize=2048)
def wrap(spans: Line, width: int, indent: int = 0) -> tuple[Line, ...]:
    """Break at spaces. Lines after the first are indented."""
    spans = tuple(Span(printable(span.text), span.look, span.target) for span in spans if span.text)
    if width_of(spans) <= width:
        return (spans,)
    indent = min(indent, width // 2)
    # Each span's place stands in for its style, and leads back to its look and target.
    whole = Content.assemble(*((span.text, str(at)) for at, span in enumerate(spans)), strip_control_codes=False)
    first = whole.wrap(width)[0]
    rest = whole[len(whole) - len(whole.plain[len(first) :].lstrip()) :]

    def again(part: Content) -> Iterator[Span]:
        for start, end, at in part.spans:
            yield Span(part.plain[start:end], *spans[int(str(at))][1:])

    others = rest.wrap(max(2, width - indent)) if rest else ()
    return (tuple(again(first)), *((Span(" " * indent), *again(part)) for part in others))


def wrapped(lines: Iterable[Line], width: int, indent: int = 2) -> list[Line]:
    return [part for each in lines for part in wrap(each, max(width, 4), indent)]


def health_look(now: int, full: int) -> str:
    return "bad" if now * 4 <= full else "warn" if now * 2 <= full else "good"


def bar(now: int, full: int, width: int) -> Span:
    """Half-height, so that the bars of one row and the next do not run together."""
    cells = 0 if now <= 0 else -(-min(now, full) * width // max(full, 1))
    return Span(("■" * cells).ljust(width, "·"), health_look(now, full))


def spark(now: int, full: int) -> Span:
    """One cell whose height is the share that is left."""
    if now <= 0:
        return Span("×", "bad")
    return Span(_HEIGHTS[min(6, (now * 7 - 1) // max(full, 1))], health_look(now, full))


def sum_line(value: Sum) -> Line:
    terms = (
        span
        for index, term in enumerate(value.terms)
        for span in (Span(f", {term.value:+} " if index else f"{term.value} "), Span(term.after_value, "dim"))
    )
    return line(Span(f"{value.label} {value.total}", "bold"), Span(" = ", "dim"), *terms)


def pips_line(pips: Pips) -> Line:
    def dots(glyph: str, count: int) -> str:
        return glyph * count if count <= 8 else f"{glyph}×{count}"

    uses = [span for use, count in pips.uses for span in (Span(f"  {use} "), Span(dots("●", count), "accent"))]
    return line(Span(pips.label, "bold"), *uses, Span(f"  {dots('○', pips.free)}", "dim") if pips.free > 0 else "")
