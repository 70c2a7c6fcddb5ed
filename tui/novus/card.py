"""One card: how it was understood, and setting up its effects."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import starmap
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.novus.catalogue import Move
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.projections.novus.moves import NOT_SET_UP, figures, heading, played_as
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.novus.moves import move_from, move_keys, move_table
from phasekeeper.rosters.novus.wording import unread
from phasekeeper.tui.novus.setting_up import Choose, Number, Questions, Recipe, recipes, removals
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.panel import Ask, Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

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
