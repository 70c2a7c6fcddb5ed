"""A forecast in full, sharpening as it is played. Enter opens one of its fights."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.forecasts.asked import MOST_FIGHTS
from phasekeeper.forecasts.sample import branches_at, sample
from phasekeeper.language.forecast_answers import Forecasting, groups_in, origin
from phasekeeper.projections import forecast_words as words
from phasekeeper.projections.forecast import Forecast
from phasekeeper.projections.matchups import matchups
from phasekeeper.session import Session
from phasekeeper.text import printable
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.forecast.chances import side_lines
from phasekeeper.tui.forecast.matchups import MatchupsPanel
from phasekeeper.tui.forecast.playing import Playing
from phasekeeper.tui.paint import Line, Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.menu import Item, Menu

WIDEST_NAME = 18
LIKELY = 0.5
MORE = 10  # times the fights


class ForecastPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "stop"),
        Binding("f", "fire"),
        Binding("m", "matchups"),
        Binding("plus,equals_sign", "more"),
    ]

    def __init__(self, session: Session, question: str, job: Forecasting) -> None:
        super().__init__("Forecast")
        self.add_class("tall")
        self._session, self._job = session, job
        self.menu, self.playing = Menu(), Playing[Forecast](self, self._show)

    def body(self) -> ComposeResult:
        yield self.menu

    def on_mount(self) -> None:
        self.playing.start(self._job.run())

    def on_unmount(self) -> None:
        self.playing.stop()

    def on_resize(self) -> None:
        self._show()

    def on_menu_moved(self) -> None:
        self._show()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        from phasekeeper.tui.replay import ReplayScreen

        message.stop()
        if number := self._sample():
            try:
                history = sample(self._session.history, self._job.setup, number)
            except Refusal as refusal:
                self.notify(printable(refusal.message), severity="error", markup=False)
            else:
                self.app.push_screen(ReplayScreen(Session(history), at=branches_at(self._job.setup) + 2))

    def action_stop(self) -> None:
        self.playing.stop()
        self._show()

    def action_fire(self) -> None:
        if side := self.menu.value:
            setup = self._job.setup
            self._job = replace(self._job, setup=replace(setup, spread=tuple(sorted({*setup.spread} ^ {side}))))
            self.playing.start(self._job.run())

    def action_more(self) -> None:
        if self.playing.is_whole:
            asked = self._job.asked
            self._job = replace(self._job, asked=replace(asked, fights=min(MOST_FIGHTS, MORE * asked.fights)))
        if not self.playing.is_running:
            self.playing.start(self._job.run())

    def action_matchups(self) -> None:
        try:
            self.app.push_screen(MatchupsPanel(matchups(self._job.setup.state)))
        except Refusal as refusal:
            self.notify(printable(refusal.message), severity="error", markup=False)

    def _sample(self) -> int | None:
        found, side = self.playing.result, self.menu.value
        return None if found is None else found.sides[side].sample if side else found.undecided_sample

    def _show(self) -> None:
        found, setup, width = self.playing.result, self._job.setup, self.menu.size.width - 4
        self.entitle(f"Forecast from {origin(setup)} · {self.playing.progress}")
        if found:
            items = [Item(line(Span("Who wins", "accent"), Span(", with a 95% interval", "dim")))]
            items += [Item(each, side) for side, each in side_lines(found, max(10, min(50, width - 36)))]
            self.menu.update([*items, *(Item(each) for each in _account(found, groups_in(setup.state), width))])
        elif not self.menu.items:
            self.menu.show([Item(line(Span("Playing the first fights…", "dim")))])
        side = self.menu.value
        keys = [("enter", "watch such a fight")] if self._sample() else []
        keys += [("x", "stop") if self.playing.is_running else ("plus", "more fights")]
        keys += [("f", "focus fire" if side in setup.spread else "spread fire")] if side else []
        self.keys.show([*keys, ("m", "matchups"), ("escape", "close")])


def _account(found: Forecast, groups: dict[str, str], width: int) -> Iterator[Line]:
    yield from ((), line(words.lasting(found)), *map(line, words.costs(found)), ())
    yield from _fates(found, width)
    yield from ((), line(Span("Assumed: ", "accent"), Span(" ".join(words.assumptions(found)), "dim")))
    for heading, texts in words.left_out(found, groups).items():
        yield from ((), line(Span(heading, "accent")), *map(line, texts))


def _fates(found: Forecast, width: int) -> Iterator[Line]:
    """In as many columns as fit, read downwards."""
    size = min(WIDEST_NAME, max(map(cell_len, found.combatants)))
    cells: Sequence[Line] = [
        line(
            fit(who, size),
            Span(f"{words.percent(fate.falls):>6}", "warn" if fate.falls >= LIKELY else "" if fate.falls else "dim"),
            Span(f"{words.percent(fate.dies):>5}", "bold bad" if fate.dies else "dim"),
        )
        for who, fate in found.combatants.items()
    ]
    rows = -(-len(cells) // max(1, (width + 4) // (size + 15)))
    heading = line(Span(f"{'':{size}} Falls Dies", "accent"))
    for row in ([heading] * len(cells[::rows]), *(cells[first::rows] for first in range(rows))):
        yield tuple(span for index, cell in enumerate(row) for span in (Span("    " * bool(index)), *cell))
