"""The words that may come next in the line. A click on one sends ("line", the line as it would then be)."""

from collections.abc import Iterable, Iterator, Sequence

from phasekeeper.language.interpreter import complete
from phasekeeper.language.words import LONGEST_LINE, split
from phasekeeper.store.history import History
from phasekeeper.tui.paint import Line, Span, width_of

MORE_KEY = "ctrl+l"

_MORE = Span(" ^L more… ", "dim", ("key", MORE_KEY))
_LESS = Span(" ^L less ", "dim", ("key", MORE_KEY))


def next_words(history: History, typed: str) -> list[Span]:
    """After a number, the words are those that may follow it."""
    found = complete(history, typed)
    if not found.candidates and typed[-1:].isdecimal():
        found = complete(history, typed := f"{typed} ")
    return chips(typed[: found.start], found.candidates)


def chips(head: str, words: Iterable[str]) -> list[Span]:
    return [Span(f" {word} ", "accent", ("line", f"{head.rstrip()} {word} ".lstrip())) for word in words]


def first_few(words: Sequence[Span], width: int) -> Line:
    """As many as fit on one line, and the way to the rest."""
    spans = next(_flowed([Span("tab ", "dim"), *words], width - len(_MORE.text))) if words else ()
    return (*spans, _MORE)


def all_of(words: Sequence[Span], typed: str, width: int) -> list[Line]:
    """With a pad of digits, so that a mouse alone can finish a command."""
    keys = [(each, typed + each) for each in "0123456789-+"]
    keys += [("space", f"{typed} "), (",", f"{typed.rstrip()}, "), ("⌫", _without_last_word(typed))]
    pad = [Span(f" {label} ", "bold accent", ("line", text)) for label, text in keys]
    return [*_flowed([*pad, _LESS], width), *(_flowed(words, width) if words else ())]


def _without_last_word(typed: str) -> str:
    words = split(typed[:LONGEST_LINE], typing=True)
    return typed[: words[-1].start] if words else ""


def _flowed(spans: Iterable[Span], width: int) -> Iterator[Line]:
    row: list[Span] = []
    for span in spans:
        if row and width_of((*row, span)) > width:
            yield tuple(row)
            row = []
        row.append(span)
    yield tuple(row)
