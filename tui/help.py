"""Help, made from the screen's keys and the parser's own table of verbs."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.language.verb import Verb
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.keys import key_name, press
from phasekeeper.tui.widgets.menu import Item, Menu

GRAMMAR = (
    'A command is [NAME:] VERB WORDS… [allow "REASON"]. Names can be shortened, and agent* means every agent. '
    "Dice that you leave out are rolled. Choose a command to start typing it."
)
_OF_THE_LINE = ("enter", "tab", "up,down")  # choosing any other key's row presses that key


class HelpPanel(Panel[Draft]):
    KEYS = (("down", "next"), ("pagedown", "page"), ("enter", "use it"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "close")]

    def __init__(self, keys: Sequence[tuple[str, str]], verbs: Sequence[Verb] = ()) -> None:
        super().__init__("Help")
        self.add_class("tall")
        self._items = [*_keys(keys), *_verbs(verbs)]

    def body(self) -> ComposeResult:
        yield Menu(self._items)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if isinstance(message.value, Draft):
            self.dismiss(message.value)
        else:
            self.dismiss(None)
            press(self.app, message.value)


def _keys(keys: Sequence[tuple[str, str]]) -> Iterator[Item]:
    names = [" ".join(map(key_name, each.split(","))) for each, _ in keys]
    width = max(map(len, names)) + 2
    for name, (key, text) in zip(names, keys, strict=True):
        pressed = None if key in _OF_THE_LINE else key
        yield Item(line(Span(name.ljust(width), "bold accent"), text), pressed, indent=width)


def _verbs(verbs: Sequence[Verb]) -> Iterator[Item]:
    if verbs:
        yield from (Item(()), Item(line(GRAMMAR), indent=0), Item(()))
    for verb in verbs:
        short = f" ({verb.short})" if verb.short else ""
        draft = Draft(f"{verb.name} ", send=False, with_words=True)
        yield Item(line(Span(verb.name + short, "bold accent"), f" {verb.usage}"), draft, indent=4)
        yield Item(line(Span(f"    {verb.help}", "dim")), indent=4)
