"""The exact odds of the open-ended 2d10.

A 1 with a 10 is a Nova, so no roll both explodes and implodes. Rolls that do not implode have a lowest total,
and those that do have a highest, which makes every question a finite sum although the dice have no end.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

NOVA_TOTAL = 11

# Beyond these a chance is less than one in a million million.
_LOWEST, _HIGHEST = -60, 160
_TENTH = Fraction(1, 10)
_NOVA = 2 * _TENTH**2
_RISING_CHANCE = 9 * _TENTH
_RISING_WORTH = _TENTH * (sum(range(2, 11)) + Fraction(55, 9))  # 55/9 is the mean of an exploding d10


def chance(need: int) -> Fraction:
    """That the dice total `need` or more."""
    return _tail(need)[0]


def mean_over(need: int, offset: int) -> Fraction:
    """The mean of the dice total plus `offset`, where a total under `need` counts as nothing."""
    share, worth = _tail(need)
    return max(Fraction(0), worth + offset * share)


def mean_of(need: int, worth: Callable[[int], int]) -> Fraction:
    """The mean of what the dice total is worth, where a total under `need` counts as nothing."""
    totals = range(max(need, _LOWEST), _HIGHEST)
    return sum((_exactly(total) * worth(total) for total in totals), Fraction(0))


@cache
def _exactly(total: int) -> Fraction:
    return _without_implosion(total) + (_with_implosion(total) if total < 9 else 0)


def _rising(value: int) -> Fraction:
    """That one die does not start on 1, and comes to `value`."""
    tens, last = divmod(value, 10)
    return _TENTH ** (tens + 1) if value > 1 and last else Fraction(0)


def _plain(value: int) -> Fraction:
    return _TENTH if 2 <= value <= 9 else Fraction(0)


@cache
def _falling(value: int) -> Fraction:
    """That one die starts on 1, and comes to `value`."""
    chains = (1 - value - last for last in range(2, 11))
    return sum((_TENTH ** (ones + 2) for ones in chains if ones >= 0), Fraction(0))


def _pair(first: Callable[[int], Fraction], values: range, second: Callable[[int], Fraction], total: int) -> Fraction:
    return sum((first(value) * second(total - value) for value in values), Fraction(0))


@cache
def _without_implosion(total: int) -> Fraction:
    return _pair(_rising, range(2, total - 1), _rising, total) + (_NOVA if total == NOVA_TOTAL else 0)


@cache
def _with_implosion(total: int) -> Fraction:
    return 2 * _pair(_plain, range(2, 10), _falling, total) + _pair(_falling, range(total + 1, 0), _falling, total)


@cache
def _tail(need: int) -> tuple[Fraction, Fraction]:
    """Over the totals from `need` up: the sum of their chances, and of each total times its chance."""
    need = min(max(need, _LOWEST), _HIGHEST)
    share = _RISING_CHANCE**2 + _NOVA
    worth = 2 * _RISING_CHANCE * _RISING_WORTH + _NOVA * NOVA_TOTAL
    too_low = [(total, -_without_implosion(total)) for total in range(4, need)]
    for total, part in (*too_low, *((total, _with_implosion(total)) for total in range(need, 9))):
        share += part
        worth += total * part
    return share, worth
