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

    def show(self, tell: Teller, last: int) -> None:
        self._tell, self._last, self._bottom = tell, last, last
        self.repaint()

    def scroll_by(self, entries: int) -> None:
        self._bottom = max(1, min(self._last, self._bottom + entries))
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        self.entitle("Log" if self._bottom == self._last else f"Log · {self._last - self._bottom} later entries below")
        lines: list[Line] = []
        margin = max(3, len(str(self._last)))
        for number in range(self._bottom, 0, -1):
            try:
                told = self._tell(number)
            except Refusal as damage:
                told = Told(number, damage.message)
            lines[:0] = _lines(told, width, margin) if told else ()
            if len(lines) >= height:
                break
        return lines[-height:]

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-1)


@lru_cache(maxsize=256)
def _lines(told: Told, width: int, margin: int) -> tuple[Line, ...]:
    marks = [told.status] * (told.status != "stands") + ["disputed"] * told.disputed
    if told.status == "struck":
        text = line(Span(told.text, "dim struck"))
    else:
        plain = "dim" if told.routine else ""
        text = tuple(Span(part, "bold" if i % 2 else plain) for i, part in enumerate(_STANDS_OUT.split(told.text)))
    whole = line(Span(f"{told.number:>{margin}}  ", "dim"), *(Span(f"[{mark}] ", "warn") for mark in marks), *text)
    return wrap(looking(whole, "", told.number), width, margin + 2)
