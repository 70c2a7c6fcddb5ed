"""The baseline for the screens: a Textual app that appends what is typed to a log."""

from textual.app import App, ComposeResult
from textual.widgets import Input, RichLog


class Minimal(App[None]):
    def compose(self) -> ComposeResult:
        yield RichLog()
        yield Input(placeholder="> Ready")

    def on_mount(self) -> None:
        self.query_one(Input).focus()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self.query_one(RichLog).write(message.value)
        message.input.clear()


Minimal().run()
