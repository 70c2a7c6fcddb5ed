"""Which steps stand, in what order, and which entry holds each one's standing version."""

import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, starmap

from msgspec import Struct

OWN = 0  # a step is held by the entry of its own number

Run = tuple[int, int, int]  # the first and last of steps that follow each other in number, and their holder
Held = tuple[int, int]  # a step, and its holder

_PACKED = struct.Struct("<3I")
_WIDTH = _PACKED.size


class Course(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Plain play only lengthens the last run, so a course grows with undos and amendments, not with entries.

    Its runs are packed, since a long fight has hundreds, which each seek reads from a snapshot and compares.
    A run's place, `at`, is its offset in `earlier`.
    """

    earlier: bytes = b""
    latest: Run | None = None  # apart from the others, so that plain play does not copy them

    @property
    def runs(self) -> tuple[Run, ...]:
        return (*_PACKED.iter_unpack(self.earlier), self.latest) if self.latest else ()

    @property
    def last(self) -> int:
        return self.latest[1] if self.latest else 0

    @property
    def reach(self) -> tuple[int, int]:
        """Sorts the beginnings of one course by their length."""
        return len(self.earlier), self.latest[1] if self.latest else 0

    def __contains__(self, number: int) -> bool:
        return self.holder(number) is not None

    def __reversed__(self) -> Iterator[Held]:
        for first, last, holder in map(self._run, reversed(self._places)):
            yield from ((number, holder or number) for number in range(last, first - 1, -1))

    def holder(self, number: int) -> int | None:
        """None if the step does not stand."""
        at = self._run_with(number)
        return None if at is None else self._run(at)[2] or number

    def previous(self, number: int) -> int:
        """The step just before one that stands, or 0."""
        at = self._run_with(number)
        if at is not None and self._run(at)[0] < number:
            return number - 1
        return self._run(at - _WIDTH)[1] if at else 0

    def is_further(self, beginning: "Course", steps: int) -> bool:
        """Whether it has more than so many steps after a beginning of it."""
        lengths = (last - first + 1 for first, last, _ in self.runs_after(beginning))
        return any(so_far > steps for so_far in accumulate(lengths))

    def back(self, steps: int) -> int:
        """The step that is so many before the last, or 0."""
        for first, last, _ in map(self._run, reversed(self._places)):
            if steps <= last - first:
                return last - steps
            steps -= last - first + 1
        return 0

    def then(self, first: int, last: int) -> "Course":
        """With more steps of plain play."""
        latest = self.latest
        if latest and latest[1] + 1 == first and latest[2] == OWN:
            return Course(self.earlier, (latest[0], last, OWN))
        return self.plus([(first, last, OWN)])

    def plus(self, more: Iterable[Run]) -> "Course":
        runs = [self.latest] if self.latest else []
        for first, last, holder in more:
            if runs and (runs[-1][1] + 1, runs[-1][2]) == (first, holder):
                first = runs.pop()[0]
            runs.append((first, last, holder))
        return Course(self.earlier + b"".join(starmap(_PACKED.pack, runs[:-1])), runs[-1]) if runs else self

    def before(self, number: int) -> "Course":
        return self._up_to(number, number - 1)

    def through(self, number: int) -> "Course":
        return self._up_to(number, number)

    def runs_after(self, beginning: "Course") -> Iterator[Run]:
        at = len(beginning.earlier)
        if beginning.latest:
            _, last, holder = self._run(at)
            if last > beginning.last:
                yield beginning.last + 1, last, holder
            at += _WIDTH
        if self.latest and at <= len(self.earlier):
            yield from _PACKED.iter_unpack(memoryview(self.earlier)[at:])
            yield self.latest

    def after(self, beginning: "Course") -> Iterator[Held]:
        for first, last, holder in self.runs_after(beginning):
            yield from ((number, holder or number) for number in range(first, last + 1))

    def begins_with(self, other: "Course") -> bool:
        at, theirs = len(other.earlier), other.latest
        if theirs is None or self.latest is None or at > len(self.earlier):
            return theirs is None
        ours = self._run(at)
        return ours[::2] == theirs[::2] and ours[1] >= theirs[1] and self.earlier.startswith(other.earlier)

    def last_shared(self, other: "Course") -> int:
        """The last step before two courses part."""
        shared = 0
        for ours, theirs in zip(self.runs, other.runs, strict=False):
            if ours != theirs:
                return min(ours[1], theirs[1]) if ours[::2] == theirs[::2] else shared
            shared = ours[1]
        return shared

    def _up_to(self, number: int, end: int) -> "Course":
        if (at := self._run_with(number)) is None:
            raise LookupError(f"entry {number} does not stand")
        first, _, holder = self._run(at)
        if first <= end:
            return Course(self.earlier[:at], (first, end, holder))
        return Course(self.earlier[: at - _WIDTH], self._run(at - _WIDTH)) if at else Course()

    @property
    def _places(self) -> range:
        return range(0, len(self.earlier) + bool(self.latest), _WIDTH)

    def _run(self, at: int) -> Run:
        return self.latest if self.latest and at == len(self.earlier) else _PACKED.unpack_from(self.earlier, at)

    def _run_with(self, number: int) -> int | None:
        if self.latest and self.latest[0] <= number <= self.latest[1]:
            return len(self.earlier)
        # Only an inserted step is out of order, so the runs seldom need sorting.
        at = self._sought(number, self._firsts, self._places)
        return self._sought(number, *self._sorted) if at is None else at

    def _sought(self, number: int, firsts: Sequence[int], places: Sequence[int]) -> int | None:
        if not (after := bisect_right(firsts, number)):
            return None
        first, last, _ = self._run(at := places[after - 1])
        return at if first <= number <= last else None

    @cached_property
    def _firsts(self) -> tuple[int, ...]:
        return struct.unpack(f"<{len(self.earlier) // _WIDTH * 3}I", self.earlier)[::3]

    @cached_property
    def _sorted(self) -> tuple[list[int], list[int]]:
        return sorted(self._firsts), [at for _, at in sorted(zip(self._firsts, self._places, strict=False))]


def run_of(number: int, holder: int) -> Run:
    return number, number, OWN if holder == number else holder


def ranges(numbers: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Numbers in their order, as the first and last of each stretch."""
    return tuple(run[:2] for run in Course().plus((number, number, OWN) for number in numbers).runs)
