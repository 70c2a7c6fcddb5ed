"""The players' screen. It follows a fight that is played elsewhere, and draws only on what the players know."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.narration import Told
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.projections.view import Board
from phasekeeper.store.forks import fork_notice
from phasekeeper.store.history import History
from phasekeeper.tui.app import STYLE, Phasekeeper
from phasekeeper.tui.panel import Page
from phasekeeper.tui.why import WhyPanel
from phasekeeper.tui.widgets.board import WHOLE_KEY, BoardView
from phasekeeper.tui.widgets.keys import KeyBar

POLL_SECONDS = 0.05
LOOK_BACK = 5  # entries in which the why key looks for the last action

# A store's own complaint may name its path or its server, which are not the players' business.
OUT_OF_TOUCH = "no contact, retrying"


def _tightened(board: Board) -> Board:
    """A foe's words begin where his figures would."""
    return replace(board, rows=[row if row.gauges else replace(row, values=()) for row in board.rows])


class WatchScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,f6", "why"),
        Binding("down,shift+down", "select(1)"),
        Binding("up,shift+up", "select(-1)"),
        Binding("pageup", "scroll_log(-5)"),
        Binding("pagedown", "scroll_log(5)"),
        Binding(WHOLE_KEY, "whole_card"),
        Binding("t", "app.toggle_dark"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, history: History) -> None:
        super().__init__()
        self.board = BoardView(steady=True)
        self._history = history
        self._corner = "players' view" + " of a fork" * bool(fork_notice(history))
        self._chronicle = Chronicle(history, history.fight)
        self._shown = self._chronicle.board(history.fight.state)
        self._drawn = 0  # the last entry on the screen; 0 while out of touch

    def compose(self) -> ComposeResult:
        yield self.board
        keys = [("enter", "why"), ("down", "next card"), ("pageup", "earlier"), ("pagedown", "later"), ("t", "theme")]
        yield KeyBar(*keys, ("q", "quit"))

    def on_mount(self) -> None:
        self._draw()
        self._follow_soon()

    def on_board_view_entry_clicked(self, message: BoardView.EntryClicked) -> None:
        self._explain([message.number])

    def action_why(self) -> None:
        self._explain(range(self._history.fight.version, 0, -1))

    def action_select(self, step: int) -> None:
        self.board.select_next(step)

    def action_whole_card(self) -> None:
        self.app.push_screen(Page(*self.board.in_full()))

    def action_scroll_log(self, lines: int) -> None:
        self.board.story.scroll_by(lines)

    def _follow_soon(self) -> None:
        self.set_timer(POLL_SECONDS, self._follow)

    def _follow(self) -> None:
        try:
            self._history.refresh()
            if self._drawn != self._history.fight.version:
                self._draw()
        except Refusal:
            self._drawn = 0
            self.board.clock.show(self._history.name, self._shown, OUT_OF_TOUCH)
        self._follow_soon()

    def _draw(self) -> None:
        history, fight = self._history, self._history.fight
        chronicle = self._chronicle = Chronicle(history, fight)
        self._shown = _tightened(chronicle.board(fight.state))
        tell = lru_cache(maxsize=256)(self._told)
        corner = "✗ this log fails verification" if history.failure else self._corner
        self.board.show(history.name, corner, self._shown, partial(chronicle.card, fight.state), tell, fight.version)
        self._drawn = fight.version
        if isinstance(panel := self.app.screen, WhyPanel) and not panel.renew(fight.version):
            self.app.pop_screen()

    def _told(self, number: int) -> Told | None:
        try:
            return self._chronicle.told(self._history.entry(number))
        except Refusal as failure:
            raise Refusal(failure.rule, "This entry cannot be read just now.") from None

    def _explain(self, numbers: Iterable[int]) -> None:
        """The first of these entries that has sums to show, or else the first that the players know of."""
        known = list(islice(filter(None, map(self._explained, numbers)), LOOK_BACK))
        if found := next((each for each in known if any(ruling.sums for ruling in each.rulings)), known and known[0]):
            self.app.push_screen(WhyPanel(self._explained, self._history.fight.version, found, live=False))

    def _explained(self, number: int) -> Explanation | None:
        try:
            return self._chronicle.explain(number)
        except Refusal:
            return None


class PlayersApp(App[None]):
    """It has no way to the GM's screens, and none to a file: a stranger may be at the keyboard."""

    TITLE = "Phasekeeper"
    CSS_PATH = STYLE
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = Phasekeeper.VERTICAL_BREAKPOINTS

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history

    def on_mount(self) -> None:
        self.push_screen(WatchScreen(self._history))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("toggle_dark", "quit", "help_quit")
