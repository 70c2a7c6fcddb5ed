"""The lines under the input: what the fight is waiting for, or what the line being typed would do."""

from collections.abc import Sequence

from phasekeeper.domain.rulebook import INPUT, Refusal
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import is_unfinished, preview
from phasekeeper.store.history import History
from phasekeeper.tui.paint import Line, Span, line, width_of
from phasekeeper.tui.panel import refusal_line

ALLOW_KEY = "f9"


def waiting_for(prompt: str, warnings: Sequence[str], lesson: str) -> list[Line]:
    first = line(Span("Guide: ", "bold accent"), lesson) if lesson else line(Span(prompt, "dim"))
    return [*(line(Span(f"! {warning}", "bold warn")) for warning in warnings), first]


def refused(refusal: Refusal, *, can_allow: bool) -> list[Line]:
    first, *others = refusal.message.splitlines() or [""]
    allow = line(Span(" F9 allows it.", "bold accent", ("key", ALLOW_KEY))) if can_allow else ()
    return [(*refusal_line(Refusal(refusal.rule, first)), *allow), *map(line, others)]


def while_typing(history: History, typed: str, meant: str, width: int) -> list[Line]:
    """`meant` is the command that `typed` stands for."""
    found = preview(history, meant)
    candidates = complete(history, typed).candidates
    lines = [line(Span(text, "" if index else "bold")) for index, text in enumerate(found.lines)]
    refusal = found.refusal
    # While a word could still become a right one, it is no mistake yet.
    if refusal and (refusal.rule != INPUT or not (is_unfinished(refusal) or candidates)):
        return [*lines[:1], *refused(refusal, can_allow=refusal.liftable)]
    chips = _chips(candidates, width)
    if lines:
        sums = (*lines[1], *(span for each in lines[2:] for span in (Span("  ·  ", "dim"), *each))) if lines[1:] else ()
        return [lines[0], *([sums] if sums else []), chips]
    if verb := found.verb:
        return [
            *([chips] if chips else []),
            line(Span(f"{verb.name} {verb.usage}", "dim")),
            line(Span(verb.help, "dim")),
        ]
    return [chips]


def _chips(candidates: Sequence[str], width: int) -> Line:
    """As many completions as fit on one line. A click takes one."""
    spans: Line = (Span("tab ", "dim"),) if candidates else ()
    for candidate in candidates:
        chip = Span(f" {candidate} ", "accent", ("word", candidate))
        if width_of((*spans, chip)) >= width:
            return (*spans, Span("…", "dim"))
        spans = (*spans, chip)
    return spans
