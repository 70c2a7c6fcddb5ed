"""What any attack, defence, power or movement may have: a price in END or Charges, a slot, a roll, a time, a link."""

import re
from collections.abc import Sequence
from fractions import Fraction

from phasekeeper.domain.hero.model.characteristics import PRIMARY
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.games import keys_of
from phasekeeper.rosters.hdc import prices
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item
from phasekeeper.rosters.hdc.wording import as_name, clipped, first_number, time_of, told, typed

ROLLS = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")
PROSE = ("LIMITEDPOWER", "CONDITIONALPOWER", "MODIFIER", "GENERIC_OBJECT")

_KINDS = {"MULTIPOWER": "multipower", "VPP": "pool", "ELEMENTAL_CONTROL": "unified"}
_QUICKER = {"COSMIC": "zero", "ZEROPHASE": "zero", "HALFPHASE": "half"}
_UNROLLED = ("COSMIC", "NOSKILLROLL")
_RECOVERIES = {"RECOVERABLE": "short rest", "NEVERRECOVER": "never"}
_PENALTIES = {"NOAPPENALTY": 0, "MINUS1PER5": 5, "MINUS1PER20": 20}
_CONDITION_WORDS = re.compile(r"\b(only|not|vs|versus|against|when|while|if|unless)\b", re.IGNORECASE)
_ROLL_WORDS = {"requires", "required", "a", "an", "skill", "roll", "rsr", "basic", "characteristic", "power"}
_MILD = Fraction(-1, 4)


def enter(draft: Draft, build: Build, key: str, label: str, values: Values) -> Values:
    """Put it in one of the sheet's lists of abilities, with all that limits its use."""
    usage = _slot(draft, build) | _roll(draft, build) | _reserve(draft, build)
    usage |= _charges(build, key) | _restraint(build, key)
    tabled = build.tabled(keys_of(f"hero{draft.edition}")[key].keys)
    lists = {name: [*values.get(name, ()), *more] for name, more in tabled.items() if isinstance(more, list)}
    tags = [*values.get("tags", ()), *special_effects(build.item)]
    points = {"active_points": build.active_points, "tags": [*dict.fromkeys(tags)]}
    table = draft.add(key, label, values | tabled | lists | points | usage)
    table |= {name: 0 for name in ("skill_per", "slot_points") if usage.get(name) == 0}
    if table.keys() & {"framework", "skill"}:
        table.setdefault("active_points", 0)
    build.entry, build.played = table, True
    return table


def special_effects(item: Item) -> list[str]:
    return [as_name(each["SFX"]) for each in (item, *item.owners) if each["SFX"] not in ("", "Default")][:1]


def sort_tags(draft: Draft) -> None:
    """A list may be called after its special effect, which is then no mere group."""
    effects = {name for build in draft.builds for name in special_effects(build.item)}
    draft.extend("groups", [name for name in draft.table.pop("groups", ()) if name not in effects])


def end_cost(draft: Draft, build: Build, base: Fraction | None = None) -> int:
    costs_end = build.row.end or build.item.says("END", "yes")
    if not (increased := build.has("INCREASEDEND")) or not increased.adder("CIRCUMSTANCE"):
        build.play(increased)
    build.take("COSTSEND")
    base = build.base_points if base is None else base
    points = prices.active_points(base, prices.paid_in_end(build.modifiers), draft.edition)
    return prices.end_cost(points, build.modifiers, draft.points_an_end, costs_end=costs_end)


def upkeep(draft: Draft, build: Build, base: Fraction | None = None) -> Values:
    """The END of what is switched on."""
    costs, end = build.has("COSTSEND"), end_cost(draft, build, base)
    build.take("REDUCEDEND")
    once = build.take("COSTSENDONLYTOACTIVATE") or (costs and costs.option == "ACTIVATE")
    return {"end": end, "end_to_start": bool(end and once)}


def conditions(build: Build) -> list[Item]:
    """The modifiers that keep it from working all the time."""
    return [
        each
        for each in build.modifiers
        if build.row_of(each).sometimes
        or (each.kind in PROSE and each.number("BASECOST") < 0 and _CONDITION_WORDS.search(told(each)))
    ]


def why_off(build: Build, but: Sequence[Item] = ()) -> str:
    """Why it is off as a fight begins, if it is. What is limited in words and by only -¼ works most of the time."""
    if slot := build.item.framework:
        return f"it is a slot of {slot.label}"
    limits = [each for each in conditions(build) if each not in but]
    if limits := [each for each in limits if each.kind not in PROSE or each.number("BASECOST") < _MILD]:
        return "it has " + " and ".join(map(told, limits))
    return "it is left out of the sheet's totals" if build.item.says("AFFECTS_TOTAL", "no") else ""


def is_steady(build: Build) -> bool:
    """Whether it always works, and for nothing, so that it can be part of the sheet's own figures."""
    return not (why_off(build) or conditions(build) or build.has(*ROLLS, "COSTSEND"))


def link(draft: Draft) -> None:
    """Once everything has its name on the sheet."""
    entered = [each for each in draft.builds if each.entry and each.key != "reserves"]
    for build in entered:
        if (linked := build.has("LINKED")) and linked["LINKED_ID"]:
            others = (each for each in entered if each.entry is not build.entry)
            other = next((each for each in others if linked["LINKED_ID"] in _ids(each.item)), None)
            if other and other.entry and build.entry:
                shields = (each for each in draft.table.get("powers", ()) if each.get("attack") == build.entry["name"])
                next(shields, build.entry)["linked"] = other.entry["name"]
                build.play(linked)


def _ids(item: Item) -> list[str]:
    return [each["ID"] for each in (item, item.compound) if each]


def _slot(draft: Draft, build: Build) -> Values:
    item = build.item
    owner = next((each for each in item.owners if each.tag in _KINDS), None)
    if not owner and not build.take("UNIFIEDPOWER"):
        return {}
    if owner not in draft.frameworks:
        draft.frameworks[owner] = add_framework(draft, owner)["name"]
    values: Values = {"framework": draft.frameworks[owner]}
    if owner and owner.tag in FRAMEWORKS:
        # The Advantages of a reserve are paid for there, and take none of it.
        own = [each for each in build.modifiers if owner.tag == "VPP" or each not in owner.children]
        points = prices.active_points(build.base_points, own, draft.edition)
        if owner.tag == "VPP":
            points = round_down_half(points / (1 + prices.limitations(own, draft.edition)))
        if points != build.active_points:
            values["slot_points"] = points
        values["variable"] = owner.tag == "VPP" or (item.compound or item).says("ULTRA_SLOT", "no")
    return values


def add_framework(draft: Draft, owner: Item | None) -> Values:
    if not owner:
        return draft.add("frameworks", "Unified Power", {"kind": "unified"})
    private = [each for each in owner.tagged("MODIFIER") if not owner.hands_down(each)]
    own = [told(each) for each in private if each.kind not in (*_QUICKER, *_UNROLLED)]
    changing = _changing(draft, owner, own) if owner.tag == "VPP" else {}
    if control := owner.adder("CONTROLCOST"):
        own.append(f"no power of more than {control.levels} Active Points")
    table = draft.add(
        "frameworks", owner.label, {"kind": _KINDS[owner.tag], "note": clipped("; ".join(own))} | changing
    )
    if owner.tag in FRAMEWORKS:
        table["points"] = max(owner.levels if owner.tag == "VPP" else int(owner.number("BASECOST")), 0)
    return table


def _changing(draft: Draft, pool: Item, remarks: list[str]) -> Values:
    """The time and the roll for a change to a pool. The file does not name the skill."""
    kinds = {each.kind for each in pool.tagged("MODIFIER")}
    values: Values = {"takes": next((_QUICKER[kind] for kind in _QUICKER if kind in kinds), "")}
    if kinds.isdisjoint(_UNROLLED):
        if len(skills := _power_skills(draft)) == 1:
            draft.note(f"A change to {pool.label} requires a roll that the file does not name. Guessed: {skills[0]}.")
            return values | {"skill": skills[0]}
        remarks.append("a change requires a skill roll")
    return values


def _power_skills(draft: Draft) -> list[str]:
    return [name for item, name in draft.skills if item.kind == "POWERSKILL"]


def _reserve(draft: Draft, build: Build) -> Values:
    if not any(each.says("USE_END_RESERVE", "yes") for each in (build.item, *build.item.owners)):
        return {}
    reserves = [each for each in draft.builds if each.key == "reserves" and each.entry]
    beside = [each for each in reserves if each.item.owner and each.item.owner in build.item.owners]
    if not (entry := next((each.entry for each in beside or reserves), None)):
        build.show("its END comes from a reserve that is not in the file")
        return {}
    if not beside and reserves[1:]:
        draft.note(f"The file does not say which END Reserve {build.item.label} uses. Guessed: {entry['name']}.")
    return {"reserve": entry["name"]}


def _charges(build: Build, key: str) -> Values:
    charges = build.has("CHARGES")
    if not charges or not (number := first_number(charges["OPTION_ALIAS"])):
        return {}
    build.play(charges)
    pool = next((as_name(owner.label) for owner in build.item.owners if charges in owner.children), "")
    recovery = build.take_adder(*_RECOVERIES, of=charges)
    values = {"charges": number, "pool": pool, "recovers": recovery and _RECOVERIES[recovery.kind]}
    return values | ({} if key == "attacks" else continuing(build))


def _restraint(build: Build, key: str) -> Values:
    """Gestures are still shown, as they can also be seen or spoilt. So is what a hold does to a power that is on."""
    limit = build.has("RESTRAINABLE")
    if limit and limit.adder("NOTVSGRABORENTANGLE"):
        limit = None
    build.play(limit if key in ("attacks", "movement") else None)
    return {"restrainable": bool(limit or build.has("GESTURES"))}


def continuing_adder(build: Build) -> Item | None:
    return charges.adder("CONTINUING") if (charges := build.has("CHARGES")) else None


def continuing(build: Build) -> Values:
    adder = continuing_adder(build)
    if adder and (time := "extra phase" if "PHASE" in adder.option else time_of(adder)):
        build.play(adder)
        return {"continuing": time}
    return {}


def _roll(draft: Draft, build: Build) -> Values:
    if not (roll := build.has(*ROLLS)):
        return {}
    if roll.option.isdecimal() and 3 <= int(roll.option[:3]) <= 18:
        build.play(roll)
        return {"activation": int(roll.option)} | _every_phase(build, roll)
    if "LUCK" in roll.option or roll.option.startswith("ATTACK") or not (skill := _skill(draft, build, roll)):
        return {}
    build.play(roll)
    if roll["ROLLALIAS2"]:
        build.show(f"also requires a {roll['ROLLALIAS2']} roll")
    penalty, stated = build.take_adder(*_PENALTIES, of=roll), re.search("1PER(5|20)$", roll.option)
    per = _PENALTIES[penalty.kind] if penalty else int(stated[1]) if stated else None
    return {"skill": skill} | _every_phase(build, roll) | ({} if per is None else {"skill_per": per})


def _every_phase(build: Build, roll: Item) -> Values:
    at_each_hit = build.key == "defenses" and roll.option.isdecimal()
    return {"every_phase": True} if build.take_adder("EVERYPHASE", of=roll) and not at_each_hit else {}


def _skill(draft: Draft, build: Build, roll: Item) -> str | None:
    """The skill or characteristic that a required roll names, in whichever of its texts the player chose."""
    if roll.option.startswith("PER") or roll["TYPE"] == "3":
        return "PER"
    rolled = {name: _words(f"{name} {item['NAME']} {item['ALIAS']}") for item, name in draft.skills}
    rolled |= {each.upper(): {each} for each in (*PRIMARY, "per")}
    texts = (roll["ROLLALIAS"], roll["COMMENTS"], typed(roll["OPTION_ALIAS"]).partition(", -1")[0], roll["ALIAS"])
    named = [words for text in texts for part in text.split(" or ") if (words := _words(part))]
    for words in named:
        if fitting := [name for name, own in rolled.items() if words <= own]:
            return min(fitting, key=len)
    powers = _power_skills(draft)
    if len(powers) == 1 and "power" in (text.casefold() for text in texts[:2]):
        return powers[0]
    if len(powers) == 1 and not named and not roll.option.startswith("CHAR") and roll["TYPE"] != "2":
        draft.note(f"{build.item.label} requires a roll that the file does not name. Guessed: {powers[0]}.")
        return powers[0]
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold())) - _ROLL_WORDS
