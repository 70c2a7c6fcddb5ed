"""What powers keep count of from one use to the next."""

from collections.abc import Collection

from phasekeeper.domain.dice import nth
from phasekeeper.domain.hero.model.state import Count, FighterEvent, HeroState
from phasekeeper.domain.messages import EntryNumber


class Tallied(FighterEvent, frozen=True):
    rule: str
    name: str
    value: int
    until: int = 0
    wear: bool = False  # a full rest clears it

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, Count(self.rule, self.name, self.value, entry, self.until, self.wear))


def unused_name(name: str, taken: Collection[str]) -> str:
    """For one more use of an attack: Gloom, and then Gloom 2."""
    return next(each for count in range(1, len(taken) + 2) if (each := nth(name, count)) not in taken)
