"""A process that plays its share of a forecast's fights. It reads one `Share`, and writes a line for each fight.

It ends when its share is played, or when nobody is left to read.
"""

import gc
import sys
from collections.abc import Iterator
from typing import Generic

import msgspec

from phasekeeper.domain.forecast import Forecaster, Outcome, Setup
from phasekeeper.domain.games import of_games
from phasekeeper.domain.state import GameState

YOUNG_OBJECTS = 50_000  # play makes no cycles, so the collector has little to find


class Share(msgspec.Struct, Generic[GameState], frozen=True):
    setups: tuple[Setup[GameState], ...]
    numbers: tuple[int, int, int]  # as for `range`

    def outcomes(self) -> Iterator[list[Outcome]]:
        forecasters = [Forecaster(each) for each in self.setups]
        for number in range(*self.numbers):
            yield [each.play(number) for each in forecasters]


def main(rules: str) -> None:
    share: Share = msgspec.json.decode(sys.stdin.buffer.read(), type=of_games(Share, rules))
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    for outcomes in share.outcomes():
        sys.stdout.buffer.write(msgspec.json.encode(outcomes) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
