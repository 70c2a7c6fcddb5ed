"""Combat maneuvers, as data."""

from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.sheet import FULL, PHYSICAL, Edition, HeroSheet, Maneuver
from phasekeeper.domain.rulebook import BadInput

_hth = partial(Maneuver, kinds=("hth",))
_ranged = partial(Maneuver, kinds=("ranged",))
_martial = partial(Maneuver, rule=rules.MAN_MARTIAL, kinds=("hth",), martial=True)

STRIKE = Maneuver("Strike", rules.MAN_STRIKE)
DODGE = _hth("Dodge", rules.MAN_DODGE, "dodge", dcv=3)
BLOCK = _hth("Block", rules.MAN_BLOCK, "block")
DIVE = _hth("Dive For Cover", rules.MAN_DIVE, "dive")
ROLL = _hth("Roll With A Punch", rules.MAN_ROLL, "roll", ocv=-2, dcv=-2)
HAYMAKER = Maneuver("Haymaker", rules.MAN_HAYMAKER, dcv=-5, dc=4)
HIPSHOT = Maneuver("Hipshot", rules.MAN_HASTE, ocv=-1)
HURRY = Maneuver("Hurry", rules.MAN_HASTE, ocv=-2, dcv=-2)
SET = _ranged("Set", rules.MAN_SET, ocv=1, takes=FULL)
ESCAPE = _hth("Escape", rules.GRAB_ESCAPE, "escape")
SQUEEZE = _hth("Squeeze", rules.GRAB_HOLD)
HURL = _hth("Hurl", rules.GRAB_HOLD, falls="target")
SUPPRESS = _ranged("Suppression Fire", rules.MAN_SUPPRESS, ocv=-2)
STRAFE = _ranged("Strafe", rules.MAN_SIXTH, dcv=-2)

_BOTH_EDITIONS = (
    STRIKE,
    DODGE,
    BLOCK,
    HAYMAKER,
    _ranged("Brace", rules.MAN_BRACE, halves_dcv=True, range_mod=2),
    SET,
    ESCAPE,
    SQUEEZE,
    HURL,
    _hth("Grab", rules.MAN_GRAB, ocv=-1, dcv=-2, damage="none", effect="grab"),
    _hth("Grab By", rules.MAN_GRAB, ocv=-3, dcv=-4, damage="none", effect="grab", velocity=5),
    Maneuver("Disarm", rules.MAN_DISARM, ocv=-2, kinds=PHYSICAL, damage="none", effect="disarm"),
    _hth("Move By", rules.MAN_MOVE_BY, ocv=-2, dcv=-2, velocity=5),
    _hth("Move Through", rules.MAN_MOVE_THROUGH, dcv=-3, velocity=3),
    _hth("Sweep", rules.MAN_SWEEP, takes=FULL, halves_dcv=True),
    Maneuver("Rapid Fire", rules.MAN_SWEEP, takes=FULL, kinds=("ranged", "mental"), halves_dcv=True),
    _hth("Club Weapon", rules.MAN_CLUB),
    Maneuver("Cover", rules.MAN_COVER, ocv=-2),
    DIVE,
    HIPSHOT,
    Maneuver("Pulling A Punch", rules.MAN_PULL, kinds=PHYSICAL),
    ROLL,
    _ranged("Snap Shot", rules.MAN_SNAP_SHOT, ocv=-1, takes=FULL),
    SUPPRESS,
    _martial("Choke Hold", ocv=-2, damage="nnd", dc=4, effect="grab"),
    _martial("Defensive Strike", ocv=1, dcv=3),
    _martial("Killing Strike", ocv=-2, damage="killing", dc=2),
    _martial("Legsweep", ocv=2, dcv=-1, dc=1, falls="target"),
    _martial("Martial Block", does="block", ocv=2, dcv=2),
    _martial("Martial Disarm", ocv=-1, dcv=1, damage="none", effect="disarm", strength=10),
    _martial("Martial Dodge", does="dodge", dcv=5),
    _martial("Martial Escape", does="escape", strength=15),
    _martial("Martial Grab", ocv=-1, dcv=-1, damage="none", effect="grab", strength=10),
    _martial("Martial Strike", dcv=2, dc=2),
    _martial("Martial Throw", dcv=1, velocity=5, falls="target"),
    _martial("Nerve Strike", ocv=-1, dcv=1, damage="nnd", dc=4),
    _martial("Offensive Strike", ocv=-2, dcv=1, dc=4),
    _martial("Sacrifice Throw", ocv=2, dcv=1, falls="both"),
)
_FIFTH = (*_BOTH_EDITIONS, _ranged("Blazing Away", rules.MAN_BLAZING), HURRY)
_SIXTH = (
    *(replace(each, velocity=2 * each.velocity) if each.velocity else each for each in _BOTH_EDITIONS),  # in metres
    Maneuver("Multiple Attack", rules.MAN_SWEEP, takes=FULL, halves_dcv=True),
    _hth("Shove", rules.MAN_SIXTH, ocv=-1, dcv=-1, damage="none", effect="shove"),
    _hth("Throw", rules.MAN_SIXTH, falls="target"),
    _hth("Trip", rules.MAN_SIXTH, ocv=-1, dcv=-2, damage="none", falls="target"),
    _hth("Choke", rules.MAN_SIXTH, ocv=-2, dcv=-2, damage="nnd", dc=2, effect="grab"),
    STRAFE,
)

BOOK: dict[Edition, dict[str, Maneuver]] = {
    5: {maneuver.name: maneuver for maneuver in _FIFTH},
    6: {maneuver.name: maneuver for maneuver in _SIXTH},
}
# The rules of the maneuvers that may be made together with another.
WRAPPERS = (
    rules.MAN_SWEEP,
    rules.MAN_BRACE,
    rules.MAN_SET,
    rules.MAN_HASTE,
    rules.MAN_PULL,
    rules.MAN_CLUB,
    rules.MAN_COVER,
    rules.MAN_SNAP_SHOT,
)
MANEUVERS = BOOK[6] | BOOK[5]
MARTIAL = tuple(name for name, maneuver in MANEUVERS.items() if maneuver.martial)


def maneuvers_of(sheet: HeroSheet) -> dict[str, Maneuver]:
    """Those of his edition, learnt or not, and his own."""
    book = BOOK[sheet.edition]
    return book | {maneuver.name: maneuver for maneuver in sheet.maneuvers} if sheet.maneuvers else book


def knows(sheet: HeroSheet, maneuver: Maneuver) -> bool:
    return not maneuver.martial or maneuver.name in sheet.martial or maneuver in sheet.maneuvers


def maneuver_called(name: str, sheet: HeroSheet | None = None) -> Maneuver:
    try:
        return (maneuvers_of(sheet) if sheet else MANEUVERS)[name]
    except KeyError:
        raise BadInput(f"There is no maneuver called {name}.") from None


def usual_attack(sheet: HeroSheet, maneuver: Maneuver) -> str:
    """The first on the sheet that suits the maneuver. Wrestling and martial arts are done bare-handed."""
    suitable = [attack for attack in sheet.every_attack if attack.kind in maneuver.kinds] or [*sheet.every_attack]
    bare_handed = maneuver.martial or maneuver.damage != "normal" or maneuver.name in ("Squeeze", "Hurl", "Throw")
    punches = (attack for attack in suitable if bare_handed and attack.name.casefold() == "punch")
    return next(punches, suitable[0]).name


def moves(maneuver: Maneuver) -> bool:
    """Whether it is made in passing. The velocity in a martial maneuver is the target's."""
    return bool(maneuver.velocity) and not maneuver.martial
