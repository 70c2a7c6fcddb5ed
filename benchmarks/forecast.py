"""A forecast on two cores, beside release 1's bare `decide` on one. It needs the project's git history."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from benchmarks.figures import HEADER, Figure, line
from phasekeeper.domain.forecast import Forecaster
from phasekeeper.forecasts.run import Run
from phasekeeper.forecasts.sample import setup_at
from phasekeeper.projections.forecast import Tally
from phasekeeper.session import Store

RELEASE_1 = "f9e498d"
HERE = Path(__file__).parent
ROSTER = HERE / "hero5.toml"
ESTIMATE = 10  # fights


def unpack_release_1(folder: Path) -> None:
    """Laid out by import name."""
    for name in ("app", "domain", "projections"):
        archive = subprocess.check_output(["git", "archive", f"{RELEASE_1}:{name}"], cwd=HERE.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder / "phasekeeper" / name.removeprefix("app"), filter="data")


def bare(fights: int, release: Path | None = None) -> tuple[float, float]:
    """Fights a second, and commands in a fight."""
    command = [sys.executable, "-P", HERE / "bare_decide.py", ROSTER, str(fights)]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release or "")}))
    return fights / found["seconds"], found["commands"] / fights


def forecast(fights: int, *, beside_screen: bool = False) -> tuple[float, float]:
    """Fights a second, and the milliseconds to a first estimate. Starting the workers is counted in both."""
    setup, times = setup_at(Store(":memory:").create("Forecast", "hero5", [ROSTER]).history), []
    began = perf_counter()
    run = Run(Tally(setup), fights, cores=2)
    run.play(lambda done, total: times.append(perf_counter() - began), beside_screen=beside_screen)
    run.so_far()
    return fights / (perf_counter() - began), 1000 * times[min(ESTIMATE, fights) - 1]


def commands_in_a_fight() -> float:
    forecaster = Forecaster(setup_at(Store(":memory:").create("Forecast", "hero5", [ROSTER]).history))
    return sum(len(forecaster.instructions(number)) for number in range(1, 21)) / 20


@click.command(help=__doc__)
@click.option("--fights", type=click.IntRange(ESTIMATE), default=1000, show_default=True, help="In each forecast.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True, help="The two take turns.")
def main(fights: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        unpack_release_1(Path(scratch))
        samples = [
            (
                *bare(fights // 10, Path(scratch)),
                *bare(fights // 10),
                *forecast(fights),
                forecast(ESTIMATE, beside_screen=True)[1],
            )
            for _ in range(rounds)
        ]
    old, commands, new, _, rate, first, on_screen = map(median, zip(*samples, strict=True))
    click.echo(f"- A fight is {commands:.0f} commands with no tactic, and {commands_in_a_fight():.0f} in a forecast.\n")
    figures = [
        Figure(f"{fights:,} fights on two cores", rate, "release 1's `decide`", old, "a second", least_ratio=3),
        Figure("Today's bare `decide`, on one core", new, "the same", old, "a second"),
        Figure(f"A first estimate, from {ESTIMATE} fights", first, "one fight in release 1", 1000 / old, under=1000),
        Figure("The same on a screen", on_screen, "the same", 1000 / old, under=1000),
    ]
    click.echo("\n".join([HEADER, *map(line, figures)]))


if __name__ == "__main__":
    main()
