"""Defences, and the weaknesses that undo them."""

import re

from phasekeeper.domain.hero.model.characteristics import REDUCTIONS, ego_defense
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc import usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.purchase_table import PROTECTIONS
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import bare, first_number, listed_in, sense_group, time_of, typed

_WORN = ("ARMOR", "FORCEFIELD", "COMBAT_LUCK")  # which are always listed by name
_KEYS = dict(zip(PROTECTIONS, ("rpd", "red", "mental_defense", "power_defense", "flash_defense"), strict=True))
_TOUGHNESS = ("hardened", "impenetrable")
_FOR_SOME_BLOWS = ("STUNONLY", "BODYONLY", "LIMITEDCOVERAGE", "NONPERSISTENT", "RESTRAINABLE")
_ADDING = (*_KEYS.values(), "pd", "ed", "dcv", "knockback_resistance", "active_points", "slot_points")
LOCATIONS = re.compile(r"\b(?:locations?|locs?)\b\W{0,3}((?:[0-9]+|[-–, &]|and)+)", re.IGNORECASE)
_AGAINST = re.compile(r"\b(only|not|no effect)\b(?: \w+){0,2}? (?:against|versus|vs\.?) ([^()]+)", re.IGNORECASE)
_MULTIPLIED = {"STUN": "stun", "BODY": "body", "EFFECT": "effect"}


def read(draft: Draft, build: Build) -> None:
    item = build.item
    if item.kind == "DAMAGERESISTANCE":
        _damage_resistance(draft, build)
    elif not (values := {key: value for key, value in _protection(draft, build).items() if value > 0}):
        build.bears = item.kind == "DAMAGEREDUCTION"
    elif item.kind in (*_WORN, "FLASHDEFENSE") or is_partial(build) or not usage.is_steady(build) or _is_special(build):
        add(draft, build, values)
    else:
        for key, value in values.items():
            draft.increase(key, max(0, value - draft.table.get(key, 0)) if key in REDUCTIONS else value)
        build.take("INHERENT", "PERSISTENT")
        build.take("ALWAYSON")
        build.played = True


def add(draft: Draft, build: Build, values: Values, why_off: str = "") -> None:
    """As a defence with a name, which can be switched off."""
    item, locations = build.item, _locations(build)
    limits, settled = _limits(build)
    if locations and (roll := build.has(*usage.ROLLS)) and roll.option.isdecimal():
        # Sectional armour is often written down both ways: as its locations, and as the roll that they come to.
        build.modifiers.remove(roll)
    if item.kind == "FLASHDEFENSE":
        limits["only"] = [_guarded(build, item)]
    flash = build.take_adder("FLASHDEFENSE")
    slot = item.framework
    label = slot.label if slot and item.label == item["ALIAS"] else item.label
    others = {"locations": locations, "conscious": item.kind == "COMBAT_LUCK"} | limits | usage.upkeep(draft, build)
    persistent, always = build.take("INHERENT", "PERSISTENT"), build.take("ALWAYSON")
    constant = build.take("NONPERSISTENT") or (item.kind == "FORCEFIELD" and draft.edition == 5)
    others["constant"] = bool(constant and not (persistent or always or others["end"]))
    table = usage.enter(draft, build, "defenses", label, values | others)
    if why_off := usage.why_off(build, but=settled) or why_off:
        table["on"] = False
    if flash and flash.levels > 0:
        linked = {"flash_defense": flash.levels, "only": [_guarded(build, flash)]}
        draft.add("defenses", f"{table['name']} (Flash)", linked).update({"on": False} if why_off else {})
    if _join(draft, build, table):
        return
    tell_start(draft, table, why_off)
    if locations:
        draft.note(f"{table['name']} covers only Hit Locations {locations}, going by its text.")
    elif build.has("SECTIONAL_DEFENSES") or LOCATIONS.search(_texts(build)):
        build.show("sectional, but its locations could not be read, so it counts everywhere")
    build.take("SECTIONAL_DEFENSES")


def tell_start(draft: Draft, table: Values, why_off: str) -> None:
    if why_off:
        draft.note(f"{table['name']} starts off, as {why_off}. Use `switch` to turn it on.")
    elif table.get("end") and not table.get("end_to_start"):
        draft.note(f"{table['name']} starts on, and costs {table['end']} END a Phase. Use `switch` to turn it off.")


def is_partial(build: Build) -> bool:
    """Whether it covers only some of him, or wears away."""
    return bool(_locations(build) or build.has("ABLATIVE"))


def toughen(draft: Draft, build: Build) -> None:
    """The sheet has one Hardened for its own PD and ED."""
    if toughness := build.tabled(_TOUGHNESS):
        draft.table |= toughness
        words = " and ".join(toughness).title()
        draft.note(f"{words} on {build.item.label} counts for all of the sheet's own PD and ED.")


def make_resistant(draft: Draft, name: str, amount: int) -> None:
    draft.increase(f"r{name}", max(0, min(amount, draft.table[name] - draft.table.get(f"r{name}", 0))))


def read_automaton(draft: Draft, build: Build) -> None:
    option = build.item.option
    if option.startswith("NOSTUN"):
        draft.table["automaton"] = "takes no stun"
    elif option == "CANNOTBESTUNNED":
        draft.table.setdefault("automaton", "cannot be stunned")
    if option == "NOSTUN1":
        build.show("it loses an ability each time that it takes BODY")
    build.played = option in ("NOSTUN1", "NOSTUN2", "CANNOTBESTUNNED")


def read_lack_of_weakness(draft: Draft, build: Build) -> None:
    """The sheet has one figure, for normal and resistant defences alike."""
    kinds = {each.item["INPUT"].casefold()[:4] for each in draft.builds if each.key == build.key}
    if build.item["INPUT"].casefold()[:4] in ("", "norm", "resi") and not usage.why_off(build):
        before = draft.table.get(build.key)
        draft.table[build.key], build.played = min(max(build.item.levels, before or 0), 99), True
        if not ("" in kinds or {"norm", "resi"} <= kinds) or before not in (None, build.item.levels):
            build.show(f"-{build.item.levels} is for {build.item['INPUT']} only")


def read_vulnerability(draft: Draft, build: Build) -> None:
    multiplier, cause = build.take("MULTIPLIER"), bare(build.item["INPUT"] or build.item["NAME"])
    option = multiplier.option if multiplier else "HALFSTUN"
    on = next((on for word, on in _MULTIPLIED.items() if option.endswith(word)), None)
    if on and cause:
        tags = [each for each in listed_in(cause) if each != cause]
        draft.add(build.key, cause, {"times": "2" if option.startswith("TWICE") else "1.5", "on": on, "tags": tags})
        build.played = True


def read_susceptibility(draft: Draft, build: Build) -> None:
    item = build.item
    if not (cause := item["INPUT"] or item["NAME"]):
        return
    dice, often = build.take_adder("DICE"), build.take_adder("DAMAGE")
    every = often and (often.option.lower() if often.option in ("INSTANT", "PHASE") else time_of(often))
    count = (dice and first_number(dice.option)) or 1
    draft.add(build.key, bare(cause), {"damage": f"{count}d6", "every": every})
    build.played = True


def _protection(draft: Draft, build: Build) -> dict[str, int]:
    item = build.item
    match item.kind:
        case "ARMOR" | "FORCEFIELD":
            return {key: int(item.number(attribute)) for attribute, key in _KEYS.items()}
        case "COMBAT_LUCK":
            return {"rpd": 3 * item.levels, "red": 3 * item.levels, "hardened": 1, "impenetrable": draft.edition - 5}
        case "MENTALDEFENSE" if draft.edition == 5 and build is _first_mental_defense(draft):
            return {"mental_defense": item.levels + ego_defense(draft.table["ego"])}
        case "DAMAGENEGATION":
            adders = filter(None, map(build.take_adder, ("PHYSICAL", "ENERGY", "MENTAL")))
            return {f"{adder.kind.lower()}_negation": adder.levels for adder in adders}
        case "DAMAGEREDUCTION":
            words = f"{item['INPUT']} {item.option}".lower()
            against = next((word for word in ("mental", "energy", "physical") if word in words), None)
            key = f"{'resistant_' if 'RESISTANT' in item.option and against != 'mental' else ''}{against}_reduction"
            share = first_number(item.option)
            return {key: share} if against and share in (25, 50, 75) else {}
    return {str(build.value): item.levels}


def _first_mental_defense(draft: Draft) -> Build:
    """EGO adds to only one, and that should be one which always works."""
    bought = (each for each in draft.builds if each.item.kind == "MENTALDEFENSE")
    return max(bought, key=usage.is_steady)


def _damage_resistance(draft: Draft, build: Build) -> None:
    """It changes defences that he has already, so it cannot be one apart."""
    if usage.why_off(build):
        build.show("not counted, so `edit` his rpd and red while it applies")
        return
    for name in ("pd", "ed"):
        make_resistant(draft, name, int(build.item.number(f"{name.upper()}LEVELS")))
    toughen(draft, build)
    build.played = True


def _is_special(build: Build) -> bool:
    """Whether it needs a name, to be Hardened by itself or to remind the GM as a blow meets it."""
    return bool(build.has(*map(str.upper, _TOUGHNESS), *_FOR_SOME_BLOWS))


def _guarded(build: Build, defense: Item) -> str:
    if not (group := sense_group(defense.option or "SIGHTGROUP")):
        build.show(f"guards only {defense['OPTION_ALIAS'] or defense.option}")
    return group or "sight"


def _limits(build: Build) -> tuple[Values, list[Item]]:
    """The special effects that it is, or is not, limited to, and the modifiers that say so."""
    limits: Values = {}
    settled = []
    for modifier in usage.conditions(build):
        texts = [modifier["COMMENTS"], typed(modifier["OPTION_ALIAS"]), modifier["INPUT"]]
        if modifier.kind == "ONLYAGAINSTLIMITEDTYPE":
            texts = [f"only against {text}" for text in texts if text and not re.search(r"(?i)\b(attack|type)\b", text)]
        elif modifier.kind in usage.PROSE:
            texts.append(modifier["ALIAS"])
        found = next(filter(None, map(_AGAINST.search, texts)), None)
        # More than a few words describe a circumstance, which no attack's tag will match.
        if found and (names := listed_in(found[2])) and all(len(each.split()) <= 2 for each in names):
            key = "only" if found[1].casefold() == "only" else "except"
            limits[key] = [*limits.get(key, ()), *names]
            settled.append(modifier)
            build.play(modifier)
    return limits, settled


def _join(draft: Draft, build: Build, table: Values) -> bool:
    """The parts of a compound power that are switched alike are one defence, with one END cost."""

    def manner(other: Values) -> Values:
        return {key: value for key, value in other.items() if key not in (*_ADDING, "name", "end")}

    earlier = [each for each in draft.siblings(build) if each.entry in draft.table["defenses"][:-1]]
    alike = [each for each in earlier if each.entry and manner(each.entry) == manner(table)]
    if not alike or not (first := alike[0].entry) or bool(first.get("end")) != bool(table.get("end")):
        return False
    for part in (first, table):
        part |= {name: part[f"r{name}"] for name in ("pd", "ed") if f"r{name}" in part and name not in part}
    first |= {key: first.get(key, 0) + table[key] for key in _ADDING if key in table}
    if "end" in first:
        first["end"] = usage.end_cost(draft, build, sum((each.base_points for each in alike), build.base_points))
    draft.table["defenses"].remove(table)
    build.entry = first
    return True


def _texts(build: Build) -> str:
    item = build.item
    texts = [text for each in build.modifiers for text in (each["COMMENTS"], each["OPTION_ALIAS"], each["ALIAS"])]
    return " | ".join((*texts, item["COMMENTS"], item.notes, item["NAME"], *(each.notes for each in item.owners[:1])))


def _locations(build: Build) -> str:
    found = LOCATIONS.search(_texts(build))
    spans = re.findall(r"([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?", found[1] if found else "")
    ends = [sorted((int(first), int(last or first))) for first, last in spans]
    if not all(low >= 3 and high <= 18 for low, high in ends):
        return ""
    return ", ".join(f"{low}-{high}" if low < high else str(low) for low, high in sorted(ends))
