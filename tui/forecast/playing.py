"""A forecast that is played beside a screen, which looks at it a few times a second."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from textual.message_pump import MessagePump
from textual.timer import Timer

from phasekeeper.forecasts.run import Run
from phasekeeper.projections.forecast_words import fights_played

LOOK_SECONDS = 0.2
SETTLE_SECONDS = 0.15  # a key that is held down must not start processes for each repeat

T = TypeVar("T")


class Playing(Generic[T]):
    """Its owner must `stop` it when it goes."""

    def __init__(self, owner: MessagePump, show: Callable[[], None]) -> None:
        self.result: T | None = None
        self._owner, self._show = owner, show
        self._run: Run[T] | None = None
        self._timers: list[Timer] = []
        self._fights = 0  # behind the result
        self._failure = ""

    @property
    def is_running(self) -> bool:
        return bool(self._timers)

    @property
    def is_whole(self) -> bool:
        return self._run is not None and self._fights == self._run.fights

    @property
    def progress(self) -> str:
        played = fights_played(self._fights, self._run.fights) if self._run else ""
        return played if self.is_running or self.is_whole else f"{self._failure or 'stopped'} at {played}"

    def start(self, run: Run[T]) -> None:
        self.stop()
        self._run, self.result, self._fights, self._failure = run, None, 0, ""
        thread = Thread(target=self._play, args=(run,), daemon=True)
        self._timers = [
            self._owner.set_timer(SETTLE_SECONDS, thread.start),
            self._owner.set_interval(LOOK_SECONDS, lambda: self._look(run, thread)),
        ]
        self._show()

    def stop(self) -> None:
        if self._run:
            self._run.stop()
        while self._timers:
            self._timers.pop().stop()

    def _play(self, run: Run[T]) -> None:
        try:
            run.play(beside_screen=True)
        except Exception as error:  # the fight on the screen matters more than its forecast
            self._failure = f"failed ({error!r})"

    def _look(self, run: Run[T], thread: Thread) -> None:
        if run is not self._run or not self.is_running:
            return
        if thread.ident and not thread.is_alive():
            self.stop()
        self._fights, self.result = run.so_far()
        self._show()
