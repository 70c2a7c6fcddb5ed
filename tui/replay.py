"""The replay screen: the whole board as it stood after any entry."""

import asyncio
from collections.abc import Iterable
from itertools import chain
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.replay import Replay
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import as_recorded, told
from phasekeeper.projections.outline import Outline
from phasekeeper.projections.trail import Trail
from phasekeeper.session import Session
from phasekeeper.tui.audit.trail import AuditPanel
from phasekeeper.tui.fight_screen import FightScreen
from phasekeeper.tui.help import HelpPanel
from phasekeeper.tui.paint import line
from phasekeeper.tui.panel import Ask
from phasekeeper.tui.widgets.keys import KeyBar
from phasekeeper.tui.widgets.painted import Painted
from phasekeeper.tui.widgets.timeline import Chart, Timeline

SPEEDS = (0.5, 1, 2, 4, 8)  # entries a second
BATCH = 100  # entries outlined between one look at the keys and the next
ROOM_FOR_CHART = 36  # rows


class ReplayScreen(FightScreen):
    LIVE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "step(1)", "Next entry"),
        Binding("left,h", "step(-1)", "Previous entry"),
        Binding("down,pagedown,j", "turn(1)", "Next Turn or round"),
        Binding("up,pageup,k", "turn(-1)", "Previous Turn or round"),
        Binding("less_than_sign,home", "end(False)", "The beginning"),
        Binding("greater_than_sign,end", "end(True)", "The end"),
        Binding("tab", "select(1)", "Show the next combatant's card (or click a row)", priority=True),
        Binding("shift+tab", "select(-1)", "Show the previous combatant's card", priority=True),
        Binding("g", "jump", "Go to an entry (or just type its number)"),
        Binding("m", "landmark(1)", "Next knockout, dispute or amendment"),
        Binding("M", "landmark(-1)", "Previous knockout, dispute or amendment"),
        Binding("space", "play", "Play or pause"),
        Binding("plus,equals_sign", "speed(1)", "Faster"),
        Binding("minus", "speed(-1)", "Slower"),
        Binding("slash", "search", "Search"),
        Binding("n", "find", "Next match"),
        Binding("c", "chart", "Show or hide the chart"),
        Binding("enter,f6,w", "why", "Why this entry came out as it did"),
        Binding("f8,a", "audit", "Audit: disputes, and wherever the GM stepped in"),
        Binding("f", "fork", "Fork: play on from here, as a new fight"),
        Binding("escape,f7,q", "app.leave", "Leave the replay"),
    ]

    def __init__(self, session: Session, *, at: int = 1) -> None:
        super().__init__(session)
        self.at = at
        self.last = session.history.fight.version
        self.outline = Outline()
        self.timeline = Timeline(self.outline)
        self.chart = Chart(self.outline)
        self._speed = 1
        self._player: Timer | None = None
        self._sought = ""

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.chart
        yield self.timeline
        yield KeyBar(
            ("right", "step"),
            ("down", "Turn"),
            ("space", "play"),
            ("enter", "why"),
            ("escape", "back"),
            ("slash", "search"),
            ("c", "chart"),
            ("g", "go to"),
            ("m", "next mark"),
            ("a", "audit"),
            ("f", "fork"),
            ("f1", "help"),
        )

    def on_mount(self) -> None:
        self.set_class(self.app.size.height >= ROOM_FOR_CHART, "charted")
        self.seek(self.at)
        self.run_worker(self._outline())

    def seek(self, number: int) -> None:
        history, number = self.session.history, max(1, min(self.last, number))
        try:
            before, fight = history.at(max(1, number - 1)).state, history.at(number)
        except Refusal as damage:
            self.notify(damage.message, severity="error", markup=False)
            return
        self.at = number
        pace = f"{'▶' if self._player else '‖'} {SPEEDS[self._speed]:g}×"
        self.show(fight, f"replay {pace}", before=view_of(before).board(before))
        self._show_along()

    def on_painted_clicked(self, message: Painted.Clicked) -> None:
        if isinstance(message.target, int):
            self.seek(message.target)

    def on_key(self, event: events.Key) -> None:
        if event.key in tuple("123456789"):
            self.action_jump(event.key)

    def action_step(self, step: int) -> None:
        self.seek(self.at + step)

    def action_turn(self, step: int) -> None:
        self._seek_among([*self.outline.turns, self.last], step)

    def action_landmark(self, step: int) -> None:
        self._seek_among((number for number, kind in self.outline.landmarks.items() if kind != "turn"), step)

    def action_end(self, last: bool) -> None:
        self.seek(self.last if last else 1)

    def action_jump(self, typed: str = "") -> None:
        def jump(answer: str | None) -> None:
            if answer and answer.isdecimal():
                self.seek(int(answer))
            elif answer:
                self.notify(f"Give a number from 1 to {self.last}.")

        self.app.push_screen(Ask("Go to", [line(f"Which entry, from 1 to {self.last}?")], typed=typed), jump)

    def action_play(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
        else:
            self.at = 1 if self.at == self.last else self.at
            self._player = self.set_interval(1 / SPEEDS[self._speed], self._play_on)
        self.seek(self.at)

    def action_speed(self, step: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + step))
        if self._player:
            self._player.stop()
            self._player = self.set_interval(1 / SPEEDS[self._speed], self._play_on)
        self.seek(self.at)

    def action_search(self) -> None:
        def search(answer: str | None) -> None:
            if answer:
                self._sought = answer
                self.action_find()

        self.app.push_screen(Ask("Search", [line("Words to look for in the log:")], default=self._sought), search)

    def action_find(self) -> None:
        history, sought = self.session.history, self._sought.casefold()
        if not sought:
            return self.action_search()
        for entry in chain(history.entries(self.at + 1, self.last), history.entries(1, self.at)):
            texts = as_recorded(entry, history, history.fight), told(entry, history, history.fight).text
            if any(sought in text.casefold() for text in texts):
                return self.seek(entry.number)
        return self.notify(f'No entry says "{self._sought}".', markup=False)

    def action_chart(self) -> None:
        self.toggle_class("charted")

    def action_select(self, step: int) -> None:
        super().action_select(step)
        self._show_along()

    def action_why(self) -> None:
        self.explain(self.at)

    def action_audit(self) -> None:
        if isinstance(trail := self.session.send("audit").subject, Trail):
            self.app.push_screen(AuditPanel(self.session.history, trail, live=False))

    async def action_fork(self) -> None:
        await self.app.run_action(f"fork({self.at})")

    def action_help(self) -> None:
        self.app.push_screen(HelpPanel(self.described_keys()))

    def _seek_among(self, numbers: Iterable[int], step: int) -> None:
        ahead = [number for number in numbers if (number - self.at) * step > 0]
        if ahead:
            self.seek(min(ahead) if step > 0 else max(ahead))

    def _play_on(self) -> None:
        if self.at >= self.last:
            self.action_play()
        elif self.app.screen is self:
            self.seek(self.at + 1)

    def _show_along(self) -> None:
        self.chart.selected = self.board.selected
        self.chart.show(self.at, self.last)
        self.timeline.show(self.at, self.last)

    async def _outline(self) -> None:
        """Runs between key presses, so that a long fight opens at once and fills in its marks."""
        history = self.session.history
        replay = Replay(history.entry)
        try:
            for entry in history.entries(1, self.last):
                self.outline.add(entry, replay.feed(entry))
                if entry.number % BATCH == 0:
                    await asyncio.sleep(0.001)
        except (Refusal, Impossible) as damage:
            self.notify(str(damage), severity="error", markup=False)
        self.chart.styles.height = len(self.outline.bands) + 1
        self._show_along()
