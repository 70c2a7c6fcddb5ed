"""The lines under the input: what the fight is waiting for, or what the line being typed would do."""

import re
from collections.abc import Sequence

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import INPUT, Refusal
from phasekeeper.domain.timeline import standing
from phasekeeper.language.preview import is_unfinished, preview
from phasekeeper.projections.view import Board
from phasekeeper.store.history import History
from phasekeeper.tui import offers
from phasekeeper.tui.draft import refusal_line
from phasekeeper.tui.paint import Line, Span, line, wrapped
from phasekeeper.tui.widgets.board import WHOLE_KEY
from phasekeeper.tui.widgets.keys import key_name

ALLOW_KEY = "f9"

_LAST_NUMBERS = re.compile(r" \w+ [0-9][0-9, ]*$")


def waiting_for(prompt: str, warnings: Sequence[str], lesson: str, size: tuple[int, int]) -> list[Line]:
    """Warnings that would push the prompt out of sight are counted instead."""
    last = line(Span("Guide: ", "bold accent"), lesson) if lesson else line(Span(prompt, "dim"))
    width, height = size
    for shown in range(min(len(warnings), height), -1, -1):
        lines = [line(Span(f"! {warning}", "bold warn")) for warning in warnings[:shown]]
        if rest := len(warnings) - shown:
            count = counted(rest, "more warning" if shown else "warning")
            lines.append(line(Span(f"! {count}: {key_name(WHOLE_KEY)}", "bold warn", ("key", WHOLE_KEY))))
        if len(wrapped([*lines, last], width)) <= height:
            break
    return [*lines, last]


def last_side_standing(board: Board) -> list[str]:
    """A notice, once all who are still up are on one side."""
    up = {row.side for row in board.rows if row.standing != "out"}
    if len(up) == 1 and all(up) and any(row.side not in up for row in board.rows):
        return [f'Only the side "{up.pop()}" is still up. `stats` sums up the fight.']
    return []


def unused_turn(history: History, command: str) -> str:
    """A warning, if this command would pass over someone who has done nothing since he came up."""
    state, last = history.fight.state, next(standing(history, history.fight))
    if command != "next" or not state.acting or RULESETS[state.rules].has_acted(state):
        return ""
    if any(each.maker(state) == state.acting for each in last.instruction.commands) or last.completes:
        return ""
    return f"{state.acting} has not acted. Enter again passes on without that; `next` does so at once."


def refused(refusal: Refusal, *, can_allow: bool) -> list[Line]:
    first, *others = refusal.message.splitlines() or [""]
    allow = line(Span(" F9 allows it.", "bold accent", ("key", ALLOW_KEY))) if can_allow else ()
    return [(*refusal_line(Refusal(refusal.rule, first)), *allow), *map(line, others)]


def while_typing(history: History, typed: str, meant: str, width: int, *, dice_due: bool, unfolded: bool) -> list[Line]:
    """`meant` is the command that `typed` stands for. `unfolded`, there is room for every word and the usage."""
    found, words = preview(history, meant), offers.next_words(history, typed)
    # While a list of dice is half typed, the odds are those of the command without it.
    lines = found.lines or (preview(history, bare).lines if (bare := _LAST_NUMBERS.sub("", meant)) != meant else ())
    odds = [line(Span(text, "bold")) for text in lines[:1]]
    usage = (
        [line(Span(text, "dim")) for text in (f"{verb.name} {verb.usage}", verb.help)] if (verb := found.verb) else []
    )
    choices = offers.all_of(words, typed, width) if unfolded else [offers.first_few(words, width)]
    refusal = found.refusal
    # While a word could still become a right one, it is no mistake yet.
    if refusal and (refusal.rule != INPUT or not (is_unfinished(refusal) or words)):
        return [*odds, *refused(refusal, can_allow=refusal.liftable), *choices, *usage * unfolded]
    if not odds:
        return [*choices, *usage]
    notes = ["  ·  ".join(lines[1:])]
    if refusal and is_unfinished(refusal):
        notes = [refusal.message]
    if dice_due and not unfolded:
        choices = [(Span("Type the dice and Enter, or just Enter to have them rolled.", "dim"), *choices[0])]
    return [*odds, *(line(text) for text in notes if text), *choices, *usage * unfolded]
