"""A HERO sheet in the keys of a roster, such that reading it gives the same sheet."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import fields

from phasekeeper.domain.hero.model.sheet import FULL, Attack, Defense, HeroSheet, Maneuver, Purchase
from phasekeeper.domain.state import Sheet
from phasekeeper.rosters.fields import Values

_USES = {"offense": "ocv", "defense": "dcv"}


def write(sheet: HeroSheet) -> Values:
    lists = {
        "attacks": [*map(_attack, sheet.attacks)],
        "levels": [*map(_purchase, sheet.levels)],
        "maneuvers": [*map(_maneuver, sheet.maneuvers)],
        "defenses": [*map(_defense, sheet.defenses)],
        "powers": [_plain(each) | {"end": each.end} for each in sheet.powers],
        "penalty_levels": [_plain(each, "names") | _given({"with": [*each.names]}) for each in sheet.penalty_levels],
        "reflexes": [{"bonus": each.bonus, "with": [*each.names]} for each in sheet.reflexes],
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


def _plain(part: Struct, *others: str) -> Values:
    """The fields that have a key of the same name, where they are not at their default."""
    values = {each.name: value for each in fields(part) if (value := getattr(part, each.name)) != each.default}
    return {
        name: [*value] if isinstance(value, tuple) else value for name, value in values.items() if name not in others
    }


def _given(values: Values) -> Values:
    return {key: value for key, value in values.items() if value}
