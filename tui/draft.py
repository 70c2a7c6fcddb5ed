"""A command that has yet to be sent, and how it and its refusal are shown."""

from typing import NamedTuple

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.tui.paint import Line, Span, line


class Draft(NamedTuple):
    text: str
    send: bool = True  # otherwise it is left in the input line, to be finished with dice
    with_words: bool = False  # and every word that may come next is listed under it


def refusal_line(refusal: Refusal) -> Line:
    return line(Span(f"✗ {refusal.rule} ", "bold bad"), refusal.message)


def command_line(text: str) -> Line:
    return line(Span("> ", "accent"), Span(text, "bold"))
