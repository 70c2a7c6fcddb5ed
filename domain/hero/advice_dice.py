"""Every way that damage dice can fall, counted exactly. What a face is worth is asked of `Damage`."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from phasekeeper.domain.hero.damage import Damage

FACES = range(1, 7)

Ways = dict[tuple[int, int], int]  # how many throws give each total and Normal BODY

_DIE = Damage(dice=1)


@lru_cache(maxsize=64)
def throws(damage: Damage) -> Ways:
    ways = _whole_dice(damage.dice)
    if damage.half:
        ways = _with_one_more(ways, Damage(half=True))
    if not damage.pips:
        return ways
    found: Counter[tuple[int, int]] = Counter()
    totals = {total: replace(damage, dice=0, half=False, pips=total + damage.pips).total(()) for total, _ in ways}
    for (total, body), count in ways.items():
        found[totals[total], body] += count
    return found


@lru_cache(maxsize=64)
def _whole_dice(count: int) -> Ways:
    return _with_one_more(_whole_dice(count - 1), _DIE) if count else {(0, 0): 1}


def _with_one_more(ways: Ways, die: Damage) -> Ways:
    found: Ways = {}
    for face in FACES:
        pips, bodies = die.total((face,)), die.normal_body((face,))
        for (total, body), count in ways.items():
            key = total + pips, body + bodies
            found[key] = found.get(key, 0) + count
    return found
