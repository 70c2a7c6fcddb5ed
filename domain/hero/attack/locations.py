"""Hit Locations."""

from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.advantages import is_area, is_exotic
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import MOD_RECOVERING, UNAWARE
from phasekeeper.domain.hero.model.options import HIT_LOCATIONS
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import STUNNED, UNCONSCIOUS, Fighter, HeroState
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Hit Locations and Knockback")
LOC_ROLL = _chapter.rule(
    "LOC-ROLL",
    "With the option hit-locations, 3d6 says where a blow lands. The place sets the STUN multiplier of Killing "
    "damage, before defences. It multiplies BODY, and Normal STUN, after them. Area, mental, NND and AVLD "
    "attacks have no location.",
    reading="With the option location-first, Normal STUN is multiplied before defences.",
)
LOC_AIM = _chapter.rule(
    "LOC-AIM",
    "A blow may be aimed at a location, or at a zone whose dice then give the location, for a penalty to OCV. "
    "The penalty is halved against someone Stunned, Knocked Out, unaware or taking a Recovery.",
)


class Location(Struct, frozen=True):
    name: str
    rolls: range
    killing_stun: int
    normal_stun: Fraction
    body: Fraction
    ocv: int


class Zone(Struct, frozen=True):
    ocv: int
    dice: int
    plus: int


_HALF, _ONE, _MORE, _TWO = Fraction(1, 2), Fraction(1), Fraction(3, 2), Fraction(2)
LOCATIONS = {
    each.name: each
    for each in (
        Location("head", range(3, 6), 5, _TWO, _TWO, -8),
        Location("hands", range(6, 7), 1, _HALF, _HALF, -6),
        Location("arms", range(7, 9), 2, _HALF, _HALF, -5),
        Location("shoulders", range(9, 10), 3, _ONE, _ONE, -5),
        Location("chest", range(10, 12), 3, _ONE, _ONE, -3),
        Location("stomach", range(12, 13), 4, _MORE, _ONE, -7),
        Location("vitals", range(13, 14), 4, _MORE, _TWO, -8),
        Location("thighs", range(14, 15), 2, _ONE, _ONE, -4),
        Location("legs", range(15, 17), 2, _HALF, _HALF, -6),
        Location("feet", range(17, 20), 1, _HALF, _HALF, -8),
    )
}
ZONES = {
    "head shot": Zone(-4, 1, 3),
    "high shot": Zone(-2, 2, 1),
    "body shot": Zone(-1, 2, 4),
    "low shot": Zone(-2, 2, 7),
    "leg shot": Zone(-4, 1, 12),
}
ANYWHERE = Zone(0, 3, 0)
CHEST = LOCATIONS["chest"].rolls[0]

_BY_ROLL = {roll: each for each in LOCATIONS.values() for roll in each.rolls}


def location_at(roll: int) -> Location:
    return _BY_ROLL[roll]


def can_be_located(form: Attack) -> bool:
    return form.power == "damage" and form.kind != "mental" and not (is_area(form) or is_exotic(form) or form.doses)


def is_located(state: HeroState, hit: Hit) -> bool:
    """An aimed blow is located without the option too, since the GM must have allowed it."""
    return (HIT_LOCATIONS in state.options or bool(hit.location)) and bool(hit.who) and can_be_located(hit.form)


def roll_location(aimed: str, throw: Throw) -> int:
    if aimed in LOCATIONS:
        return LOCATIONS[aimed].rolls[0]
    zone = ZONES.get(aimed, ANYWHERE)
    dice = f"{zone.dice}d6{f'+{zone.plus}' if zone.plus else ''}"
    called = throw.called("total", dice, zone.dice + zone.plus, 6 * zone.dice + zone.plus)
    return sum(throw.faces(zone.dice)) + zone.plus if called is None else called


def aiming(aimed: str, foe: Fighter) -> Term:
    place = LOCATIONS.get(aimed) or ZONES.get(aimed)
    if place is None:
        raise BadInput(f"There is no Hit Location called {aimed}.")
    resting = foe.stance is not None and foe.stance.rule == MOD_RECOVERING
    if resting or not foe.conditions.keys().isdisjoint((STUNNED, UNCONSCIOUS, UNAWARE)):
        return Term(f"{aimed}, penalty halved", -(-place.ocv // 2), LOC_AIM)
    return Term(aimed, place.ocv, LOC_AIM)
