"""Rounding, which cuts to one decimal and lets an exact half help the character, and distances and times."""

from fractions import Fraction
from math import floor

from phasekeeper.domain.hero.model.abilities import DAY, HOUR, MINUTE, TURN
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.plural import counted

SPANS = {"year": 365 * DAY, "month": 30 * DAY, "week": 7 * DAY, "day": DAY, "hour": HOUR}
SPANS |= {"minute": MINUTE, "Turn": TURN, "Segment": 1}


def round_up_half(dividend: int | Fraction, divisor: int = 1) -> int:
    """For values that a character wants high: CVs, defences, characteristics."""
    return int((2 * dividend + divisor) // (2 * divisor))


def round_down_half(dividend: int | Fraction, divisor: int = 1) -> int:
    """For values that a character wants low: damage taken, END spent."""
    return (floor(10 * dividend // divisor) + 4) // 10


def one_hex(edition: Edition) -> int:
    """5th Edition counts in inches, each a hex of 2 m. 6th Edition counts in metres."""
    return 1 if edition == 5 else 2


def length(distance: int, edition: Edition) -> str:
    return f'{distance}"' if edition == 5 else f"{distance} m"


def duration(segments: int) -> str:
    """In the largest unit that it is a whole number of."""
    unit = next(name for name, each in SPANS.items() if segments % each == 0)
    return counted(segments // SPANS[unit], unit)


def end_for(points: int, per: int) -> int:
    return max(1, round_down_half(points, per)) if points > 0 else 0


def scaled_end(end: int, used: int, full: int) -> int:
    """For so much of the whole. What costs END at all costs at least 1."""
    return end_for(end * used, full)


def end_at(end: int, points: int, full: int) -> int:
    """For so many of its Active Points. The usual price, or a multiple of it, is worked out anew, to round once."""
    times, odd = divmod(end, end_for(full, 10))
    return scaled_end(end, points, full) if odd else times * end_for(points, 10)


def charge_time(continuing: str | int) -> str:
    if not continuing:
        return "1 Phase"
    return duration(continuing) if isinstance(continuing, int) else "2 Phases"
