"""Starting a fight from roster files."""

from textual.app import ComposeResult
from textual.widgets import Input

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Session, Store
from phasekeeper.tui.paint import line
from phasekeeper.tui.panel import Panel, refusal_line
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.painted import Text


class NewFightScreen(Panel[Session]):
    def __init__(self, store: Store) -> None:
        super().__init__("New fight")
        self._store = store
        self._message = Text([line("The path of a HERO 5th Edition roster:")], id="question")

    def body(self) -> ComposeResult:
        yield self._message
        yield Field()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            self.dismiss(self._store.create(self._store.shelf.free_name("Fight"), "hero5", [message.value]))
        except Refusal as refusal:
            self._message.show([refusal_line(refusal)])
