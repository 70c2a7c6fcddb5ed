"""What the live and replay screens share: a board, selecting on it, and asking why."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.timeline import Fight
from phasekeeper.language.interpreter import explain
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import told
from phasekeeper.projections.view import Board
from phasekeeper.session import Session
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.paint import Line
from phasekeeper.tui.widgets.board import WHOLE_KEY, BoardView
from phasekeeper.tui.widgets.keys import key_name


class FightScreen(Screen[None]):
    LIVE: ClassVar[bool] = True
    BINDINGS: ClassVar[list[BindingType]] = [
        # Not every terminal sends these, so each screen has plain keys for them too.
        Binding("shift+down,ctrl+down", "select(1)", priority=True),
        Binding("shift+up,ctrl+up", "select(-1)", priority=True),
        Binding(WHOLE_KEY, "whole_card", "The whole card, with every condition and warning"),
        Binding("ctrl+s", "export", "Export: a web page, a recap, a spreadsheet, the roster or the log"),
        Binding("ctrl+g", "verify", "Verify the log and every ruling in it"),
        Binding("f1", "help", "Help"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.board = BoardView()

    def show(self, fight: Fight, corner: str, *, before: Board | None = None) -> Board:
        history, state = self.session.history, fight.state
        view = view_of(state)
        board = view.board(state)
        self.board.show(
            history.name,
            f"✗ fails verification · {corner}" if history.failure else corner,
            board,
            partial(view.card, state),
            lambda number: told(history.entry(number), history, fight),
            fight.version,
            before=before,
        )
        return board

    def explain(self, number: int) -> None:
        from phasekeeper.tui.why import why_panel

        history = self.session.history
        try:
            self.app.push_screen(why_panel(history, explain(history, number), live=self.LIVE), self.take)
        except Refusal as damage:
            self.notify(damage.message, severity="error", markup=False)

    def show_page(self, title: str, lines: Sequence[Line]) -> None:
        from phasekeeper.tui.panel import Page

        self.app.push_screen(Page(title, lines))

    def take(self, draft: Draft | None) -> None:
        """Act on what a panel hands back."""

    def described_keys(self) -> list[tuple[str, str]]:
        keys = [(binding.key.partition(",")[0], binding.description) for binding in self._described()]
        return [*keys, ("ctrl+p", "The command palette, with themes"), ("ctrl+q", "Quit")]

    def palette(self) -> Iterator[SystemCommand]:
        for binding in self._described():
            title = binding.description.partition(" (")[0].partition(";")[0]
            yield SystemCommand(
                title, f"Key: {key_name(binding.key.partition(',')[0])}", partial(self.run_action, binding.action)
            )

    def on_board_view_entry_clicked(self, message: BoardView.EntryClicked) -> None:
        self.explain(message.number)

    def action_select(self, step: int) -> None:
        self.board.select_next(step)

    def action_whole_card(self) -> None:
        self.show_page(*self.board.in_full())

    def action_export(self) -> None:
        from phasekeeper.tui.audit.logs import ask_to_export

        ask_to_export(self.app, self.session.history)

    def action_verify(self) -> None:
        from phasekeeper.tui.audit.logs import ask_to_verify

        ask_to_verify(self.app, self.session.history.stream, self.session.name)

    def _described(self) -> list[Binding]:
        bindings = (*type(self).BINDINGS, *FightScreen.BINDINGS)
        return [binding for binding in bindings if isinstance(binding, Binding) and binding.description]
