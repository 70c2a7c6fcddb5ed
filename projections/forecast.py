"""What many playings of a fight come to: each side's chance, and how far a change moves it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import sqrt
from typing import TypeVar

from msgspec import Struct

from phasekeeper.domain.forecast import Outcome, Setup
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.tactic import sides_in

Z = 1.959964  # for a 95% interval
USUAL, GOOD, BAD = 0.5, 0.1, 0.9  # places among the fights, in order of a figure

N = TypeVar("N", int, float)


class Loss(Struct, frozen=True):
    usual: int  # the median
    bad: int  # one fight in ten costs this much or more
    of: int


class Side(Struct, frozen=True):
    wins: float
    low: float
    high: float
    cost: dict[str, Loss]  # how many fall and die, and what each gauge loses
    sample: int | None  # the number of a fight that it wins, of the usual length


class Fate(Struct, frozen=True):
    side: str
    falls: float
    dies: float
    unused: tuple[str, ...]  # abilities that he used in no fight
    unplayed: tuple[str, ...]  # what his sheet leaves to the GM


class Length(Struct, frozen=True):
    unit: str
    usual: float
    short: float  # eight fights in ten lie between these two
    long: float
    part: str  # a shorter unit
    parts: int


class Forecast(Struct, frozen=True):
    fights: int
    seed: int
    spread: tuple[str, ...]
    sides: dict[str, Side]
    undecided: float
    length: Length
    combatants: dict[str, Fate]
    assumes: tuple[str, ...]
    sample: int  # a fight with the commonest result
    undecided_sample: int | None


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's, which stays honest when a side wins every fight or none."""
    middle = (count + Z**2 / 2) / (total + Z**2)
    margin = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return middle - margin if count else 0, middle + margin if count < total else 1


def _at(place: float, counts: Counter[N]) -> N:
    values, wanted = sorted(counts), place * counts.total()
    return next(v for v, up_to in zip(values, accumulate(counts[v] for v in values), strict=True) if up_to >= wanted)


class Tally:
    """Of the fights from one setup, which are added in order."""

    def __init__(self, setup: Setup) -> None:
        setup.check()
        self.setups = (setup,)
        self.fights = 0
        self._ruleset = RULESETS[setup.state.rules]
        self._tactic = self._ruleset.tactic(setup.state, setup.spread)
        self._lengths: dict[str | None, Counter[float]] = defaultdict(Counter)  # by winner
        self._samples: dict[tuple[str | None, float], int] = {}
        self._fell, self._died = Counter[str](), Counter[str]()
        self._costs: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        self._used: set[tuple[str, str]] = set()

    def add(self, outcomes: Sequence[Outcome]) -> None:
        (outcome,), sides = outcomes, self._tactic.sides
        self.fights += 1
        self._lengths[outcome.winner][outcome.length] += 1
        self._samples.setdefault((outcome.winner, outcome.length), self.fights)
        self._fell.update(outcome.fell)
        self._died.update(outcome.died)
        self._used.update(outcome.used)
        for side, lost in outcome.lost.items():
            casualties = (sum(sides[who] == side for who in names) for names in (outcome.fell, outcome.died))
            for index, amount in enumerate((*casualties, *lost)):
                self._costs[side, index][max(0, amount)] += 1

    def result(self) -> Forecast:
        """Once there is a fight to go by."""
        (setup,), tactic, total = self.setups, self._tactic, self.fights
        wins = {winner: lengths.total() for winner, lengths in self._lengths.items()}
        samples = {winner: self._samples[winner, _at(USUAL, lengths)] for winner, lengths in self._lengths.items()}
        lengths = sum(self._lengths.values(), Counter[float]())
        usual, short, long = (round(_at(place, lengths), 2) for place in (USUAL, GOOD, BAD))
        return Forecast(
            fights=total,
            seed=setup.seed,
            spread=setup.spread,
            sides={
                side: Side(won / total, *interval(won, total), dict(self._cost(side)), samples.get(side))
                for side in sides_in(setup.state)
                for won in [wins.get(side, 0)]
            },
            undecided=wins.get(None, 0) / total,
            length=Length(tactic.period, usual, short, long, tactic.tick, tactic.ticks),
            combatants={
                who: Fate(
                    side, self._fell[who] / total, self._died[who] / total, self._unused(who), tactic.left_to_gm(who)
                )
                for who, side in tactic.sides.items()
            },
            assumes=tactic.assumes,
            sample=samples[max(wins, key=wins.__getitem__)],
            undecided_sample=samples.get(None),
        )

    def _cost(self, side: str) -> Iterator[tuple[str, Loss]]:
        members = [who for who, each in self._tactic.sides.items() if each == side]
        had = Counter(falls=len(members), dies=len(members))
        for who in members:
            had.update({each.name: max(0, each.now) for each in self._ruleset.gauges(self._tactic.start, who)})
        for index, (name, whole) in enumerate(had.items()):
            yield name, Loss(_at(USUAL, self._costs[side, index]), _at(BAD, self._costs[side, index]), whole)

    def _unused(self, who: str) -> tuple[str, ...]:
        twin = self._tactic.twins[who]
        return tuple(each for each in dict.fromkeys(self._tactic.abilities(who)) if (twin, each) not in self._used)


class Shift(Struct, frozen=True):
    """A side's chance as the fight went and as it would go, and the interval of the difference."""

    was: float
    would: float
    shift: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


class Shifts(Struct, frozen=True):
    fights: int
    seed: int
    shifts: dict[str, dict[str, Shift]]  # by when, and by side


class ShiftTally:
    """Of pairs of setups. Fight n has the same dice in both, so the difference is surer than either chance."""

    def __init__(self, pairs: dict[str, tuple[Setup, Setup]]) -> None:
        every = [setup for pair in pairs.values() for setup in pair]
        for setup in every:
            setup.check()
        self.setups = tuple(setup for index, setup in enumerate(every) if every.index(setup) == index)
        self.fights = 0
        self._places = {
            when: (self.setups.index(was), self.setups.index(would)) for when, (was, would) in pairs.items()
        }
        self._winners = {when: Counter[tuple[str | None, str | None]]() for when in pairs}

    def add(self, outcomes: Sequence[Outcome]) -> None:
        self.fights += 1
        for when, (was, would) in self._places.items():
            self._winners[when][outcomes[was].winner, outcomes[would].winner] += 1

    def result(self) -> Shifts:
        shifts = {
            when: {side: self._shift(when, side) for place in places for side in sides_in(self.setups[place].state)}
            for when, places in self._places.items()
        }
        return Shifts(self.fights, self.setups[0].seed, shifts)

    def _shift(self, when: str, side: str) -> Shift:
        counts, total = Counter[tuple[bool, bool]](), self.fights
        for (was, would), count in self._winners[when].items():
            counts[was == side, would == side] += count
        both, lost, gained = counts[True, True], counts[True, False], counts[False, True]
        # Bonett and Price's interval for paired shares: one more fight is counted each way.
        up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
        margin = Z * sqrt((up + down - (up - down) ** 2) / (total + 2)) * (len(set(self._places[when])) > 1)
        shift = (gained - lost) / total
        low, high = max(-1, min(shift, up - down - margin)), min(1, max(shift, up - down + margin))
        return Shift((both + lost) / total, (both + gained) / total, shift, low, high)
