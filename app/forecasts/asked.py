"""What a forecast may be asked for."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.entries import Change
from phasekeeper.domain.rulebook import BadInput

FIGHTS, MOST_FIGHTS = 1000, 100_000
MOST_SEED = 999_999_999
MOST_CORES = 64


class Asked(Struct, frozen=True):
    fights: int = FIGHTS
    at: int | None = None
    seed: int = 1
    spread: tuple[str, ...] = ()
    cores: int | None = None
    change: Change | None = None

    def checked(self, last_entry: int) -> Self:
        """For one that was not read from a line, whose words are checked as they come."""
        for what, value, low, high in (
            ("the fights", self.fights, 1, MOST_FIGHTS),
            ("the entry", self.at, 1, last_entry),
            ("the seed", self.seed, 0, MOST_SEED),
            ("the cores", self.cores, 1, MOST_CORES),
        ):
            if value is not None and not (isinstance(value, int) and low <= value <= high):
                raise BadInput(f"{value!r} is no good for {what}: give {low} to {high}.")
        return replace(self, spread=tuple(sorted({str(side).casefold() for side in self.spread})))


USUAL = Asked()
