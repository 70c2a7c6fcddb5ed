"""How an attack reaches its targets: its combat values, range, area and shots."""

import re
from collections.abc import Sequence
from fractions import Fraction

from phasekeeper.domain.hero import advantages
from phasekeeper.domain.hero.model.measures import round_up_half
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc import prices
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.modifier_table import falloff
from phasekeeper.rosters.hdc.wording import first_number, time_of, told

_COMBAT_VALUES = {
    "MENTALOCV": {"offense": "ocv"},
    "MENTALDCV": {"versus": "dcv"},
    "MENTALOCVDCV": {"offense": "ocv", "versus": "dcv"},
    "NONMENTALOMCV": {"offense": "omcv"},
    "NONMENTALDMCV": {"versus": "dmcv"},
    "NONMENTALOMCVDMCV": {"offense": "omcv", "versus": "dmcv"},
}
_SHAPES = ("HEX", "RADIUS", "CONE", "LINE", "ANY", "SURFACE")
_SHOTS = {"TWO": 2, "THREE": 3, "FIVE": 5}
_STR_MINIMUM = re.compile(r"\bSTR\.? ?Min(?:imum)?\D{0,4}([0-9]{1,3})", re.IGNORECASE)
_REACH = re.compile(r"([0-9]{1,2}) ?m\W{0,3}reach|reach\W{0,4}([0-9]{1,2}) ?m\b", re.IGNORECASE)
_FARTHEST = 999_999


def delivery(draft: Draft, build: Build, kind: str, power: str) -> Sequence[Values]:
    aim = _aim(build, kind, power)
    kind = aim.get("kind", kind)
    return (
        {"kind": kind, "str_min": _str_minimum(draft, build), "reach": kind == "hth" and _reach(draft, build)},
        aim,
        _range(build, kind, power),
        _area(build),
        _autofire(build),
        _over_time(build),
    )


def _aim(build: Build, kind: str, power: str) -> Values:
    if (other := build.has("ACV")) and other.option in _COMBAT_VALUES:
        build.play(other)
        return _COMBAT_VALUES[other.option]
    if not (ego := build.take("BOECV")):
        return {}
    if power == "damage" and ego.option != "STANDARD":
        return {"kind": "mental"}
    if ego.option != "STANDARD":
        build.show("Mental Defense applies")
    sight = [] if build.take_adder("RANGEMODSAPPLY", of=ego) else ["line of sight"]
    harmless = [advantages.STUN_ONLY] if power == "damage" and not build.has("DOESBODY") else []
    return _COMBAT_VALUES["NONMENTALOMCVDMCV"] | {"kind": "ranged", "advantages": sight, "limitations": harmless}


def _range(build: Build, kind: str, power: str) -> Values:
    values: Values = {}
    if kind == "hth" and (ranged := build.take("RANGED", "RANGEBASEDONSTR")):
        # A blade that can be thrown stays HTH, where STR adds to it.
        values = {"advantages": ["thrown"]} if power == "damage" else {"kind": "ranged"}
        if ranged.option == "LIMITEDRANGE" or (power != "damage" and "STR" in ranged.kind + ranged.option):
            build.show(told(ranged))
    elif kind == "ranged":
        build.take("RANGED")
    limited = build.has("LIMITEDRANGE")
    if limited and (distance := first_number(told(limited))):
        build.play(limited)
        return values | {"max_range": distance}
    further, normal = build.take("INCREASEDMAXRANGE"), build.has("NORMALRANGE")
    if further or normal:
        usual = 5 * build.active_points if build.edition == 5 else int(10 * build.base_points)
        times = (5 if build.edition == 5 else 2) ** min(max(further.levels, 1), 20) if further else 1
        values["max_range"] = min(usual * times, _FARTHEST)
    return values


def _area(build: Build) -> Values:
    if explosion := build.take("EXPLOSION"):
        shape = explosion.option.lower() if explosion.option in ("CONE", "LINE") else "radius"
        fades = max(explosion.levels, falloff(explosion))
        return {"advantages": [advantages.EXPLOSION], "area": shape, "falloff": fades}
    if not (area := build.take("AOE")):
        return {}
    word = advantages.EXPLOSION if build.take_adder("EXPLOSION", of=area) else advantages.AREA
    if area.option not in _SHAPES:
        build.show(told(area))
        return {"advantages": [word]}
    size = area.levels
    if build.edition == 5:
        others = [each for each in build.modifiers if each is not area]
        points = Fraction(prices.active_points(build.base_points, others, 5))
        sizes = {"HEX": Fraction(1), "CONE": 1 + points / 5, "LINE": 2 * points / 5}
        doubled = build.take_adder("DOUBLEAREA", "DOUBLELENGTH", of=area)
        size = max(round_up_half(sizes.get(area.option, points / 10)), 1) << min(
            max(doubled.levels, 0) if doubled else 0, 16
        )
    shape = "radius" if area.option == "HEX" and size > 1 else area.option.lower()
    return {"advantages": [word], "area": shape, "area_size": min(max(size, 0), _FARTHEST)}


def _autofire(build: Build) -> Values:
    if not (autofire := build.take("AUTOFIRE")):
        return {}
    shots = first_number(autofire["OPTION_ALIAS"]) or _SHOTS.get(autofire.option, 5)
    if doubled := build.take_adder("DOUBLE", of=autofire):
        shots = max(shots, 5 << min(max(doubled.levels, 0), 5))
    return {"autofire": min(max(shots, 2), 100)}


def _over_time(build: Build) -> Values:
    if not (modifier := build.has("DAMAGEOVERTIME")):
        return {}
    count, gap = modifier.adder("INCREMENTS"), modifier.adder("TIMEBETWEEN")
    doses = count and (first_number(count["OPTION_ALIAS"]) or first_number(count.option))
    if not (doses and gap and (every := time_of(gap))):
        return {}
    for part in (modifier, count, gap):
        build.play(part)
    if modifier["INPUT"]:
        build.show(f"{modifier['INPUT']} stops the doses")
    return {"doses": min(doses, 999), "every": every}


def _str_minimum(draft: Draft, build: Build) -> int | None:
    for modifier in build.modifiers:
        if modifier.kind == "STRMINIMUM":
            build.play(modifier)
            band = re.findall("[0-9]{1,3}", modifier["OPTION_ALIAS"] or modifier.option)
            if band[1:]:
                draft.note(
                    f"{build.item.label}: its STR Minimum is only given as {'-'.join(band)}. Guessed: {band[-1]}."
                )
            return int(band[-1]) if band else None
        if found := _STR_MINIMUM.search(told(modifier)):
            build.play(modifier)
            return int(found[1])
    return None


def _reach(draft: Draft, build: Build) -> int:
    """A weapon's length is bought beside it, as Stretching or as a custom power that gives it in its name."""
    for other in draft.siblings(build):
        part = other.item
        found = _REACH.search(f"{part['NAME']} {part['ALIAS']}") if part.kind == "CUSTOMPOWER" else None
        if found or part.kind == "STRETCHING":
            other.take("REDUCEDEND")
            other.entry, other.played = None, True
            return int(found[1] or found[2]) // (2 if build.edition == 5 else 1) if found else max(part.levels, 0)
    return 0
