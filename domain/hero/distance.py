"""5th Edition counts in inches, each a hex of 2 m. 6th Edition counts in metres."""

from phasekeeper.domain.hero.sheet import Edition


def one_hex(edition: Edition) -> int:
    return 1 if edition == 5 else 2


def length(distance: int, edition: Edition) -> str:
    return f'{distance}"' if edition == 5 else f"{distance} m"
