"""Forecasts that run at the foot of another screen: of a fight that is being set up, and of a what-if."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.forecast import Setup
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.state import PARTY
from phasekeeper.domain.tactic import sides_in
from phasekeeper.forecasts.asked import USUAL
from phasekeeper.language.forecast_answers import Forecasting, Shifting
from phasekeeper.projections import forecast_words as words
from phasekeeper.projections.forecast import Forecast, Shifts
from phasekeeper.tui.forecast.chances import one_line
from phasekeeper.tui.forecast.playing import Playing
from phasekeeper.tui.paint import Line, Span, line, looking, wrapped
from phasekeeper.tui.widgets.painted import Painted

FIRST_ENTRY_OF_PLAY = 2
AT_RISK = 4  # names that are shown


class ForecastStrip(Painted):
    DEFAULT_CSS = "ForecastStrip { height: 5; padding: 0 1; display: none; }"

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.playing = Playing[Forecast](self, self._show)
        self.obstacle = ""  # why there is no forecast
        self._state: AnyState | None = None
        self._last: Forecast | None = None  # shown dimmed until the next has something to say

    def follow(self, state: AnyState | None) -> None:
        """Begin again, if the fight has changed or its forecast was stopped."""
        if state == self._state and (self.playing.is_running or self.playing.is_whole):
            return
        self._state, self._last, self.obstacle = state, self.playing.result or self._last, ""
        self.display = bool(state and state.combatants)
        self.playing.stop()
        if state and len(sides_in(state)) == 1:
            self.obstacle = "A forecast needs two sides. Press p on each of the party, and add their foes."
        elif state:
            try:
                self.playing.start(Forecasting(Setup(state, FIRST_ENTRY_OF_PLAY), USUAL).run())
            except Refusal as refusal:
                self.obstacle = refusal.message
        self._show()

    def on_unmount(self) -> None:
        self.playing.stop()

    def _show(self) -> None:
        if self.obstacle:
            self.entitle("Forecast", "")
        else:
            self.entitle(f"Forecast · {self.playing.progress}", "o in full · m matchups")
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        if self.obstacle or not (found := self.playing.result or self._last):
            return wrapped([line(Span(self.obstacle or "Playing the first fights…", "dim"))], width, 0)
        lines = [one_line(found, width), line(next(words.costs(found))), line(*_at_risk(found))]
        return lines if self.playing.result else [looking((Span(x.text) for x in each), "dim") for each in lines]


def _at_risk(found: Forecast) -> Iterator[Span]:
    """Of the party, if there is one."""
    fates = [each for each in found.combatants.items() if each[1].side == PARTY or PARTY not in found.sides]
    yield Span(f"{words.lasting(found)} ")
    if dying := sorted((each for each in fates if each[1].dies), key=lambda each: -each[1].dies)[:AT_RISK]:
        yield Span(f"Dies: {', '.join(f'{who} {words.percent(fate.dies)}' for who, fate in dying)}.", "bad")


class ShiftStrip(Painted):
    DEFAULT_CSS = """
    ShiftStrip { height: 3; padding: 0 1; border-top: solid $foreground 25%; border-title-color: $text-primary; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.playing = Playing[Shifts](self, self._show)

    def follow(self, job: Shifting) -> None:
        """It keeps out of sight where there is nothing to forecast, as when everyone is on one side."""
        try:
            self.playing.start(job.run())
        except Refusal:
            self.playing.stop()
        self.display = self.playing.is_running

    def on_unmount(self) -> None:
        self.playing.stop()

    def _show(self) -> None:
        self.entitle(f"Chance to win · {self.playing.progress}")
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        if not (found := self.playing.result):
            return [line(Span("Playing the first fights…", "dim"))]
        return [line(*_shift_spans(found, when, width)) for when in found.shifts]


def _shift_spans(found: Shifts, when: str, width: int) -> Iterator[Span]:
    """The first side's interval stands for both, where there are two."""
    yield Span(f"{when.capitalize():{max(map(len, found.shifts))}}  ", "dim")
    for index, (side, shift) in enumerate(sorted(found.shifts[when].items(), key=lambda each: each[0] != PARTY)):
        look = "bold accent" if shift.is_clear else ""
        yield Span(f"{side} {words.percent(shift.was)} → ")
        yield Span(words.percent(shift.would), look)
        yield Span("  " if index else f", {words.points(shift, brief=width < 100)}  ", "dim")
