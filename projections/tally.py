"""The terms in which a game says what each of its events counts for in the statistics."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.messages import Event


class Column(Struct, frozen=True):
    section: str
    key: str  # in JSON
    heading: str
    exact: bool = True  # a count, not an expectation


Count = tuple[str, Column, float]  # for whom, of what, how much


class Tally(Struct, frozen=True):
    columns: Sequence[Column]
    count: Callable[[Sequence[Event]], Iterable[Count]]  # the events of one step
    legends: Mapping[str, str]  # a line under a section


ATTACKS = Column("Attacks", "attacks", "rolls")
HITS = Column("Attacks", "hits", "hits")
EXPECTED = Column("Attacks", "expected_hits", "expected", exact=False)
ATTACKED = Column("Attacks", "attacked", "attacked")
WAS_HIT = Column("Attacks", "was_hit", "was hit")
ATTACK_COLUMNS = (ATTACKS, HITS, EXPECTED, ATTACKED, WAS_HIT)
ATTACK_LEGEND = "Expected: the sum of each roll's exact chance."


def attack_counts(who: str, target: str, chance: Fraction, *, hit: bool) -> Iterator[Count]:
    yield who, ATTACKS, 1
    yield who, HITS, hit
    yield who, EXPECTED, float(chance)
    yield target, ATTACKED, 1
    yield target, WAS_HIT, hit
