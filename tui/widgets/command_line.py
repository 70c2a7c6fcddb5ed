"""The input line, with completion and history."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widgets import Input

from phasekeeper.language.interpreter import Completion
from phasekeeper.language.words import LONGEST_LINE
from phasekeeper.text import printable


class Field(Input):
    """An input that takes no control character, even in a paste."""

    # Its size is fixed, so the screen need not be laid out again for each key.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, value: str = "", *, placeholder: str = "", id: str | None = None) -> None:
        super().__init__(
            value, placeholder=placeholder, max_length=LONGEST_LINE, select_on_focus=False, compact=True, id=id
        )
        self.cursor_blink = False  # a blink is a repaint, twice a second for the whole evening

    def validate_value(self, value: str) -> str:
        return printable(value)

    def restricted(self) -> None:
        self.notify(f"That is too long: a line has at most {LONGEST_LINE:,} characters.", severity="error")

    def on_input_changed(self) -> None:
        self._show_cursor()

    def on_resize(self) -> None:
        self._show_cursor()

    def _show_cursor(self) -> None:
        """Textual scrolls only as the cursor moves, and not for a field's first text."""
        if self.scroll_x or self.max_scroll_x:
            self.scroll_to(x=min(self.scroll_x, self.max_scroll_x), animate=False, force=True)
            self.mutate_reactive(Input.selection)

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)


class CommandLine(Field):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
        Binding("up", "recall(-1)"),
        Binding("down", "recall(1)"),
    ]

    class Pasted(Message):
        """Several lines at once, of which the line itself takes the first."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, completer: Callable[[str], Completion], past: Sequence[str]) -> None:
        super().__init__()
        self._completer = completer
        self._past = list(past)
        self._recalled = len(self._past)
        self._cycle: list[str] = []  # whole lines, one for each candidate

    def on_paste(self, event: events.Paste) -> None:
        if not self.value and event.text.strip().splitlines()[1:]:
            self.post_message(self.Pasted(event.text))

    def remember(self, text: str) -> None:
        if text and self._past[-1:] != [text]:
            self._past.append(text)
        self._recalled = len(self._past)

    def take(self, candidate: str) -> None:
        self.put(f"{self.value[: self._completer(self.value).start].rstrip()} {candidate} ".lstrip())

    def action_complete(self, step: int) -> None:
        """One candidate is taken whole. With several, each press shows the next."""
        if self.value in self._cycle:
            self.put(self._cycle[(self._cycle.index(self.value) + step) % len(self._cycle)])
            return
        completion = self._completer(self.value)
        if len(completion.candidates) == 1:
            self.take(completion.candidates[0])
        elif completion.candidates:
            head = self.value[: completion.start].rstrip()
            self._cycle = [f"{head} {candidate}".lstrip() for candidate in completion.candidates]
            self.put(self._cycle[min(step, 0)])

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self._past), self._recalled + step))
        self.put([*self._past, ""][self._recalled])
