"""The application: it wires the screens together, and nothing more. Each is imported when it is first opened."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from textual.app import SystemCommand
from textual.screen import Screen

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Session, Store
from phasekeeper.text import printable
from phasekeeper.tui.fight_screen import FightScreen
from phasekeeper.tui.preferences import Preferences
from phasekeeper.tui.typeahead import TypeaheadApp

if TYPE_CHECKING:
    from phasekeeper.tui.home import HomeScreen

STYLE = Path(__file__).with_name("style.tcss")


class Phasekeeper(TypeaheadApp):
    TITLE = "Phasekeeper"
    CSS_PATH = STYLE
    VERTICAL_BREAKPOINTS = [(0, "low"), (32, "high")]

    def __init__(self, store: Store, first: Callable[[], Screen[Any]] | None = None) -> None:
        """`first` makes the screen to open in place of the home screen."""
        super().__init__()
        self.store = store
        self._first = first or self._home
        self._preferences = Preferences()

    def on_mount(self) -> None:
        if self._preferences.theme in self.available_themes:
            self.theme = self._preferences.theme
        self.theme_changed_signal.subscribe(self, lambda theme: self._preferences.keep_theme(theme.name))

    def get_default_screen(self) -> Screen[Any]:
        return self._first()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, FightScreen):
            yield from screen.palette()
        yield from (each for each in super().get_system_commands(screen) if each.title in ("Theme", "Quit"))

    def on_home_screen_fight_chosen(self, message: "HomeScreen.FightChosen") -> None:
        from phasekeeper.bundled import Bundled

        if self.screen.id != "home":  # the second click of two
            return
        fight = message.fight
        with self._refusals():
            if not isinstance(fight, Bundled):
                session = self.store.open(fight.name)
            elif message.replay:
                session = Store(":memory:").import_log(fight.log, fight.title)
            else:
                name = self.store.catalogue.free_name(fight.title)
                session = self.store.create(name, fight.rules, [fight.roster], options=fight.options)
            if message.replay:
                from phasekeeper.tui.replay import ReplayScreen

                self.push_screen(ReplayScreen(session))
            else:
                self._play(session, guided=isinstance(fight, Bundled))

    def action_new_fight(self) -> None:
        from phasekeeper.tui.setup.new_fight import NewFightScreen

        self.push_screen(NewFightScreen(self.store), self._play)

    def _play(self, session: Session | None, *, guided: bool = False) -> None:
        from phasekeeper.tui.live import LiveScreen

        if session:
            self.push_screen(LiveScreen(session, guided=guided))

    async def action_fork(self, at: int) -> None:
        """A replay of a file or a bundled fight is first brought into the store."""
        if not isinstance(screen := self.screen, FightScreen):
            return
        with self._refusals():
            source, catalogue = screen.session, self.store.catalogue
            if source.history.stream.database is not catalogue.database:
                source = self.store.copy_in(source, catalogue.free_name(source.name))
            fork = self.store.fork(source.name, catalogue.free_name(f"{source.name[:80]} at {at}"), at)
            await self.action_home()
            self._play(fork)

    async def action_home(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        if self.screen.id != "home":
            await self.push_screen(self._home())

    def _home(self) -> "HomeScreen":
        from phasekeeper.tui.home import HomeScreen

        return HomeScreen(self.store)

    def action_leave(self) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            self.exit()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.notify(printable(refusal.message), severity="error", markup=False, timeout=15)


def run(store: Store, first: Callable[[], Screen[Any]] | None = None) -> NoReturn:
    gc.freeze()  # what the imports made is never garbage, and searching it would hold up the first frame
    (app := Phasekeeper(store, first)).run()
    sys.exit(app.return_code)
