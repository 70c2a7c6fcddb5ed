"""A HERO sheet in the keys of a roster, such that reading it gives the same sheet."""

from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from phasekeeper.domain.hero.model.abilities import Vulnerability
from phasekeeper.domain.hero.model.measures import duration
from phasekeeper.domain.hero.model.sheet import FULL, Attack, ConstantPower, Defense, HeroSheet, Maneuver, Purchase
from phasekeeper.domain.state import Sheet
from phasekeeper.rosters.fields import Values

_USES = {"offense": "ocv", "defense": "dcv"}
_LISTS = ("penalty_levels", "reflexes", "skills", "movement", "frameworks", "reserves", "extra_damage")
_KEYS = {"names": "with", "never": "except", "strength": "str"}
_TIMES = ("every", "fade", "extra_time", "continuing")


def write(sheet: HeroSheet) -> Values:
    lists = {
        "attacks": [*map(_attack, sheet.attacks)],
        "levels": [*map(_purchase, sheet.levels)],
        "maneuvers": [*map(_maneuver, sheet.maneuvers)],
        "defenses": [*map(_defense, sheet.defenses)],
        "powers": [*map(_power, sheet.powers)],
        "vulnerabilities": [*map(_vulnerability, sheet.vulnerabilities)],
        "susceptibilities": [_plain(each, "dice") | {"damage": f"{each.dice}d6"} for each in sheet.susceptibilities],
        **{key: [*map(_plain, getattr(sheet, key))] for key in _LISTS},
    }
    own = _plain(sheet, "characteristics", "edition", *lists, *Sheet.__struct_fields__)
    return sheet.characteristics | own | _given(lists)


def spans(rolls: tuple[int, ...]) -> str:
    """3 4 5 9 as 3-5, 9."""
    runs = [[roll for _, roll in run] for _, run in groupby(enumerate(rolls), lambda each: each[1] - each[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _attack(attack: Attack) -> Values:
    damage, quarters = attack.damage, attack.advantage_quarters
    dice = damage and (str(damage) if damage.thrown else f"0d6{damage.pips:+}{'K' if damage.killing else ''}")
    spelt = {"damage": dice, "advantage_value": "" if quarters is None else f"{quarters / 4:g}"}
    return {"name": attack.name} | _given(spelt) | _plain(attack, "damage", "advantage_quarters")


def _purchase(purchase: Purchase) -> Values:
    spelt = {"with": [*purchase.kinds, *purchase.names], "only": _USES.get(purchase.only or "")}
    return _plain(purchase, "kinds", "names", "only", "overall") | _given(spelt)


def _maneuver(maneuver: Maneuver) -> Values:
    spelt = {
        "does": maneuver.effect or ("strike" if maneuver.does == "attack" else maneuver.does),
        "kind": maneuver.kinds[0],
        "damage": maneuver.damage,
        "phase": "full" if maneuver.takes == FULL else "",
        "str": maneuver.strength,
    }
    return _plain(maneuver, "rule", "martial", "does", "effect", "kinds", "takes", "strength") | _given(spelt)


def _defense(defense: Defense) -> Values:
    return _plain(defense, "values", "locations") | defense.values | _given({"locations": spans(defense.locations)})


def _power(power: ConstantPower) -> Values:
    """What is usual for these three depends on the power."""
    return _plain(power) | {"end": power.end, "on": power.on, "persistent": power.persistent}


def _vulnerability(vulnerability: Vulnerability) -> Values:
    return _plain(vulnerability, "double") | {"times": "2" if vulnerability.double else "1.5"}


def _plain(part: Struct, *others: str) -> Values:
    """The fields that have a key, where they are not at their default."""
    values = {each.name: value for each in fields(part) if (value := getattr(part, each.name)) != each.default}
    limits = _plain(values.pop("use")) if "use" in values else {}
    return {_KEYS.get(name, name): _spelt(name, value) for name, value in values.items() if name not in others} | limits


def _spelt(name: str, value: Any) -> Any:
    if name == "changes":
        return [f"{on} {by:+}" for on, by in value]
    if name in _TIMES and isinstance(value, int):
        return duration(value)
    return [*value] if isinstance(value, tuple) else value


def _given(values: Values) -> Values:
    return {key: value for key, value in values.items() if value}
