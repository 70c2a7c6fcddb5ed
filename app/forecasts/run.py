"""A forecast under way. Its fights are counted in order, so the result does not depend on who played which.

Workers are fresh interpreters. `multiprocessing` would run the user's script again in each, or fork a threaded screen.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import cycle, islice
from threading import Lock
from time import monotonic
from typing import Generic, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from phasekeeper.domain.forecast import Outcome, Setup
from phasekeeper.forecasts.worker import Share

MOST_WORKERS = 16
ALONE = 0.25  # seconds of play before workers are worth their start

T = TypeVar("T", covariant=True)

_decode = msgspec.json.Decoder(list[Outcome]).decode


class Counts(Protocol[T]):
    @property
    def setups(self) -> tuple[Setup, ...]: ...

    @property
    def fights(self) -> int: ...

    def add(self, outcomes: Sequence[Outcome]) -> None: ...

    def result(self) -> T: ...


def all_cores() -> int:
    count = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(count or 1, MOST_WORKERS)


class Run(Generic[T]):
    """`play` it once. `so_far` and `stop` may be called from other threads meanwhile."""

    def __init__(self, tally: Counts[T], fights: int, cores: int | None = None) -> None:
        self.tally, self.fights = tally, fights
        self.stopped = False
        self._cores = cores or all_cores()
        self._lock = Lock()
        self._workers: list[subprocess.Popen[bytes]] = []

    def so_far(self) -> tuple[int, T | None]:
        """How many fights are played, and what they come to."""
        with self._lock:
            return self.tally.fights, self.tally.result() if self.tally.fights else None

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            for worker in self._workers:
                worker.kill()

    def play(self, progress: Callable[[int, int], None] | None = None, *, beside_screen: bool = False) -> None:
        """Beside a screen, nothing is played in this process, where it would hold up the keys."""
        with ExitStack() as stack:
            for outcomes in self._outcomes(stack, beside_screen=beside_screen):
                with self._lock:
                    if self.stopped:
                        return
                    self.tally.add(outcomes)
                if progress:
                    progress(self.tally.fights, self.fights)

    def _outcomes(self, stack: ExitStack, *, beside_screen: bool) -> Iterator[list[Outcome]]:
        whole, until = Share(self.tally.setups, (1, self.fights + 1, 1)), monotonic() + ALONE
        played = 0
        for outcomes in () if beside_screen else whole.outcomes():
            yield outcomes
            played += 1
            if self._cores > 1 and monotonic() > until and 2 * played < self.fights:
                break
        count = min(self._cores, self.fights - played)
        shares = [replace(whole, numbers=(played + 1 + each, self.fights + 1, count)) for each in range(count)]
        workers = [self._start(stack) for _ in shares]
        for worker, share in zip(workers, shares, strict=True):
            if worker and worker.stdin:
                with suppress(OSError), worker.stdin:
                    worker.stdin.write(msgspec.json.encode(share))
        lanes = [stack.enter_context(closing(self._read(*each))) for each in zip(workers, shares, strict=True)]
        for lane in islice(cycle(lanes), self.fights - played):
            if (found := next(lane, None)) is None:
                return
            yield found

    def _start(self, stack: ExitStack) -> "subprocess.Popen[bytes] | None":
        with self._lock, suppress(OSError):
            if sys.executable and not self.stopped and not hasattr(sys, "frozen"):
                worker = subprocess.Popen(
                    [sys.executable, "-P", "-m", Share.__module__, self.tally.setups[0].state.rules],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))},
                )
                self._workers.append(stack.enter_context(worker))
                stack.callback(worker.kill)
                return worker
        return None

    def _read(self, worker: "subprocess.Popen[bytes] | None", share: Share) -> Generator[list[Outcome], None, None]:
        """What a worker fails to play is played here, where any error can be seen."""
        first, end, step = share.numbers
        with suppress(msgspec.DecodeError):
            for line in worker.stdout if worker and worker.stdout else ():
                yield _decode(line)
                first += step
        if not self.stopped:
            yield from replace(share, numbers=(first, end, step)).outcomes()
