"""Every way that damage dice can fall, counted exactly. What a face is worth is asked of `Damage`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate

from phasekeeper.domain.hero.model.damage import Damage

FACES = range(1, 7)

Ways = dict[int, dict[int, int]]  # for each total, how many throws give it with each Normal BODY

_DIE = Damage(dice=1)
# The slices of 10,000 throws, in order of their totals. They grow thin at the top, which may be all that hurts.
_SLICES = (1500, 2000, 3000, 2000, 1000, 400, 98, 2)


@lru_cache(maxsize=64)
def throws(damage: Damage) -> Ways:
    ways = _whole_dice(damage.dice)
    if damage.half:
        ways = _with_one_more(ways, Damage(half=True))
    if not damage.pips:
        return ways
    found: dict[int, Counter[int]] = defaultdict(Counter)
    for total, bodies in ways.items():
        found[Damage(pips=total + damage.pips).total(())].update(bodies)
    return dict(found)


@lru_cache(maxsize=256)
def typical_throws(damage: Damage) -> Ways:
    """A few that stand for all: the middle one of each slice, with the Normal BODY that is usual for its total."""
    counts = [1]  # by how far the total is above that of all ones
    for sides in [len(FACES)] * damage.dice + [len(FACES) // 2] * damage.half:
        counts = [sum(counts[max(0, at - sides + 1) : at + 1]) for at in range(len(counts) + sides - 1)]
    up_to, found = list(accumulate(counts)), defaultdict[int, Counter[int]](Counter)
    for ways, end in zip(_SLICES, accumulate(_SLICES), strict=True):
        pips = damage.thrown + bisect_right(up_to, up_to[-1] * (end - ways // 2) // sum(_SLICES))
        found[max(0, pips + damage.pips)][round(pips / 3.5)] += ways
    return dict(found)


@lru_cache(maxsize=64)
def _whole_dice(count: int) -> Ways:
    return _with_one_more(_whole_dice(count - 1), _DIE) if count else {0: {0: 1}}


def _with_one_more(ways: Ways, die: Damage) -> Ways:
    found: Ways = {}
    for face in FACES:
        pips, more = die.total((face,)), die.normal_body((face,))
        for total, bodies in ways.items():
            row = found.setdefault(total + pips, {})
            for body, count in bodies.items():
                row[body + more] = row.get(body + more, 0) + count
    return found
