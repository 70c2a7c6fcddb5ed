"""A list to choose from, by arrows, by a key shown beside each item, or by mouse."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from phasekeeper.tui.paint import Line, Span, looking, width_of, wrap
from phasekeeper.tui.widgets.painted import Painted

HOTKEYS = "1234567890"


class Item(NamedTuple):
    line: Line
    value: Any = None  # None for a heading or plain text, which the cursor skips
    greyed: bool = False
    indent: int = 2  # of the lines that it wraps onto


class Menu(Painted, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("home", "end(False)"),
        Binding("end", "end(True)"),
        Binding("enter", "choose"),
    ]

    class Chosen(Message):
        def __init__(self, value: Any) -> None:
            super().__init__()
            self.value = value

    class Moved(Message):
        pass

    def __init__(
        self, items: Sequence[Item] = (), *, numbered: bool = False, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._numbered = numbered
        self.show(items)

    def show(self, items: Sequence[Item], cursor: int = 0) -> None:
        """`cursor` counts the items that can be chosen."""
        self.items = items
        self._starts: dict[int, int] = {}  # the first line of each choice, as last painted
        self._choices = [index for index, item in enumerate(items) if item.value is not None]
        self.cursor, self._top, self._follow = max(0, min(cursor, len(self._choices) - 1)), 0, cursor > 0
        if self.is_mounted:
            self.repaint()

    def retell(self, items: Sequence[Item]) -> None:
        """The same choices in other words, which leaves the cursor and the scrolling as they are."""
        if [item.value for item in items] == [item.value for item in self.items]:
            self.items = items
            self.repaint()

    def update(self, items: Sequence[Item]) -> None:
        """Other items, with the cursor and the scrolling left where they are."""
        top, follow = self._top, self._follow
        self.show(items, self.cursor)
        self._top, self._follow = top, follow
        self.repaint()

    @property
    def value(self) -> Any:
        return self.items[self._choices[self.cursor]].value if self._choices else None

    def paint(self, width: int, height: int) -> Sequence[Line]:
        lines: list[Line] = []
        first = last = 0
        rank = {index: place for place, index in enumerate(self._choices)}
        for index, item in enumerate(self.items):
            place = rank.get(index)
            key = HOTKEYS[place : place + 1] if place is not None and self._numbered else ""
            margin: Line = (
                Span("▶" if place == self.cursor else " ", "accent"),
                Span(f"{key:1} " if self._numbered else " ", "bold accent"),
            )
            room = max(4, width - width_of(margin) - 2)
            if place is not None:
                self._starts[place] = len(lines)
            first = len(lines) if place == self.cursor else first
            for part in wrap(item.line, room, item.indent):
                body = tuple(span._replace(look="dim") for span in part) if item.greyed else part
                if place is not None:
                    body = (*body, Span(" " * (room - width_of(part))))
                    body = tuple(
                        Span(s.text, "bold selected" if place == self.cursor else s.look, (place,)) for s in body
                    )
                lines.append((*looking(margin, "", None if place is None else (place,)), *body))
                margin = (Span(" " * width_of(margin)),)
            last = len(lines) if place == self.cursor else last
        if self._follow:
            self._top = min(max(self._top, last - height + 1), max(0, first - 2))
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        for y, arrow, more in ((0, "↑", self._top > 0), (-1, "↓", self._top + height < len(lines))):
            if more:
                shown[y] = (*shown[y], Span(" " * (width - 1 - width_of(shown[y]))), Span(arrow, "bold accent"))
        return shown

    def action_step(self, step: int) -> None:
        """At either end, it scrolls on through what cannot be chosen."""
        self._follow = 0 <= self.cursor + step < len(self._choices)
        if self._follow:
            self.cursor += step
            self.post_message(self.Moved())
        else:
            self._top += step
        self.repaint()

    def action_end(self, last: bool) -> None:
        if self._choices:
            self.action_step((len(self._choices) - 1) * last - self.cursor)
        else:
            self.action_page(len(self.items) if last else -len(self.items))

    def action_page(self, pages: float) -> None:
        self._top, self._follow = self._top + int(pages * (self.size.height - 1)), False
        self.repaint()
        # Enter must not choose something that is out of sight.
        seen = [place for place, y in self._starts.items() if 0 <= y - self._top < self.size.height]
        if seen and self.cursor not in seen:
            self.cursor = seen[0] if pages > 0 else seen[-1]
            self.post_message(self.Moved())
            self.repaint()

    def action_choose(self) -> None:
        if self._choices:
            self.post_message(self.Chosen(self.value))

    def on_key(self, event: events.Key) -> None:
        if self._numbered and event.key in tuple(HOTKEYS[: len(self._choices)]):
            event.stop()
            self.clicked((HOTKEYS.index(event.key),), 1)

    def clicked(self, target: Hashable, button: int) -> None:
        if isinstance(target, tuple) and isinstance(target[0], int):
            self.cursor = target[0]
            self.repaint()
            self.post_message(self.Moved())
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.action_page(0.25)

    def on_mouse_scroll_up(self) -> None:
        self.action_page(-0.25)
