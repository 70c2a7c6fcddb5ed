"""The fight in sentences. It tells only the entries in view, so a long fight costs no more than a short one."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.projections.narration import Told
from phasekeeper.tui.paint import Line, Span, line, looking, wrap
from phasekeeper.tui.widgets.painted import Painted

Teller = Callable[[int], Told | None]  # None for an entry that this reader is not told of

_STANDS_OUT = re.compile(r"((?<=: )hit|Knocked Out|(?<=is )(?:stunned|dying|dead)|The GM lifts \S+|takes \d+[^.]*)")


class LogPane(Painted):
    """A click on an entry sends its number."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._tell: Teller = lambda _: None
        self._last = self._bottom = 0
        self._below = 0  # lines of the bottom entry that are out of sight

    def show(self, tell: Teller, last: int, *, stay: bool = False) -> None:
        """`stay` keeps the place of a reader who has scrolled back."""
        if not (stay and (self._bottom < self._last or self._below)):
            self._bottom, self._below = last, 0
        self._tell, self._last = tell, last
        self.repaint()

    def scroll_by(self, lines: int) -> None:
        """By lines, since one entry can be taller than the pane."""
        width, height = self.size
        if lines < 0:
            lines = -max(0, min(-lines, len(self._up_to_bottom(width, height - lines)) - height))
        self._below -= lines
        while self._bottom > 1 and self._below >= (tall := len(self._entry(self._bottom, width))):
            self._bottom, self._below = self._bottom - 1, self._below - tall
        while self._below < 0 and self._bottom < self._last:
            self._bottom += 1
            self._below += len(self._entry(self._bottom, width))
        self._below = max(0, self._below)
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        self.entitle("Log · more below" if self._bottom < self._last or self._below else "Log")
        return self._up_to_bottom(width, height)

    def _up_to_bottom(self, width: int, count: int) -> list[Line]:
        lines: list[Line] = []
        for number in range(self._bottom, 0, -1):
            lines[:0] = self._entry(number, width)
            if len(lines) >= count + self._below:
                break
        return lines[: len(lines) - self._below][-count:]

    def _entry(self, number: int, width: int) -> Sequence[Line]:
        try:
            told = self._tell(number)
        except Refusal as damage:
            told = Told(number, damage.message)
        if told is None or (told.idle and not told.marks and number < self._last):
            return ()
        return _lines(told, width, max(3, len(str(self._last))))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)


@lru_cache(maxsize=256)
def _lines(told: Told, width: int, margin: int) -> tuple[Line, ...]:
    first, *others = (_styled(text, told) for text in told.text.split("\n"))
    start = line(Span(f"{told.number:>{margin}}  ", "dim"), *(Span(f"[{mark}] ", "warn") for mark in told.marks))
    wholes = [(*start, *first), *((Span(" " * (margin + 2)), *each) for each in others)]
    indent = margin + (4 if others else 2)
    return tuple(part for whole in wholes for part in wrap(looking(whole, "", told.number), width, indent))


def _styled(text: str, told: Told) -> Line:
    if told.status == "struck":
        return line(Span(text, "dim struck"))
    plain = "dim" if told.routine else ""
    return tuple(Span(part, "bold" if i % 2 else plain) for i, part in enumerate(_STANDS_OUT.split(text)))
