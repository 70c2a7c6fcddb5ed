"""Rebuilding a fight from its first entry, trusting no snapshot."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import cast

from phasekeeper.domain.entries import Entry, Played
from phasekeeper.domain.play import POINTS_KEPT, Point
from phasekeeper.domain.timeline import Fight, advance, play_through

CHECKPOINT_EVERY = 64
RECENT = 6  # as far back as most undos and amendments reach


def is_checkpoint(fight: Fight) -> bool:
    return fight.version % CHECKPOINT_EVERY == 0 or fight.is_costly


class Replay:
    """Feed it the entries in order. It keeps few of them, and asks `fetch` for any older one it needs."""

    def __init__(self, fetch: Callable[[int], Entry]) -> None:
        self.fight: Fight | None = None
        self.checkpoints: list[Fight] = []
        self.points: deque[Point] = deque(maxlen=POINTS_KEPT)
        self._fetch = lru_cache(maxsize=CHECKPOINT_EVERY)(fetch)
        self._recent: deque[tuple[Entry, Fight]] = deque(maxlen=RECENT)

    def feed(self, entry: Entry) -> Fight:
        fight = self.fight = advance(self.fight, entry, self)
        self._recent.append((entry, fight))
        if is_checkpoint(fight):
            self.checkpoints.append(fight)
        return fight

    def feed_all(self, entries: Iterable[Entry]) -> None:
        """Quicker than one by one: plain play makes an aggregate only where one may be wanted."""
        for kind, alike in groupby(entries, type):
            if kind is Played:
                self._feed_plain(cast(Iterator[Played], alike))
            else:
                for entry in alike:
                    self.feed(entry)

    def _feed_plain(self, entries: Iterator[Played]) -> None:
        last = deque(islice(entries, RECENT))
        earlier = _all_but(last, entries)
        for first in earlier:
            fight = self.feed(first)
            self.fight = play_through(fight, islice(earlier, -fight.next_entry % CHECKPOINT_EVERY))
            self._recent.clear()
        for entry in last:
            self.feed(entry)

    def entry(self, number: int) -> Entry:
        recent = self._recall(number)
        return recent[0] if recent else self._fetch(number)

    def checkpoint(self, number: int) -> Fight | None:
        if recent := self._recall(number):
            return recent[1]
        at = bisect_right(self.checkpoints, number, key=lambda fight: fight.version)
        return self.checkpoints[at - 1] if at else None

    def _recall(self, number: int) -> tuple[Entry, Fight] | None:
        back = self._recent[-1][0].number - number if self._recent else -1
        return self._recent[-1 - back] if 0 <= back < len(self._recent) else None


def _all_but(last: deque[Played], more: Iterable[Played]) -> Iterator[Played]:
    """Leaves as many in `last` as it had."""
    for entry in more:
        last.append(entry)
        yield last.popleft()
