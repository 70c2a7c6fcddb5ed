"""The figures that need no terminal. Each function takes stores by their number of events, and may write to them."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import fmean, median, quantiles

from benchmarks import baselines
from benchmarks.fights import NAME, ask, play
from benchmarks.figures import Figure, interleaved, medians, timed
from benchmarks.gm import commands
from phasekeeper.exports import export_to
from phasekeeper.session import Session, Store
from phasekeeper.store.verification import verify_fight

# A child's peak memory counts its parent's, so a small process stands between.
_PEAK = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
sys.exit(bool(status))
"""


def rebuild(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    for size, path in stores.items():
        with Store(path) as store:
            history = store.open(NAME).history
            bare = partial(timed, baselines.read_and_decode, path, history.stream.id, history.stream.rules)
            # Enough rounds to outlast a slow spell of the machine, which falls more often on the longer trial.
            ours, floor = medians(rounds, [partial(timed, history.rebuild), bare])
            stock = timed(baselines.stock_rebuild(path, history.stream.id, path.with_suffix(".stock")))
        yield Figure(f"Full rebuild, {size:,} events", ours, "bare read and decode", floor, most_ratio=3)
        yield Figure(f"The stock Aggregate with JSON, {size:,} events", stock, "the same", floor)


def browsing(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    """Each is done on a fight just opened, so that nothing is already in memory."""
    chance = random.Random(1)
    small, large = stores

    def opening(path: Path) -> float:
        def action() -> None:
            with Store(path) as store:
                store.open(NAME)

        return timed(action)

    def seek(session: Session) -> float:
        return timed(session.history.at, chance.randint(1, session.history.fight.version))

    def why(session: Session) -> float:
        return timed(ask, session, f"why {chance.randint(1, session.history.fight.version)}")

    def undo(session: Session) -> float:
        time = timed(ask, session, "undo")
        ask(session, "redo")
        play(session, next(commands(session, seed=1)))
        return time

    def on_open(trial: Callable[[Session], float], path: Path) -> float:
        with Store(path) as store:
            return trial(store.open(NAME))

    def opening_anywhere(path: Path) -> float:
        # Opening folds the entries since the last snapshot, so the log grows by one to sample every distance.
        on_open(lambda session: play(session, next(commands(session, seed=1))), path)
        return opening(path)

    # One entry takes several times as long as another, so a median of random ones needs many to settle.
    trials: dict[str, tuple[Callable[[Path], float], int]] = {
        "Opening": (opening_anywhere, rounds),
        "Seek to a random entry": (partial(on_open, seek), rounds * 16),
        "Undo": (partial(on_open, undo), rounds),
        "`why` of a random entry": (partial(on_open, why), rounds * 16),
    }
    for name, (trial, samples) in trials.items():
        short, long = interleaved(samples, [partial(trial, path) for path in stores.values()])
        under, baseline = 10 if "Seek" in name else None, f"at {small:,}"
        yield Figure(f"{name}, {large:,} events", median(long), baseline, median(short), most_ratio=1.3, under=under)
        if under:
            worst = [quantiles(times, n=100, method="inclusive")[-1] for times in (long, short)]
            yield Figure("The same, 99th percentile", worst[0], baseline, worst[1], under=under)


def command(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    for size, path in stores.items():
        ours, bare = [], []
        with Store(path) as store, closing(baselines.bare_table(path.with_suffix(".bare"))) as table:
            session = store.open(NAME)
            for _, text in zip(range(rounds * 8), commands(session, seed=2), strict=False):
                ours.append(timed(ask, session, text))
                (row,) = session.history.stream.rows(session.history.fight.version)
                bare.append(timed(baselines.commit, table, row.state))
        name = f"One command, decided and durable, {size:,} events"
        yield Figure(name, median(ours), "bare commit", median(bare), most_ratio=4)
        yield Figure("The same, mean", fmean(ours), "bare commit", fmean(bare))


def exports(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    size, path = max(stores.items())

    def verify() -> None:
        with Store(path) as store:
            verify_fight(store.catalogue, NAME)

    def export(ending: str, players: bool) -> None:
        with Store(path) as store:
            export_to(store.open(NAME).history, path.with_suffix(ending), players=players)

    most = {".md": 1.5, ".csv": 1.5, ".html": 3}
    kinds = [(ending, players) for ending in most for players in (False, True)]
    trials = [partial(timed, verify), *(partial(timed, export, *kind) for kind in kinds)]
    floor, *times = medians(max(1, rounds // 14), trials)
    for (ending, players), time in zip(kinds, times, strict=True):
        if players:
            yield Figure("The same, for the players", time, "`verify`", floor)
        else:
            yield Figure(f"Export as `{ending}`, {size:,} events", time, "`verify`", floor, most_ratio=most[ending])


def streaming(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    small, large = stores
    for verb in ("verify", "export"):
        short, long = (
            peak(verb, NAME, *([str(path.with_suffix(".jsonl"))] if verb == "export" else []), "--db", str(path))
            for path in stores.values()
        )
        yield Figure(f"Peak memory of `{verb}`, {large:,} events", long, f"at {small:,}", short, "MB", under=150)


def peak(*arguments: str) -> float:
    return float(
        subprocess.check_output([sys.executable, "-c", _PEAK, sys.executable, "-m", "phasekeeper", *arguments])
    )
