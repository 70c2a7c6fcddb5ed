"""Cards: pasting them, seeing how each was understood, and setting up its effects."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from phasekeeper.domain.novus.catalogue import Move
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.projections.novus.moves import NOT_SET_UP, figures, heading, played_as
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.limits import LARGEST_TEXT
from phasekeeper.rosters.novus.cards import scan_cards, without_colours
from phasekeeper.rosters.novus.moves import move_from, move_keys, move_table
from phasekeeper.rosters.novus.wording import unread
from phasekeeper.text import printable
from phasekeeper.tui.novus.setting_up import Choose, Number, Questions, Recipe, recipes, removals
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.panel import Ask, Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

_EXAMPLE = (
    "Wheeling Cut (4)\nAB: -2   DEF: +1   AP: BMA + 1   Rng: --\nEffects: What it does, on as many lines as that takes."
)
_FIRST_KEYS = ("kind", "cost", "ab", "def", "ap", "rng")


def card_lines(move: Move, *, being_set_up: bool = False) -> list[Line]:
    """What the engine will do comes before the card's own text, which may be long."""
    if being_set_up or move.is_set_up:
        played = Span("It will play as: " if being_set_up else "Played as: ", "bold good")
    else:
        played = Span(f"{NOT_SET_UP.capitalize()}. For now: ", "bold warn")
    text = [line(Span("Its card: ", "accent"), move.text)] if move.text else []
    return [line(Span(heading(move), "bold"), f"   {figures(move)}"), line(played, played_as(move)), *text]


def problem_line(text: str) -> Line:
    return line(Span("✗ ", "bold bad"), text)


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


class Settled(NamedTuple):
    move: Move
    keep: bool  # in the GM's own catalogue
    last: bool = False  # the cards after it are left as they are


class CardPanel(Panel[Settled]):
    """The card stays in sight while its effects are chosen."""

    DEFAULT_CSS = """
    CardPanel #card-text { height: 9; padding: 0 1; border-bottom: solid $foreground 25%; }
    CardPanel.high #card-text { height: 12; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "keep"),
        Binding("a", "leave_all"),
        Binding("backspace,left", "back"),
        Binding("ctrl+s", "done"),
        Binding("pagedown", "read(1)", priority=True),
        Binding("pageup", "read(-1)", priority=True),
    ]

    def __init__(self, move: Move, title: str, *, must_keep: bool = False, more: bool = False) -> None:
        """`more`: other cards wait behind this one."""
        super().__init__(title)
        self.add_class("tall")
        self._move = self._given = move
        self.keeps, self._must_keep, self._more = True, must_keep, more
        self._asking: Questions | None = None
        self._warned = ""  # of what Done or Escape would do, which the same key again confirms
        self._card, self._menu = Text(id="card-text"), Menu(numbered=True)

    def body(self) -> ComposeResult:
        yield self._card
        yield self._menu

    def on_mount(self) -> None:
        self.action_back()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        if self._asking:
            self._answer(message.value[0])
        else:
            message.value()

    def action_keep(self) -> None:
        self.keeps = self._must_keep or not self.keeps
        if not self._asking:
            self._offer(self._menu.cursor)

    def action_back(self, problem: str = "") -> None:
        self._asking = None
        self._show([problem_line(problem)] if problem else [])

    def action_read(self, pages: int) -> None:
        self._card.scroll_by(pages * (self._card.size.height - 1))

    def action_done(self) -> None:
        """A stray Enter must not pass a card off as set up."""
        skipped = unread(self._move.text) if self._move == self._given and not self._given.is_set_up else []
        warning = f"Nothing is set up for “{'. '.join(skipped)}”. Done again leaves it to you."
        if not skipped or self._confirms("done", warning):
            self.dismiss(Settled(move_from(move_table(self._move) | {"set_up": True}), self.keeps))

    def action_close(self) -> None:
        if self._asking:
            self.action_back()
        elif self._may_leave("close"):
            self.dismiss(None)

    def action_leave_all(self) -> None:
        if self._more and not self._asking and self._may_leave("leave all"):
            self.dismiss(Settled(self._given, self.keeps, last=True))

    def _may_leave(self, key: str) -> bool:
        warning = "Done keeps what you have set up. The same key again throws it away."
        return self._move == self._given or self._confirms(key, warning)

    def _confirms(self, key: str, warning: str) -> bool:
        if self._warned == key:
            return True
        self._asking = None
        self._show([line(Span(warning, "bold warn"))], key)
        return False

    def _show(self, remarks: Sequence[Line], warned: str = "") -> None:
        self._warned = warned
        self._card.show([*remarks, *card_lines(self._move, being_set_up=True)])
        self._offer()

    def _offer(self, cursor: int = 0) -> None:
        def step(label: str, recipe: Recipe | None) -> Item:
            idle = partial(self.action_back, f"{self._move.name} is not an attack, so it deals no damage.")
            return Item(line(label), partial(self._start, recipe) if recipe else idle, greyed=recipe is None)

        done = Item(line(Span("Done: it plays as shown above", "bold good")), self.action_done)
        form = Item(line("Its figures, and every other key…"), self._form)
        steps, undoing = (starmap(step, each(self._move)) for each in (recipes, removals))
        self._menu.show([done, *steps, form, *undoing], cursor)
        keep = [] if self._must_keep else [("k", "kept for later fights" if self.keeps else "for this fight only")]
        self.keys.show([("enter", "choose"), *keep, ("escape", "leave it"), *[("a", "leave all")] * self._more])

    def _start(self, recipe: Recipe) -> None:
        self._asking = recipe(self._move)
        self._answer(None)

    def _answer(self, answer: Any) -> None:
        assert self._asking
        try:
            question = self._asking.send(answer)
        except StopIteration as done:
            self._take(move_table(done.value))
            return
        if isinstance(question, Choose):
            answers = (Item(line(label), (value,)) for label, value in question.answers)
            self._menu.show([Item(line(Span(question.question, "accent"))), *answers])
            self.keys.show([("enter", "choose"), ("escape", "back")])
        else:
            self._ask_number(question)

    def _ask_number(self, question: Number, problems: Sequence[Line] = ()) -> None:
        def answered(text: str | None) -> None:
            if text is None:
                self.action_back()
            elif re.fullmatch(r"[+-]?[0-9]{1,4}", text):
                self._answer(int(text))
            else:
                self._ask_number(question, [problem_line(f'"{text[:20]}" is not a whole number.')])

        ask = Ask(self._move.name, [line(question.question), *problems], default=question.default)
        self.app.push_screen(ask, answered)

    def _take(self, table: Values | None) -> None:
        """Whatever is chosen is read as a roster's keys would be, so that the same mistakes are caught."""
        try:
            if table is not None:
                self._move = move_from(table | {"set_up": self._given.is_set_up})
        except Refusal as refusal:
            self.action_back(refusal.message.splitlines()[0])
        else:
            self.action_back()

    def _form(self) -> None:
        from phasekeeper.tui.setup.form import Form, Review

        def review(table: Values) -> Review:
            try:
                move_from(table)
            except Refusal as refusal:
                return Review(refusal)
            return Review()

        keys = {name: key for name, key in move_keys().items() if name not in ("name", "set_up", "like", "disarms")}
        self.app.push_screen(Form(self._move.name, keys, _FIRST_KEYS, move_table(self._move), review), self._take)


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
