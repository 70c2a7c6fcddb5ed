"""A widget that draws styled lines, and repaints only those that changed."""

from collections.abc import Hashable, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from phasekeeper.text import printable
from phasekeeper.tui.paint import Line, wrapped

_COLOURS = {
    "dim": "foreground-muted",
    "accent": "text-primary",
    "good": "text-success",
    "warn": "text-warning",
    "bad": "text-error",
}
_ATTRIBUTES = {"bold": Style(bold=True), "struck": Style(strike=True), "selected": Style(reverse=True)}


class Painted(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, target: Hashable, button: int) -> None:
            super().__init__()
            self.target = target
            self.button = button

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: Sequence[Line] = ()
        self._laid_out_for = Size()
        self._looks: dict[str, Style] = {}
        self._title = self._subtitle = ""

    def paint(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def repaint(self) -> None:
        old = self._lines
        self._lay_out()
        changed = [y for y in range(max(len(old), len(self._lines))) if old[y : y + 1] != self._lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, self._laid_out_for.width, 1) for y in changed))

    def _lay_out(self) -> None:
        width, height = self._laid_out_for = self.size
        self._lines = self.paint(width, height)[:height] if width and height else ()

    def entitle(self, title: str, subtitle: str | None = None) -> None:
        if subtitle is not None and subtitle != self._subtitle:
            self._subtitle, self.border_subtitle = subtitle, Content(printable(subtitle))
        if title != self._title:
            self._title, self.border_title = title, Content(printable(title))

    @property
    def text(self) -> str:
        """What it shows now."""
        return "\n".join("".join(span.text for span in each).rstrip() for each in self._lines)

    def on_resize(self) -> None:
        self.repaint()

    def notify_style_update(self) -> None:
        self._looks.clear()
        super().notify_style_update()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._lines):
            return
        x = offset.x
        for span in self._lines[offset.y]:
            x -= cell_len(span.text)
            if x < 0:
                if span.target is not None:
                    event.stop()
                    self.clicked(span.target, event.button)
                return

    def clicked(self, target: Hashable, button: int) -> None:
        self.post_message(self.Clicked(target, button))

    def render_line(self, y: int) -> Strip:
        if self._laid_out_for != (size := self.size):  # the first frame comes before the first Resize message
            self._lay_out()
            self.call_later(self.refresh)  # for the border, whose titles may just have changed
        spans = self._lines[y] if y < len(self._lines) else ()
        strip = Strip([Segment(printable(span.text), self._style(span.look)) for span in spans])
        return strip.adjust_cell_length(size.width, self._style(""))

    def _style(self, look: str) -> Style:
        if look not in self._looks:
            style = self._style("") if look else self.rich_style
            for word in look.split():
                if word == "dim" and self.app.current_theme.ansi:  # the terminal's own colours cannot be mixed
                    style += Style(dim=True)
                elif word in _COLOURS:
                    colour = Color.parse(self.app.theme_variables[_COLOURS[word]])
                    style += Style(color=(self.background_colors[1] + colour).rich_color)
                else:
                    style += _ATTRIBUTES[word]
            self._looks[look] = style
        return self._looks[look]


class Text(Painted):
    """Wrapped lines. The wheel scrolls them if they do not fit."""

    def __init__(
        self, lines: Sequence[Line] = (), *, id: str | None = None, classes: str | None = None, indent: int = 2
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.content = lines
        self._indent = indent
        self._top = 0

    def show(self, lines: Sequence[Line]) -> None:
        self.content, self._top = lines, 0
        self.repaint()

    def fits(self, lines: Sequence[Line]) -> bool:
        return len(wrapped(lines, self.size.width, self._indent)) <= self.size.height

    def paint(self, width: int, height: int) -> Sequence[Line]:
        lines = wrapped(self.content, width, self._indent)
        self._top = max(0, min(self._top, len(lines) - height))
        return lines[self._top :]

    def scroll_by(self, lines: int) -> None:
        self._top += lines
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)


class Footnote(Text):
    """With `height: auto`, it takes only the rows that its lines need."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, indent=0)

    def show(self, lines: Sequence[Line]) -> None:
        super().show(lines)
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrapped(self.content, max(1, width), self._indent))
