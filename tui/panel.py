"""Panels: small screens over the fight. One that builds a command hands it back as a `Draft`."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from phasekeeper.text import printable
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

T = TypeVar("T")


class Panel(ModalScreen[T | None]):
    """Subclasses give `body` and `KEYS`. Escape closes it with None."""

    DEFAULT_CSS = """
    Panel { align: center bottom; background: $background 40%; }
    Panel #frame {
        width: 100%;
        max-width: 120;
        height: 16;
        max-height: 100%;
        border: round $primary;
        border-title-color: $text-primary;
        border-title-style: bold;
        background: $surface;
    }
    Panel.high #frame, Panel.long #frame { height: 20; }
    Panel.long.high #frame { height: 24; }
    Panel.tall { align: center middle; }
    Panel.tall #frame { height: 100%; }
    Panel Menu { height: 1fr; }
    Panel #question { height: 1fr; padding: 0 1; }
    Panel #built, Panel #rule { height: 5; padding: 0 1; border-top: solid $foreground 25%; }
    Panel.long #built { height: 7; }
    Panel.high #rule { height: 6; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    KEYS: ClassVar[Sequence[tuple[str, str]]] = ()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = Vertical(id="frame")
        self.keys = KeyBar(*self.KEYS, ("escape", "close"))
        self.entitle(title)

    def entitle(self, title: str) -> None:
        self.frame.border_title = Content(printable(title))

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield self.keys

    def action_close(self) -> None:
        self.dismiss(None)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Only once, however many clicks were on their way."""
        return super().dismiss(result) if self in self.app.screen_stack else AwaitComplete()


class Page(Panel[Draft]):
    """Text to read."""

    KEYS = (("down", "scroll"),)
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", priority=True)]

    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        super().__init__(title)
        self._lines = lines
        self.add_class("tall")

    def body(self) -> ComposeResult:
        yield Menu([Item(each, indent=4) for each in self._lines])


class Ask(Panel[str]):
    """One line of text from the GM."""

    DEFAULT_CSS = """
    Ask #frame, Ask.high #frame { height: 8; }
    Ask.roomy #frame, Ask.roomy.high #frame { height: 16; }
    Ask #label { height: 1; padding: 0 1; }
    Ask Field { margin: 0 1; background: $panel; }
    """
    KEYS = (("enter", "done"),)

    def __init__(
        self, title: str, question: Sequence[Line], *, default: str = "", typed: str = "", label: str = ""
    ) -> None:
        """With a `label`, the question has room to be long."""
        super().__init__(title)
        self.set_class(bool(label), "roomy")
        self._label = label
        self._question = question
        self._default = default
        self._field = Field(placeholder=default)
        self._typed = typed

    def body(self) -> ComposeResult:
        yield Text(self._question, id="question", indent=0)
        if self._label:
            yield Text([line(self._label)], id="label")
        yield self._field

    def on_mount(self) -> None:
        self._field.put(self._typed)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self.dismiss(message.value.strip() or self._default or None)


class Pick(Panel[str]):
    """One of some names. `none` labels a first choice that gives the empty text."""

    KEYS = (("enter", "choose"),)

    def __init__(self, title: str, names: Iterable[str], *, none: str = "") -> None:
        super().__init__(title)
        first = [Item(line(Span(none, "dim")), "")] if none else []
        self._menu = Menu([*first, *(Item(line(name), name) for name in names)], numbered=True)

    def body(self) -> ComposeResult:
        yield self._menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        self.dismiss(message.value)
