"""HERO's rounding: cut to one decimal, then let an exact half help the character."""

from fractions import Fraction
from math import floor


def round_up_half(dividend: int | Fraction, divisor: int = 1) -> int:
    """For values that a character wants high: CVs, defences, characteristics."""
    return int((2 * dividend + divisor) // (2 * divisor))


def round_down_half(dividend: int | Fraction, divisor: int = 1) -> int:
    """For values that a character wants low: damage taken, END spent."""
    return (floor(10 * dividend // divisor) + 4) // 10
