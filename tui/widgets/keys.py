"""The line of keys at the foot of a screen. Textual's Footer mounts a widget for each, which slows the first frame."""

from collections.abc import Hashable, Sequence
from typing import Any

from textual.app import App

from phasekeeper.tui.paint import Line, Span, line, width_of
from phasekeeper.tui.widgets.painted import Painted

_SHORT = {
    "escape": "esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "backspace": "⌫",
    "slash": "/",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "plus": "+",
    "minus": "-",
}


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return f"^{key[5:].upper()}"
    return key.upper() if key[1:].isdigit() else _SHORT.get(key, key)


def press(app: App[Any], key: str) -> None:
    """A key sent by a screen would stop at that screen, short of the app, which looks up bindings."""
    app.call_later(app.simulate_key, key)


class KeyBar(Painted):
    """A click presses the key. If they do not all fit, those before the last are left out."""

    DEFAULT_CSS = "KeyBar { height: 1; background: $panel; }"

    def __init__(self, *keys: tuple[str, str]) -> None:
        super().__init__()
        self._keys: Sequence[tuple[str, str]] = keys

    def show(self, keys: Sequence[tuple[str, str]]) -> None:
        self._keys = keys
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        parts = [
            line(Span(f" {key_name(key)}", "bold accent", key), Span(f" {text} ", "", key)) for key, text in self._keys
        ]
        while len(parts) > 1 and sum(map(width_of, parts)) > width + 1:
            del parts[-2]
        return [tuple(span for part in parts for span in part)]

    def clicked(self, target: Hashable, button: int) -> None:
        press(self.app, str(target))
