"""Timing things side by side, and the table that reports them."""

import gc
from collections.abc import Callable, Iterable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    baseline_name: str
    baseline: float
    unit: str = "ms"
    most_ratio: float | None = None
    under: float | None = None
    least_ratio: float | None = None

    def cells(self) -> list[str]:
        ratio, targets = self.value / self.baseline, {}
        if self.most_ratio:
            targets[f"at most {self.most_ratio:g}×"] = ratio <= self.most_ratio
        if self.least_ratio:
            targets[f"at least {self.least_ratio:g}×"] = ratio >= self.least_ratio
        if self.under:
            targets[f"under {self.under:g} {self.unit}"] = self.value < self.under
        verdicts = "; ".join(f"{target}: {'met' if met else '**missed**'}" for target, met in targets.items())
        measured, baseline = (
            f"{value:,.{2 if value < 10 else 0}f} {self.unit}" for value in (self.value, self.baseline)
        )
        return [self.name, measured, f"{baseline}, {self.baseline_name}", f"{ratio:.2f}×", verdicts]


HEADER = "| Figure | Measured | Baseline | Ratio | Target |\n|---|--:|---|--:|---|"


def line(figure: Figure) -> str:
    return f"| {' | '.join(figure.cells())} |"


def timed(action: Callable[..., object], *arguments: object) -> float:
    """In milliseconds."""
    began = perf_counter()
    action(*arguments)
    return (perf_counter() - began) * 1000


def interleaved(rounds: int, trials: Iterable[Callable[[], float]]) -> list[list[float]]:
    """Each trial's results. They take turns, so that a busy moment on the machine falls on all alike."""
    trials = list(trials)
    gc.collect()
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [list(column) for column in zip(*results, strict=True)]


def medians(rounds: int, trials: Iterable[Callable[[], float]]) -> list[float]:
    return [median(column) for column in interleaved(rounds, trials)]
