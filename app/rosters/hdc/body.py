"""Characteristics and defences, whether they were bought as such or as powers."""

import re
from collections import Counter
from collections.abc import Iterable

from phasekeeper.domain.hero.model.characteristics import (
    COMBAT_VALUES,
    FIGURED,
    PRIMARY,
    REDUCTIONS,
    complete,
    ego_defense,
)
from phasekeeper.rosters.hdc import modifiers
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.modifiers import told
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item

_ARMOR = ("ARMOR", "FORCEFIELD", "COMBAT_LUCK")
_PARTS = {
    "PDLEVELS": "rpd",
    "EDLEVELS": "red",
    "MDLEVELS": "mental_defense",
    "POWDLEVELS": "power_defense",
    "FDLEVELS": "flash_defense",
}
_SIMPLE = {
    "MENTALDEFENSE": "mental_defense",
    "POWERDEFENSE": "power_defense",
    "FLASHDEFENSE": "flash_defense",
    "KBRESISTANCE": "knockback_resistance",
}
_SIZES = {"DENSITYINCREASE": "Density Increase", "GROWTH": "Growth", "SHRINKING": "Shrinking"}
_TOUGHNESS = ("HARDENED", "IMPENETRABLE")
_PLAYED = (*modifiers.QUIET, *modifiers.END_MODIFIERS, *_TOUGHNESS, "RESISTANT", "NOFIGURED", "SECTIONAL_DEFENSES")
_LOCATIONS = re.compile(r"\b(?:locations?|locs?)\b\W{0,3}((?:[0-9]+|[-–, &]|and)+)", re.IGNORECASE)


def take_characteristics(draft: Draft, own: Iterable[Item], powers: Iterable[Item]) -> list[Item]:
    """Returns the powers that were characteristics."""
    names = (*PRIMARY, *FIGURED, *(COMBAT_VALUES if draft.edition == 6 else ()))
    bought = [item for item in powers if item.tag.lower() in names]
    counted = [item for item in own if item.tag.lower() in names] + [item for item in bought if _counts(draft, item)]
    levels: Counter[str] = Counter()
    figuring = dict.fromkeys(PRIMARY, 10)
    for item in counted:
        levels[name := item.tag.lower()] += item.levels
        if name in figuring and not item.modifier("NOFIGURED"):
            figuring[name] += item.levels
    bases = complete(figuring, draft.edition) | dict.fromkeys(PRIMARY, 10)
    draft.table |= {name: bases[name] + levels[name] for name in names}
    for item in counted:
        if item not in bought:
            _left_to_gm(draft, item, item.tag)
        if item.tag == "STR":
            costs = (told(each) for each in item.modifiers if each.kind in modifiers.END_MODIFIERS)
            draft.note_all("STR costs END as usual, in spite of", costs)
        if (name := item.tag.lower()) in ("pd", "ed"):
            _toughen(draft, item, item.tag)
            if item.modifier("RESISTANT"):
                _make_resistant(
                    draft, name, draft.table[name] if item.says("ADD_MODIFIERS_TO_BASE", "yes") else item.levels
                )
    return bought


def take_defense(draft: Draft, item: Item) -> bool:
    if item.tag not in ("POWER", "TALENT"):
        return False
    if item.kind == "AUTOMATON":
        return _automaton(draft, item)
    if item.kind in _SIZES:
        draft.note(f"{item.label} ({_SIZES[item.kind]} ×{item.levels}) is not applied to STR, defences or DCV.")
        return True
    if item.kind == "DAMAGERESISTANCE":
        if why_not := _why_not(item):
            draft.note(f"{item.label} is not counted: {why_not}. Set `rpd` and `red` while it applies.")
            return True
        for name in ("pd", "ed"):
            _make_resistant(draft, name, int(item.number(f"{name.upper()}LEVELS")))
        _toughen(draft, item, item.label)
        _left_to_gm(draft, item, item.label)
        return True
    if not (values := {key: value for key, value in _protection(draft, item).items() if value > 0}):
        return False
    apart = _why_not(item) or _locations(item) or item.modifier(*modifiers.ROLLS, "COSTSEND", *_TOUGHNESS)
    if item.kind in _ARMOR or apart:
        _add_defense(draft, item, values)
        return True
    for key, value in values.items():
        draft.increase(key, max(0, value - draft.table.get(key, 0)) if key in REDUCTIONS else value)
    _left_to_gm(draft, item, item.label)
    return True


def _counts(draft: Draft, item: Item) -> bool:
    """Whether a characteristic that was bought as a power goes into the sheet's own value."""
    name, why_not = item.tag.lower(), _why_not(item)
    chancy = item.modifier(*modifiers.ROLLS)
    what = f"{item.levels:+} {item.tag}" + (f" from {item.label}" if item.label != item["ALIAS"] else "")
    if name in ("pd", "ed", "dcv") and (why_not or chancy or item.modifier("COSTSEND") or _locations(item)):
        resistant = {f"r{name}": item.levels} if item.modifier("RESISTANT") else {}
        _add_defense(draft, item, {name: item.levels} | resistant)
        return False
    if why_not or chancy:
        draft.note(f"{what} is not counted: {why_not or 'it needs a roll'}. Use `adjust` while it applies.")
        return False
    if item.says("AFFECTS_PRIMARY", "no"):
        draft.note(f"{what} is counted, although Hero Designer shows it as a second total.")
    _left_to_gm(draft, item, what)
    return True


def _why_not(item: Item) -> str:
    """Why it is not on all the time, if it is not."""
    if not item.carried:
        return "it is not carried"
    if slot := next((owner for owner in item.owners if owner.tag in FRAMEWORKS), None):
        return f"it is a slot of {slot.label}"
    if limits := modifiers.conditions(item):
        return "it has " + " and ".join(map(told, limits))
    return "it is left out of the sheet's totals" if item.says("AFFECTS_TOTAL", "no") else ""


def _protection(draft: Draft, item: Item) -> dict[str, int]:
    match item.kind:
        case "ARMOR" | "FORCEFIELD":
            return {key: int(item.number(attribute)) for attribute, key in _PARTS.items()}
        case "COMBAT_LUCK":
            return {"rpd": 3 * item.levels, "red": 3 * item.levels, "hardened": 1}
        case "MENTALDEFENSE" if draft.edition == 5 and not _has_mental_defense(draft):
            return {"mental_defense": item.levels + ego_defense(draft.table["ego"])}
        case "DAMAGENEGATION":
            kinds = ("PHYSICAL", "ENERGY", "MENTAL")
            return {f"{kind.lower()}_negation": adder.levels for kind in kinds if (adder := item.adder(kind))}
        case "DAMAGEREDUCTION":
            words = f"{item['INPUT']} {item.option}".lower()
            against = next((word for word in ("mental", "energy", "physical") if word in words), None)
            key = f"{'resistant_' if 'RESISTANT' in item.option and against != 'mental' else ''}{against}_reduction"
            share = modifiers.first_number(item.option)
            return {key: share} if against and share in (25, 50, 75) else {}
    if item.kind == "FLASHDEFENSE" and item.option not in ("", "SIGHTGROUP"):
        draft.note(f"{item.label} guards the {item['OPTION_ALIAS'] or item.option}, but counts against every Flash.")
    return {_SIMPLE[item.kind]: item.levels} if item.kind in _SIMPLE else {}


def _has_mental_defense(draft: Draft) -> bool:
    """EGO adds to it only once."""
    return any("mental_defense" in table for table in (draft.table, *draft.table.get("defenses", ())))


def _add_defense(draft: Draft, item: Item, values: dict[str, int]) -> None:
    locations, why_not = _locations(item), _why_not(item)
    # Sectional armour is often written down both ways: as its locations, and as the roll that they come to.
    activation = None if locations else modifiers.activation(item)
    field = (item.kind, draft.edition) == ("FORCEFIELD", 5)
    price = 1.5 if item.kind in _ARMOR and not field else 5 if "dcv" in values else 1
    points = modifiers.active_points(item, int(price * (item.levels or sum(values.values()))), draft.edition)
    end = modifiers.end_cost(item, points, draft.points_an_end, costs_end=field)
    once = end if (costs := item.modifier("COSTSEND")) and costs.option == "ACTIVATE" else 0
    slot = next((owner.label for owner in item.owners if owner.tag in FRAMEWORKS), None)
    label = slot if slot and item.label == item["ALIAS"] else item.label
    others = {"locations": locations, "activation": activation, "end": end - once}
    table = draft.add("defenses", label, values | _toughness(item) | others)
    name = table["name"]
    if why_not:
        table["on"] = False
        draft.note(f"{name} starts off, as {why_not}. Use `switch` to turn it on.")
    elif end and not once:
        draft.note(f"{name} starts on, and costs {end} END a Phase. Use `switch` to turn it off.")
    if once:
        draft.note(f"{name} costs {once} END only as it is turned on, which is left to the GM.")
    if locations:
        draft.note(f"{name} covers only Hit Locations {locations}, going by its text.")
    elif activation:
        draft.note(f"{name} works on a roll of {activation} or less.")
    elif item.modifier("SECTIONAL_DEFENSES") or _LOCATIONS.search(_remarks(item)):
        draft.note(f"{name} is sectional, but its locations could not be read, so it counts everywhere.")
    rolls = modifiers.ROLLS if modifiers.activation(item) else ()
    _left_to_gm(draft, item, name, *rolls, *(each.kind for each in modifiers.conditions(item)))


def _toughness(item: Item) -> dict[str, int]:
    return {kind.lower(): max(each.levels, 1) for kind in _TOUGHNESS if (each := item.modifier(kind))}


def _toughen(draft: Draft, item: Item, name: str) -> None:
    if toughness := _toughness(item):
        draft.table |= toughness
        draft.note(f"{' and '.join(toughness).title()} on {name} counts for the sheet's own PD and ED.")


def _remarks(item: Item) -> str:
    texts = [text for each in item.modifiers for text in (each["COMMENTS"], each["OPTION_ALIAS"], each["ALIAS"])]
    return " | ".join((*texts, item["COMMENTS"], item.notes, item["NAME"], *(each.notes for each in item.owners[:1])))


def _locations(item: Item) -> str:
    found = _LOCATIONS.search(_remarks(item))
    spans = re.findall(r"([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?", found[1] if found else "")
    ends = [sorted((int(first), int(last or first))) for first, last in spans]
    if not all(low >= 3 and high <= 18 for low, high in ends):
        return ""
    return ", ".join(f"{low}-{high}" if low < high else str(low) for low, high in sorted(ends))


def _make_resistant(draft: Draft, name: str, amount: int) -> None:
    draft.increase(f"r{name}", max(0, min(amount, draft.table[name] - draft.table.get(f"r{name}", 0))))


def _automaton(draft: Draft, item: Item) -> bool:
    if item.option.startswith("NOSTUN"):
        draft.table["automaton"] = "takes no stun"
        draft.note("Takes No STUN: PD and ED are read as for anyone else. Compare them with the printed sheet.")
    elif item.option == "CANNOTBESTUNNED":
        draft.table.setdefault("automaton", "cannot be stunned")
    else:
        return False
    return True


def _left_to_gm(draft: Draft, item: Item, name: str, *played: str) -> None:
    left = (told(each) for each in item.modifiers if each.kind not in (*_PLAYED, *played))
    draft.note_all(f"{name}, left to the GM", left)
