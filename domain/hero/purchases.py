"""Buying Combat Skill Levels: how much each price may cover."""

from collections.abc import Iterator
from typing import Literal

from phasekeeper.domain.hero import level_rules as rules
from phasekeeper.domain.hero.coverage import ALL_STRIKES, is_all_combat, maneuvers_named, names_attack
from phasekeeper.domain.hero.sheet import KIND_NAMES, KINDS, PHYSICAL, HeroSheet, Kind, Purchase

ALL_COMBAT_COST, OVERALL_COST = 8, 10

# The words that a roster may give in place of a list.
SCOPES: dict[str, tuple[tuple[Kind, ...], Literal["defense"] | None]] = {
    "hth": (("hth",), None),
    "ranged": (("ranged",), None),
    "mental": (("mental",), None),
    "dcv": (PHYSICAL, "defense"),
    "decv": (("mental",), "defense"),
    "all": (KINDS, None),
}


def buy(name: str, count: int, cost: int, covering: tuple[str, ...], limitation: str, allow: str) -> Purchase:
    """A purchase from the words of a roster. `faults` says whether it is legal."""
    scopes = [SCOPES[word.casefold()] for word in covering if word.casefold() in SCOPES]
    if not covering and cost >= ALL_COMBAT_COST:
        scopes = [SCOPES["all"]]
    return Purchase(
        name,
        count,
        cost,
        kinds=tuple(kind for kind in KINDS if any(kind in kinds for kinds, _ in scopes)),
        names=tuple(word for word in covering if word.casefold() not in SCOPES),
        only="defense" if scopes and all(only for _, only in scopes) else None,
        overall=cost == OVERALL_COST,
        limitation=limitation,
        allow=allow,
    )


def faults(purchase: Purchase, sheet: HeroSheet) -> Iterator[tuple[str, str]]:
    """Each rule that the purchase breaks, with what would be legal."""
    whose = f"{sheet.name}'s level {purchase.name}"
    match purchase.cost:
        case 2:
            rule, fault = rules.CSL_2PT, _two_point(purchase)
        case 3:
            rule, fault = rules.CSL_3PT, _three_point(purchase, sheet)
        case 5:
            rule, fault = rules.CSL_5PT, _five_point(purchase, sheet)
        case 8 | 10:
            rule = rules.CSL_OVERALL if purchase.overall else rules.CSL_8PT
            fault = "" if is_all_combat(purchase) else "covers all combat. Leave `with` out, or pay less"
        case _:
            rule, fault = rules.CSL_COST, "has no such price. Use 2, 3, 5 or 8, or 10 for an Overall Level"
    if fault:
        yield rule, f"{whose}, at {purchase.cost} points, {fault}."
    if purchase.limitation and purchase.cost < 5:
        yield rules.CSL_LIMITED, f"{whose} has a Limitation, so it must cost 5 points or more."


def unknown_names(purchase: Purchase, sheet: HeroSheet) -> list[str]:
    """What the purchase names that is no attack, tag or maneuver of this character's."""
    return [
        name
        for name in purchase.names
        if name.casefold() not in ALL_STRIKES
        and not maneuvers_named(name)
        and not any(names_attack(name, attack) for attack in sheet.every_attack)
    ]


def _two_point(purchase: Purchase) -> str:
    if purchase.kinds or len(purchase.names) != 1:
        return "covers exactly one attack, weapon type or maneuver. Name one in `with`, or pay more"
    if purchase.names[0].casefold() in ALL_STRIKES:
        return "cannot cover every Strike. Name the strike, such as Punch"
    return ""


def _three_point(purchase: Purchase, sheet: HeroSheet) -> str:
    if purchase.kinds or not purchase.names:
        return "covers up to three attacks or maneuvers, or one tight group. List them in `with`, or pay 5"
    one_style = {name.casefold() for name in purchase.names} <= {name.casefold() for name in sheet.martial}
    if len(purchase.names) > 3 and not one_style:
        return f"covers up to three things, not {len(purchase.names)}. Drop some, or pay 5 for a related group"
    if any(name.casefold() in ALL_STRIKES for name in purchase.names):
        return "covers all Strikes only if the GM permits. Name the strikes, or give it `allow`"
    if len(kinds := _kinds_named(purchase, sheet)) > 1:
        return f"mixes {' and '.join(kinds)} only if the GM permits. Keep to one kind, or give it `allow`"
    return ""


def _five_point(purchase: Purchase, sheet: HeroSheet) -> str:
    one_scope = (purchase.kinds, purchase.only) in SCOPES.values() and not is_all_combat(purchase)
    if not (one_scope and not purchase.names) and not (purchase.names and not purchase.kinds):
        return "covers one of hth, ranged, mental, dcv, decv or a list of related attacks. Give one, or pay 8"
    kinds = _kinds_named(purchase, sheet)
    if "Mental" in kinds and len(kinds) > 1:
        return "cannot mix mental and physical attacks. Split it, or pay 8"
    return ""


def _kinds_named(purchase: Purchase, sheet: HeroSheet) -> list[str]:
    """The kinds of what it lists, leaving out maneuvers that go with any kind."""
    kinds: set[Kind] = set()
    for name in purchase.names:
        kinds |= {attack.kind for attack in sheet.every_attack if names_attack(name, attack)}
        kinds |= {each.kinds[0] for each in maneuvers_named(name) if len(each.kinds) == 1}
    return [KIND_NAMES[kind] for kind in KINDS if kind in kinds]
