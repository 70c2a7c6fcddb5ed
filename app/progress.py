"""How slow work tells how far it has come, and how it is cut short."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # how much is done, of how much


class Interrupted(Exception):
    """Raised by whoever is told of a forecast's progress, to have it end with the fights so far."""
