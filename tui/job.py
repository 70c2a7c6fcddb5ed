"""Work that may take long. It runs beside the screens, shows how far it has got, and can be stopped or left to run."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.progress import Progress
from phasekeeper.text import printable
from phasekeeper.tui.draft import refusal_line
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Page, Panel
from phasekeeper.tui.widgets.painted import Text

BAR = 40
REDRAW_SECONDS = 0.1

Work = Callable[[Progress], Sequence[str]]  # runs in a thread, so it shares no open fight with a screen


class _Stopped(Exception):
    pass


class Job(Panel[None]):
    DEFAULT_CSS = "Job #frame, Job.high #frame { height: 5; } Job Text { height: 1fr; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("x", "stop")]

    def __init__(self, title: str, work: Work, done: Callable[[], None]) -> None:
        super().__init__(title)
        self.keys.show([("x", "stop"), ("escape", "carry on meanwhile")])
        self._title, self._work, self._done = title, work, done
        self._share, self._stopping, self._bar = 0.0, False, Text()

    def body(self) -> ComposeResult:
        yield self._bar

    def on_mount(self) -> None:
        app = self.app
        app.run_worker(lambda: self._run(app), thread=True)
        self.set_interval(REDRAW_SECONDS, self._draw)
        self._draw()

    def action_stop(self) -> None:
        self._stopping = True

    def _draw(self) -> None:
        cells = int(BAR * self._share)
        self._bar.show([line(Span("■" * cells, "accent"), Span("·" * (BAR - cells), "dim"), f" {self._share:.0%}")])

    def _advance(self, done: int, total: int) -> None:
        if self._stopping or get_current_worker().is_cancelled:
            raise _Stopped
        self._share = done / max(done, total, 1)

    def _run(self, app: App[Any]) -> None:
        outcome: Sequence[str] | Refusal
        try:
            outcome = self._work(self._advance)
        except Refusal as refusal:
            outcome = refusal
        except _Stopped:
            outcome = ["Stopped. Nothing was changed."]
        if not get_current_worker().is_cancelled:
            app.call_from_thread(self._report, app, outcome)

    def _report(self, app: App[Any], outcome: Sequence[str] | Refusal) -> None:
        """If the GM has gone back to his fight, a page must not take his keys."""
        self._done()
        if app.screen is self:
            lines = [refusal_line(outcome)] if isinstance(outcome, Refusal) else [*map(line, outcome)]
            app.switch_screen(Page(self._title, lines))
        else:
            text = outcome.message if isinstance(outcome, Refusal) else " ".join(outcome)
            app.notify(printable(text), title=self._title, markup=False, timeout=30)


def run_job(app: App[Any], title: str, work: Work, done: Callable[[], None] = lambda: None) -> None:
    app.push_screen(Job(title, work, done))
