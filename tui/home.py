"""The home screen: stored fights, the bundled ones, and the way to a new one."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from phasekeeper.bundled import Bundled, bundled_fights
from phasekeeper.domain.rulebook import TITLES, Refusal
from phasekeeper.session import Store
from phasekeeper.store.catalogue import Overview
from phasekeeper.text import printable
from phasekeeper.tui.draft import refusal_line
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Ask
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

NAME_WIDTH = 26
DETAILS_WIDTH = 46  # of a row, besides its name
RECENT = 5  # listed above the bundled fights; older ones follow them
NEW, IMPORT, ARCHIVE = "app.new_fight", "import", "archived"


class HomeScreen(Screen[None]):
    DEFAULT_CSS = "HomeScreen Field { display: none; margin: 0 3; } HomeScreen.searching Field { display: block; }"
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "choose(True)"),
        Binding("n", NEW),
        Binding("slash", "search"),
        Binding("e", "rename"),
        Binding("x", "archive"),
        Binding("a", ARCHIVE),
        Binding("i", IMPORT),
        Binding("v", "verify"),
        Binding("o", "export"),
        Binding("down,tab", "to_list"),
        Binding("escape", "stop_searching"),
        Binding("q", "app.quit"),
    ]

    class FightChosen(Message):
        def __init__(self, fight: Overview | Bundled, *, replay: bool) -> None:
            super().__init__()
            self.fight = fight
            self.replay = replay

    def __init__(self, store: Store) -> None:
        super().__init__(id="home")
        self._store = store
        self._with_archived = False
        self._sought = Field(placeholder="Search by a fight's name, or by who was in it")
        self.menu, self.keys = Menu(classes="pane"), KeyBar()

    def compose(self) -> ComposeResult:
        motto = Span("  run a fight, replay it, settle a dispute", "dim")
        yield Text([line(Span("Phasekeeper", "bold accent"), motto)], id="title")
        yield self._sought
        yield self.menu
        yield self.keys

    def on_screen_resume(self) -> None:
        self._list(self.menu.cursor if self._sought.value or self._with_archived else 0)

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        self.action_to_list()

    def on_menu_moved(self) -> None:
        keys = [("r", "replay"), ("n", "new"), ("slash", "search")]
        if isinstance(fight := self.menu.value, Overview):
            archive = "restore" if fight.archived else "archive"
            keys += [("e", "rename"), ("x", archive), ("v", "verify"), ("o", "export"), ("enter", "play")]
        else:
            keys.insert(0, ("enter", "play"))
        self.keys.show([*keys, ("ctrl+p", "themes"), ("q", "quit")])

    async def on_menu_chosen(self) -> None:
        await self.action_choose(replay=False)

    async def action_choose(self, replay: bool) -> None:
        match self.menu.value:
            case (Overview() | Bundled()) as fight:
                self.post_message(self.FightChosen(fight, replay=replay))
            case str(action) if not replay:
                await self.run_action(action)

    def action_search(self) -> None:
        self.add_class("searching")
        self._sought.focus()

    def action_to_list(self) -> None:
        self.menu.focus()

    def action_stop_searching(self) -> None:
        self.remove_class("searching")
        self._sought.put("")
        self.menu.focus()

    def action_archived(self) -> None:
        self._with_archived = not self._with_archived
        self._list(self.menu.cursor)
        values = [item.value for item in self.menu.items if item.value is not None]
        if self._with_archived and ARCHIVE in values:
            self._list(values.index(ARCHIVE) + 1)

    def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            if name:
                self._with_fight(lambda fight: self._store.catalogue.rename(fight.name, name))

        if isinstance(fight := self.menu.value, Overview):
            self.app.push_screen(Ask("Rename", [line(f"A new name for {fight.name}:")], default=fight.name), rename)

    def action_archive(self) -> None:
        def archive(fight: Overview) -> None:
            self._store.catalogue.archive(fight.name, undo=fight.archived)
            done = (
                "is restored." if fight.archived else "is archived. `a` shows the archive, and `x` there restores it."
            )
            self.notify(printable(f"{fight.name} {done}"), markup=False)

        self._with_fight(archive)

    def action_import(self) -> None:
        from phasekeeper.tui.audit.logs import ask_to_import

        ask_to_import(self.app, self._store, self._list)

    def action_verify(self) -> None:
        from phasekeeper.tui.audit.logs import ask_to_verify

        self._with_fight(lambda fight: ask_to_verify(self.app, self._store.catalogue.stream(fight.name)[1], fight.name))

    def action_export(self) -> None:
        from phasekeeper.tui.audit.logs import ask_to_export

        self._with_fight(lambda fight: ask_to_export(self.app, self._store.open(fight.name).history))

    def _with_fight(self, act: Callable[[Overview], object]) -> None:
        if isinstance(fight := self.menu.value, Overview):
            try:
                act(fight)
            except Refusal as refusal:
                self.notify(printable(refusal.message), severity="error", markup=False)
            self._list(self.menu.cursor)

    def _list(self, cursor: int = 0) -> None:
        self.menu.show(list(self._items()), cursor)
        self.on_menu_moved()

    def _items(self) -> Iterator[Item]:
        try:
            fights = self._store.fights(words := self._sought.value, archived=True)
        except Refusal as failure:
            fights = []
            yield Item(refusal_line(failure))
        longest = max((cell_len(fight.name) for fight in fights), default=0)
        room = max(NAME_WIDTH, min(longest, self.app.size.width - DETAILS_WIDTH))
        current, archived = (
            [_stored(each, room) for each in fights if each.archived == kind] for kind in (False, True)
        )
        if words.strip():
            yield from _section("Found", current) + _section("Archived", archived) or [Item(line("No fight fits."))]
            return
        yield from _section("Resume", current[:RECENT])
        yield from _section("Try a bundled fight", [item for fight in bundled_fights() for item in _bundled(fight)])
        own = [Item(line(Span("New fight…", "bold")), NEW), Item(line("Import a log…"), IMPORT)]
        if archived:
            own.append(Item(line(f"{'Hide' if self._with_archived else 'Show'} {len(archived)} archived"), ARCHIVE))
        yield from _section("Your own", own)
        yield from _section("Archived", archived if self._with_archived else [])
        yield from _section("Older fights", current[RECENT:])


def _section(title: str, items: list[Item]) -> list[Item]:
    return [Item(line(Span(title, "accent"))), *items, Item(())] if items else []


def _stored(fight: Overview, room: int) -> Item:
    played = f"{fight.played.astimezone():%d %b %H:%M}" if fight.played else "damaged"
    details = f" {fight.rules:<6} {fight.entries:>5} {'entry  ' if fight.entries == 1 else 'entries'}   {played}"
    failure = Span("  ✗ fails verification", "bad") if fight.failure else ""
    return Item(line(Span(fit(fight.name, room), "bold"), details, failure), fight)


def _bundled(fight: Bundled) -> list[Item]:
    title = line(Span(fit(fight.title, NAME_WIDTH), "bold"), f" {TITLES[fight.rules]}")
    return [Item(title, fight), Item(line(Span(f"  {fight.blurb}", "dim")))]
