"""The home screen: stored fights, the bundled ones, and the way to a new one."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from phasekeeper.bundled import Bundled, bundled_fights
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Store
from phasekeeper.store.catalogue import Overview
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import refusal_line
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

NAME_WIDTH = 26
RECENT = 5  # listed above the bundled fights; older ones follow them
NEW = "new"


class HomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "choose(True)"),
        Binding("n", "app.new_fight"),
        Binding("q", "app.quit"),
    ]

    class FightChosen(Message):
        def __init__(self, fight: Overview | Bundled, *, replay: bool) -> None:
            super().__init__()
            self.fight = fight
            self.replay = replay

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.menu = Menu(classes="pane")

    def compose(self) -> ComposeResult:
        motto = Span("  run a fight, replay it, settle a dispute", "dim")
        yield Text([line(Span("Phasekeeper", "bold accent"), motto)], id="title")
        yield self.menu
        yield KeyBar(("enter", "play"), ("r", "replay"), ("n", "new fight"), ("ctrl+p", "themes"), ("q", "quit"))

    def on_screen_resume(self) -> None:
        self.menu.show(list(self._items()))

    async def on_menu_chosen(self) -> None:
        await self.action_choose(replay=False)

    async def action_choose(self, replay: bool) -> None:
        match self.menu.value:
            case (Overview() | Bundled()) as fight:
                self.post_message(self.FightChosen(fight, replay=replay))
            case _ if not replay:
                await self.run_action("app.new_fight")

    def _items(self) -> Iterator[Item]:
        try:
            fights = self._store.fights()
        except Refusal as failure:
            fights = []
            yield Item(refusal_line(failure))
        yield from _section("Resume", map(_stored, fights[:RECENT]))
        yield from _section("Try a bundled fight", (item for fight in bundled_fights() for item in _bundled(fight)))
        yield from _section("Your own", iter([Item(line(Span("New fight…", "bold")), NEW)]))
        yield from _section("Older fights", map(_stored, fights[RECENT:]))


def _section(title: str, items: Iterator[Item]) -> list[Item]:
    listed = list(items)
    return [Item(line(Span(title, "accent"))), *listed, Item(())] if listed else []


def _game(rules: str) -> str:
    return RULESETS[rules].title if rules in RULESETS else rules


def _stored(fight: Overview) -> Item:
    played = f"{fight.played.astimezone():%d %b %H:%M}" if fight.played else "damaged"
    details = f" {fight.rules:<6} {fight.entries:>5} entries   {played}"
    return Item(line(Span(fit(fight.name, NAME_WIDTH), "bold"), details), fight)


def _bundled(fight: Bundled) -> list[Item]:
    title = line(Span(fit(fight.title, NAME_WIDTH), "bold"), f" {_game(fight.rules)}")
    return [Item(title, fight), Item(line(Span(f"  {fight.blurb}", "dim")))]
