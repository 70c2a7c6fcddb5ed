"""Buying Combat Skill Levels: how much each price may cover."""

from typing import Literal

from phasekeeper.domain.hero.levels.coverage import (
    ALL_STRIKES,
    deflections,
    is_all_combat,
    maneuvers_named,
    names_attack,
)
from phasekeeper.domain.hero.levels.rules import (
    CSL_2PT,
    CSL_3PT,
    CSL_5PT,
    CSL_8PT,
    CSL_COST,
    CSL_LIMITED,
    CSL_MENTAL,
    CSL_OVERALL,
    CSL_SIXTH,
)
from phasekeeper.domain.hero.mechanic import is_several
from phasekeeper.domain.hero.model.sheet import (
    KIND_NAMES,
    KINDS,
    PHYSICAL,
    Edition,
    HeroSheet,
    Kind,
    PenaltyLevels,
    Purchase,
)

Only = Literal["offense", "defense"]

ALL_COMBAT_COST: dict[Edition, int] = {5: 8, 6: 10}
OVERALL_COST: dict[Edition, int] = {5: 10, 6: 12}

# The words that a roster may give in place of a list.
SCOPES: dict[str, tuple[tuple[Kind, ...], Only | None]] = {
    "hth": (("hth",), None),
    "ranged": (("ranged",), None),
    "mental": (("mental",), None),
    "dcv": (PHYSICAL, "defense"),
    "decv": (("mental",), "defense"),
    "all": (KINDS, None),
}


def buy(
    name: str,
    count: int,
    cost: int,
    covering: tuple[str, ...],
    limitation: str = "",
    allow: str = "",
    *,
    only: Only | None = None,
    edition: Edition = 5,
) -> Purchase:
    """A purchase from the words of a roster. `purchase_faults` says whether it is legal."""
    overall = cost == OVERALL_COST[edition]
    words = SCOPES | {"all": (KINDS if edition == 5 or overall else PHYSICAL, None)}
    scopes = [words[word.casefold()] for word in covering if word.casefold() in words]
    if not covering and cost >= ALL_COMBAT_COST[edition]:
        scopes = [words["all"]]
    elif not covering and (edition, cost) == (6, 6):
        scopes = [words["mental"]]
    return Purchase(
        name,
        count,
        cost,
        kinds=tuple(kind for kind in KINDS if any(kind in kinds for kinds, _ in scopes)),
        names=tuple(word for word in covering if word.casefold() not in words),
        only="defense" if scopes and all(use for _, use in scopes) else only,
        overall=overall,
        limitation=limitation,
        allow=allow,
    )


def penalty_level_cost(levels: PenaltyLevels, edition: Edition) -> float:
    """The price of one Penalty Skill Level, which follows from how much it covers."""
    group = levels.group or len(levels.names) > 1
    if levels.against == "dcv":
        return 3 if group else 2
    wide = len(levels.names) > 3 and not levels.group
    if not levels.names or wide or any(name.casefold() in KINDS for name in levels.names):
        return 3
    return 2 if group else 1.5 if edition == 5 else 1


def purchase_faults(purchase: Purchase, sheet: HeroSheet) -> list[tuple[str, str]]:
    """Each rule that the purchase breaks, with what would be legal. The one to cite comes first."""
    whose = f"{sheet.name}'s level {purchase.name}"
    rule, fault = (_fifth if sheet.edition == 5 else _sixth)(purchase, sheet)
    found = [(rule, f"{whose}, at {purchase.cost} points, {fault}.")] if fault else []
    least = 5 if sheet.edition == 5 else 3
    if purchase.limitation and purchase.cost < least:
        limited = CSL_LIMITED, f"{whose} has a Limitation, so it must cost {least} points or more."
        found.insert(len(found) if rule in (CSL_MENTAL, CSL_2PT) else 0, limited)
    return found


def _fifth(purchase: Purchase, sheet: HeroSheet) -> tuple[str, str]:
    match purchase.cost:
        case 1 | 2:
            return CSL_2PT, _two_point(purchase)
        case 3:
            return CSL_3PT, _three_point(purchase, sheet)
        case 4:
            return CSL_COST, _four_point(purchase)
        case 5:
            return CSL_5PT, _five_point(purchase, sheet)
        case 6:
            two_kinds = len(purchase.kinds) == 2 and not purchase.names
            return CSL_COST, "" if two_kinds else "covers two of hth, ranged and mental. Name both in `with`"
        case 8 | 10:
            return CSL_OVERALL if purchase.overall else CSL_8PT, _all_combat(purchase)
    return CSL_COST, "has no such price. Use 2, 3, 5 or 8, or 10 for an Overall Level"


def _sixth(purchase: Purchase, sheet: HeroSheet) -> tuple[str, str]:
    cost, kinds = purchase.cost, _kinds_named(purchase, sheet)
    if purchase.only == "defense":
        return CSL_SIXTH, "cannot be for defence only. Raise `dcv` or `dmcv` instead"
    if any(is_several(each) for name in purchase.names for each in maneuvers_named(name, sheet)):
        return CSL_SIXTH, "cannot be for Multiple Attack. Name the attacks that are made with it"
    if "Mental" in kinds and (cost not in (1, 3) or len(kinds) > 1):
        return CSL_MENTAL, "cannot cover a mental power. Buy mental levels apart, at 1, 3 or 6 points"
    match cost:
        case 1 if kinds and kinds != ["Mental"]:
            return CSL_SIXTH, "covers one mental power. Pay 2 for any other attack"
        case 1 | 2:
            return CSL_2PT, _two_point(purchase)
        case 3:
            return CSL_3PT, _three_point(purchase, sheet)
        case 5:
            listed = purchase.names and not purchase.kinds
            return CSL_SIXTH, "" if listed else "covers a large group. List it in `with`, or pay 8"
        case 6:
            mental = purchase.kinds == ("mental",) and not purchase.names
            return CSL_SIXTH, "" if mental else 'covers all mental powers. Give `with = "mental"`'
        case 8:
            one_kind = purchase.kinds in (("hth",), ("ranged",)) and not purchase.names
            return CSL_SIXTH, "" if one_kind else "covers hth or ranged. Give one in `with`, or pay 10"
        case 10 | 12:
            return CSL_OVERALL if purchase.overall else CSL_SIXTH, _all_combat(purchase)
    return CSL_COST, "has no such price. Use 2, 3, 5, 8 or 10, or 12 for an Overall Level"


def _all_combat(purchase: Purchase) -> str:
    return "" if is_all_combat(purchase) else "covers all combat. Leave `with` out, or pay less"


def _four_point(purchase: Purchase) -> str:
    group = purchase.names and not purchase.kinds
    one_use = purchase.only and 1 <= len(purchase.kinds) <= 2 and not purchase.names
    return "" if group or one_use else "covers a wide group, or has `only` one use in up to two kinds of combat"


def unknown_names(purchase: Purchase, sheet: HeroSheet) -> list[str]:
    """What the purchase names that is no attack, tag or maneuver of this character's."""
    return [
        name
        for name in purchase.names
        if name.casefold() not in ALL_STRIKES
        and not maneuvers_named(name, sheet)
        and not any(names_attack(name, attack) for attack in (*sheet.every_attack, *deflections(sheet)))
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
    learnt = (*sheet.martial, *(maneuver.name for maneuver in sheet.maneuvers))
    one_style = set(map(str.casefold, purchase.names)) <= set(map(str.casefold, learnt))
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
    """The kinds of what it lists, leaving out Dodges, and maneuvers that go with any kind."""
    kinds: set[Kind] = set()
    for name in purchase.names:
        kinds |= {attack.kind for attack in sheet.every_attack if names_attack(name, attack)}
        maneuvers = maneuvers_named(name, sheet)
        kinds |= {each.kinds[0] for each in maneuvers if len(each.kinds) == 1 and each.does != "dodge"}
    return [KIND_NAMES[kind] for kind in KINDS if kind in kinds]
