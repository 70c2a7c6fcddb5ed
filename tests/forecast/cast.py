"""Small fights to forecast, and a look at what the tactic plays in them."""

from phasekeeper.domain.forecast import Forecaster
from phasekeeper.forecasts.sample import setup_at
from tests.hero.cast import attack
from tests.table import Fight, character


def blaster(name, side="", **keys):
    """CV 6, SPD 3, and a Bolt that costs no END. It takes about three hits to drop another."""
    bolt = attack("Bolt", "ranged", "7d6", end=0)
    sheet = {"dex": 18, "con": 30, "spd": 3, "pd": 12, "ed": 12, "stun": 30, "rec": 4, "attacks": [bolt]}
    return character(name, **({"side": side} if side else {}) | sheet | keys)


def brute(name, side="", **keys):
    """For Novus. It takes about three hits to drop another."""
    sheet = {"hp": 25, "def": 17, "ar": 2, "weapons": [{"name": "Claw", "ab": 7, "base_damage": 6}]}
    return character(name, **({"side": side} if side else {}) | sheet | keys)


CASTS = {"hero5": blaster, "hero6": blaster, "novus": brute}


def duel(rules, ours=None, theirs=None, **more):
    make = CASTS[rules]
    return Fight(rules, make("Ash", "party", **ours or {}), make("Bram", **theirs or {}), **more)


def forecast(fight, fights=200, words=""):
    return fight.play(f"forecast fights {fights} cores 1 {words}")


def played(fight, number=1, spread=()):
    """The commands of one fight, less those that only pass play on."""
    steps = []
    Forecaster(setup_at(fight.history, spread=spread)).play(number, steps)
    commands = (step.instruction.commands[0] for step in steps)
    return [each for each in commands if type(each).__name__ not in ("Start", "Next")]


def by(who, fight, **more):
    return [each for each in played(fight, **more) if getattr(each, "who", "") == who]


def kinds(commands):
    return [type(each).__name__ for each in commands]
