"""The figures of the screens, taken from outside: real processes on a real pseudo-terminal."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

from benchmarks.fights import NAME, ask, play
from benchmarks.figures import Figure, medians
from benchmarks.gm import commands
from phasekeeper.domain.games import RULESETS
from phasekeeper.session import Store

SIZE = (40, 120)
QUIET = 0.08  # a screen is taken as drawn once it has been silent for so long; a cursor blinks far more slowly
PATIENCE = 30
BASELINE = "minimal Textual app"

# The last of these would time the compiler: an installed copy has its bytecode, as Textual does.
_UNSET = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")


class Terminal:
    def __init__(self, arguments: list[str], shows: str, home: Path) -> None:
        """Start Python with these arguments, and wait until some words are drawn."""
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, SIZE)
        env = {name: value for name, value in os.environ.items() if name not in _UNSET}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "XDG_CONFIG_HOME": str(home)}
        began = perf_counter()
        self._process = subprocess.Popen([sys.executable, *arguments], stdin=slave, stdout=slave, stderr=slave, env=env)
        os.close(slave)
        try:
            self.first_frame = (self.wait_for(shows) - began) * 1000
        except BaseException:
            self.close()
            raise

    def wait_for(self, words: str) -> float:
        """When they were drawn."""
        seen = b""
        while words.encode() not in seen:
            seen += self._read()
        drawn = perf_counter()
        self._settle()
        return drawn

    def enter(self, command: str) -> tuple[float, float]:
        """Type a command. Milliseconds from Enter to the first byte, and to the last, of all that is then drawn."""
        self._answer_to(command)
        return self._answer_to("\r")

    def peak_memory(self) -> float:
        """In MB, as Linux reports it."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def _answer_to(self, keys: str) -> tuple[float, float]:
        began = perf_counter()
        os.write(self._master, keys.encode())
        self._read()
        return (perf_counter() - began) * 1000, (self._settle() - began) * 1000

    def _read(self) -> bytes:
        if not select.select([self._master], [], [], PATIENCE)[0]:
            raise TimeoutError(f"{self._process.args!r} drew nothing for {PATIENCE} seconds")
        return os.read(self._master, 1 << 16)

    def _settle(self) -> float:
        """When the last byte came."""
        last = perf_counter()
        while select.select([self._master], [], [], QUIET)[0]:
            self._read()
            last = perf_counter()
        return last


def _minimal(path: Path) -> Terminal:
    return Terminal([str(Path(__file__).with_name("minimal.py"))], "Ready", path.parent)


def _home(path: Path) -> Terminal:
    return Terminal(["-m", "phasekeeper", "--db", str(path)], NAME, path.parent)


def _live(path: Path) -> Terminal:
    return Terminal(["-m", "phasekeeper", "play", NAME, "--db", str(path)], "Mortar", path.parent)


def first_frame(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    (small, short), (large, long) = stores.items()
    screens = {
        "": partial(_minimal, short),
        "the home screen": partial(_home, long),
        f"`play`, {small:,} events": partial(_live, short),
        f"`play`, {large:,} events": partial(_live, long),
    }

    def trial(name: str) -> float:
        with closing(screens[name]()) as terminal:
            return terminal.first_frame

    trial(list(screens)[-1])  # leaves the bytecode
    floor, *times = medians(max(1, rounds // 2), (partial(trial, name) for name in screens))
    for name, time in zip(list(screens)[1:], times, strict=True):
        yield Figure(f"First frame of {name}", time, BASELINE, floor, most_ratio=1.5)


def repaint(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    scripts = {size: _script(path, max(2, rounds // 3)) for size, path in stores.items()}
    with ExitStack() as stack:
        minimal = stack.enter_context(closing(_minimal(stores[min(stores)])))
        screens = {size: stack.enter_context(closing(_live(path))) for size, path in stores.items()}
        times: dict[int, list[tuple[float, float]]] = {size: [] for size in stores}
        floor = []
        for turn in zip(*(script for script, _ in scripts.values()), strict=True):
            floor.append(minimal.enter(turn[0]))
            for size, command in zip(stores, turn, strict=True):
                times[size].append(screens[size].enter(command))
        for size, path in stores.items():
            with Store(path, read_only=True) as store:
                if store.open(NAME).history.fight.version != scripts[size][1]:
                    raise RuntimeError("the screen did not record every command")
            (first, last), (least_first, least_last) = (
                map(median, zip(*each, strict=True)) for each in (times[size], floor)
            )
            yield Figure(f"Enter to repainted screen, {size:,} events", last, BASELINE, least_last, most_ratio=1.5)
            yield Figure("The same, to the first byte drawn", first, BASELINE, least_first, most_ratio=1.5)
        if sys.platform == "linux":
            name, peak = f"Peak memory of `play`, {max(stores):,} events", screens[max(stores)].peak_memory()
            yield Figure(name, peak, BASELINE, minimal.peak_memory(), "MB", under=150)


def watch(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    def lag(path: Path) -> float:
        """The worst, since it depends on where in its wait between polls the watcher is."""
        arguments, chance, lags = ["-m", "phasekeeper", "watch", NAME, "--db", str(path)], Random(4), []
        with Store(path) as store, closing(Terminal(arguments, "Mortar", path.parent)) as terminal:
            session = store.open(NAME)
            gauge = RULESETS[session.state.rules].gauges(session.state, "Anvil 1")[0]
            for wound in range(max(1, rounds // 6)):
                sleep(chance.uniform(0, 0.1))
                ask(session, f'set "Anvil 1" {gauge.name} {gauge.full - wound % 20}')
                stored = perf_counter()
                lags.append((terminal.wait_for(f"{session.history.fight.version} ") - stored) * 1000)
        return max(lags)

    small, large = stores
    short, long = map(lag, stores.values())
    yield Figure(f"Longest lag of `watch`, {large:,} events", long, f"at {small:,}", short, under=250)


def _script(path: Path, length: int) -> tuple[list[str], int]:
    """Legal commands, found on a copy whose dice fall alike, and the entry that they come to."""
    with Store(shutil.copy(path, path.with_suffix(".rehearsal"))) as store:
        session, script = store.open(NAME), []
        for command in map(_opening_no_panel, islice(commands(session, seed=3), length)):
            play(session, command)
            script.append(command)
        return script, session.history.fight.version


def _opening_no_panel(command: str) -> str:
    """The screen would stop to ask for the damage of a typed roll in HERO, and for a high roll's Boons in Novus."""
    return command.partition(" roll ")[0].replace("resolve", "resolve roll 5 6")
