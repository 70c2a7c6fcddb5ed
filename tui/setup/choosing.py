"""Small panels of the new-fight screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.rosters.document import Guess
from phasekeeper.store.catalogue import Overview
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.menu import Item, Menu


class CoverPanel(Panel[list[str]]):
    """What a level covers."""

    KEYS = (("enter", "keep"), ("space", "tick several"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "tick"), Binding("enter", "keep", priority=True)]

    def __init__(self, guess: Guess) -> None:
        super().__init__(f"What does {guess.name} cover?")
        self._guess = guess
        self._ticked = list(guess.covers)
        self._menu = Menu(list(self._items()))

    def body(self) -> ComposeResult:
        yield self._menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        self.action_tick()

    def action_tick(self) -> None:
        if (name := self._menu.value) in self._ticked:
            self._ticked.remove(name)
        else:
            self._ticked.append(name)
        self._menu.show(self._items(), self._menu.cursor)

    def action_keep(self) -> None:
        """Someone who has ticked nothing and moved off the guess means the one under the cursor."""
        moved_off = tuple(self._ticked) == self._guess.covers and self._menu.value not in self._ticked
        self.dismiss([self._menu.value] if moved_off else self._ticked or None)

    def _items(self) -> list[Item]:
        names = dict.fromkeys((*self._guess.covers, *self._guess.choices))
        ticks = [Item(line(tick(name in self._ticked), name), name) for name in names]
        return [Item(line(Span(self._guess.note, "dim"))), *ticks]


class FightPicker(Panel[str]):
    KEYS = (("enter", "carry its party"),)

    def __init__(self, fights: Sequence[Overview]) -> None:
        super().__init__("Carry the party from")
        self._fights = fights

    def body(self) -> ComposeResult:
        items = [Item(line(Span(fit(each.name, 40), "bold"), f" {each.rules}"), each.name) for each in self._fights]
        yield Menu(items or [Item(line("There is no earlier fight."))], numbered=True)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        self.dismiss(message.value)


def tick(on: bool) -> Span:
    return Span("[x] " if on else "[ ] ", "accent")
