"""Every way that damage dice can fall, counted exactly. What a face is worth is asked of `Damage`."""

from collections import Counter, defaultdict
from functools import lru_cache

from phasekeeper.domain.hero.model.damage import Damage

FACES = range(1, 7)

Ways = dict[int, dict[int, int]]  # for each total, how many throws give it with each Normal BODY

_DIE = Damage(dice=1)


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
