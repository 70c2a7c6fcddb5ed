"""Which steps stand, in what order, and which entry holds each one's standing version."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

OWN = 0  # a step is held by the entry of its own number

Run = tuple[int, int, int]  # the first and last of steps that follow each other in number, and their holder
Held = tuple[int, int]  # a step, and its holder


class Course(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Plain play only lengthens the last run, so a course grows with undos and amendments, not with entries."""

    runs: tuple[Run, ...] = ()

    @property
    def last(self) -> int:
        return self.runs[-1][1] if self.runs else 0

    @property
    def reach(self) -> tuple[int, int]:
        """Sorts the beginnings of one course by their length."""
        return len(self.runs), self.last

    def __contains__(self, number: int) -> bool:
        return self.holder(number) is not None

    def __reversed__(self) -> Iterator[Held]:
        for first, last, holder in reversed(self.runs):
            yield from ((number, holder or number) for number in range(last, first - 1, -1))

    def holder(self, number: int) -> int | None:
        """None if the step does not stand."""
        at = bisect_right(self._by_number, number, key=lambda run: run[0])
        if at and number <= (run := self._by_number[at - 1])[1]:
            return run[2] or number
        return None

    def then(self, number: int) -> "Course":
        """With one more step of plain play."""
        first, last, holder = self.runs[-1]
        if (last + 1, holder) == (number, OWN):
            return Course((*self.runs[:-1], (first, number, OWN)))
        return Course((*self.runs, (number, number, OWN)))

    def plus(self, more: Iterable[Run]) -> "Course":
        runs = list(self.runs)
        for first, last, holder in more:
            if runs and (runs[-1][1] + 1, runs[-1][2]) == (first, holder):
                first = runs.pop()[0]
            runs.append((first, last, holder))
        return Course(tuple(runs))

    def before(self, number: int) -> "Course":
        return self._up_to(number, number - 1)

    def through(self, number: int) -> "Course":
        return self._up_to(number, number)

    def runs_after(self, beginning: "Course") -> Iterator[Run]:
        if count := len(beginning.runs):
            _, last, holder = self.runs[count - 1]
            if last > beginning.last:
                yield beginning.last + 1, last, holder
        yield from self.runs[count:]

    def after(self, beginning: "Course") -> Iterator[Held]:
        for first, last, holder in self.runs_after(beginning):
            yield from ((number, holder or number) for number in range(first, last + 1))

    def begins_with(self, other: "Course") -> bool:
        at = len(other.runs) - 1
        if not 0 <= at < len(self.runs):
            return at < 0
        ours, theirs = self.runs[at], other.runs[at]
        return ours[::2] == theirs[::2] and ours[1] >= theirs[1] and self.runs[:at] == other.runs[:at]

    def last_shared(self, other: "Course") -> int:
        """The last step before two courses part."""
        shared = 0
        for ours, theirs in zip(self.runs, other.runs, strict=False):
            if ours != theirs:
                return min(ours[1], theirs[1]) if ours[::2] == theirs[::2] else shared
            shared = ours[1]
        return shared

    def _up_to(self, number: int, end: int) -> "Course":
        for at in reversed(range(len(self.runs))):
            first, last, holder = self.runs[at]
            if first <= number <= last:
                return Course((*self.runs[:at], (first, end, holder)) if first <= end else self.runs[:at])
        raise LookupError(f"entry {number} does not stand")

    @cached_property
    def _by_number(self) -> list[Run]:
        return sorted(self.runs)


def run_of(number: int, holder: int) -> Run:
    return number, number, OWN if holder == number else holder


def ranges(numbers: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Numbers in their order, as the first and last of each stretch."""
    return tuple(run[:2] for run in Course().plus((number, number, OWN) for number in numbers).runs)
