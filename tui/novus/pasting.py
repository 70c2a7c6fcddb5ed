"""Pasting cards, and showing each in turn to be set up."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from phasekeeper.domain.novus.catalogue import Move
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.limits import LARGEST_TEXT
from phasekeeper.rosters.novus.cards import scan_cards, without_colours
from phasekeeper.rosters.novus.moves import move_from
from phasekeeper.text import printable
from phasekeeper.tui.novus.card import CardPanel, Settled, problem_line
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.painted import Text

_EXAMPLE = (
    "Wheeling Cut (4)\nAB: -2   DEF: +1   AP: BMA + 1   Rng: --\nEffects: What it does, on as many lines as that takes."
)


def read_pasted(text: str) -> tuple[list[Move], list[str]]:
    """The Moves, and what is wrong with the rest."""
    if len(text) > LARGEST_TEXT // 10:
        return [], [f"That is more than {LARGEST_TEXT // 10:,} characters. Paste a few cards at a time."]
    cards, found = scan_cards(text)
    moves, problems = [], [f"Line {number}: {problem}" for number, problem in found]
    for card in cards:
        try:
            moves.append(move_from(card.table))
        except Refusal as refusal:
            problems.append(f"Line {card.line}: {refusal.message}")
    return moves, problems


class _CardText(TextArea):
    def edit(self, edit: Any) -> Any:
        """No control character gets in, even with a paste."""
        edit.text = "\n".join(map(printable, re.split("\r\n|\r|\n", without_colours(edit.text))))
        return super().edit(edit)


class PastePanel(Panel[list[Move]]):
    DEFAULT_CSS = "PastePanel TextArea { height: 1fr; }"
    KEYS = (("ctrl+s", "go on"),)
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "done")]

    def __init__(self, pasted: str = "") -> None:
        super().__init__("Paste or type cards, as the book prints them")
        self.add_class("tall")
        self._pasted = pasted
        self._area = _CardText(placeholder=_EXAMPLE, show_line_numbers=True, compact=True)
        self._area.cursor_blink = False
        self._verdict = Text(id="built")

    def body(self) -> ComposeResult:
        yield self._area
        yield self._verdict

    def on_mount(self) -> None:
        self._area.insert(self._pasted)

    def on_text_area_changed(self) -> None:
        moves, problems = read_pasted(self._area.text) if self._area.text.strip() else ([], [])
        found = line(Span(f"{counted(len(moves), 'card')}: ", "bold good"), ", ".join(move.name for move in moves))
        self._verdict.show([*map(problem_line, problems), *([found] if moves else [])])

    def action_done(self) -> None:
        moves, problems = read_pasted(self._area.text)
        if problems:
            self._verdict.show([line(Span("Mend or delete this first.", "warn")), *map(problem_line, problems)])
        else:
            self.dismiss(moves)


def _as_known(card: Move, known: Mapping[str, Move]) -> Move:
    """A card that is pasted again keeps the effects that it was given, while its text is the same."""
    old = known.get(card.name.casefold())
    if old and old.is_set_up and not card.is_set_up and old.text == card.text:
        return replace(card, kind=old.kind, effects=old.effects, set_up=old.set_up)
    return card


def paste_cards(
    app: App[Any], known: Mapping[str, Move], take: Callable[[Settled], None], pasted: str, *, must_keep: bool = False
) -> None:
    """Each card is shown in turn. One that is left is taken as not set up, unless it would replace a known Move."""

    def leave(move: Move, keep: bool) -> None:
        if move.name.casefold() not in known:
            take(Settled(move, keep))

    def show(cards: Sequence[Move], at: int = 0) -> None:
        def settled(found: Settled | None) -> None:
            if found and found.last:
                for card in cards[at:]:
                    leave(card, found.keep)
                return
            if found:
                take(found)
            else:
                leave(cards[at], panel.keeps)
            if more:
                show(cards, at + 1)

        more = bool(cards[at + 1 :])
        panel = CardPanel(cards[at], f"Card {at + 1} of {len(cards)}", must_keep=must_keep, more=more)
        app.push_screen(panel, settled)

    def begin(moves: Sequence[Move] | None) -> None:
        if moves:
            show([_as_known(move, known) for move in moves])

    moves, problems = read_pasted(pasted)
    if problems:
        app.push_screen(PastePanel(pasted), begin)
    else:
        begin(moves)
