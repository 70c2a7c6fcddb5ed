"""What an attack does when it hits: its dice, and what they are dice of."""

import re
from collections import Counter

from phasekeeper.domain.hero import advantages
from phasekeeper.domain.hero.model.characteristics import characteristics_of
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.powers.succor import PERSISTENT
from phasekeeper.domain.hero.powers.wall import ONE_WAY
from phasekeeper.rosters.fields import Values, as_key
from phasekeeper.rosters.hdc.adder_table import BREATHING, DISEASE, POISON
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import as_name, listed_in, sense_group, told, typed

_MODES = ("running", "swimming", "leaping", "flight", "gliding", "teleportation", "swinging", "tunneling")
_SPELT_OUT = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "presence": "pre",
    "comeliness": "com",
    "speed": "spd",
    "recovery": "rec",
    "endurance": "end",
    "physical_defense": "pd",
    "energy_defense": "ed",
}
_MAINTAINED = {"drain": "suppress", "aid": "succor", "succor": "succor"}
_FROM_TO = re.compile(r"-+>| to | into ", re.IGNORECASE)
_WALLS = {
    "PDLEVELS": "pd",
    "EDLEVELS": "ed",
    "MDLEVELS": "mental_defense",
    "POWDLEVELS": "power_defense",
    "BODYLEVELS": "body",
}
_TRANSPARENT_TO = {"PD": "pd", "ED": "ed", "MD": "mental_defense", "POWD": "power_defense", "FLASHD": "flash_defense"}
# The defence of an NND or an AVAD, by the words that players use for it.
_DEFENSES = {
    r"power def": "power_defense",
    r"flash def": "flash_defense",
    r"mental def": "mental_defense",
    r"\b(r|resistant )ed\b|resistant energy": "red",
    r"\b(r|resistant )pd\b|resistant physical": "rpd",
    r"^ed$": "ed",
    r"^pd$": "pd",
}
_IMMUNITIES = {
    "breath": BREATHING,
    "poison|venom|toxin": POISON,
    "disease": DISEASE,
    r"\bcold": "Intense Cold",
    r"\bheat": "Intense Heat",
    "radiation": "High Radiation",
    "vacuum": "Vacuum",
    "high pressure": "High Pressure",
}


def effect(draft: Draft, build: Build, power: str) -> Values:
    item = build.item
    if item.kind == "NEGATIVECOMBATSKILLLEVELS":
        return {"negative": max(item.levels, 1), "lowers": "ocv" if "OCV" in item["INPUT"].upper() else "dcv"}
    if power in _MAINTAINED and build.take("COSTSENDTOMAINTAIN"):
        power = _MAINTAINED[power]
    match power:
        case "damage":
            values = _damage(draft, build)
        case "telekinesis":
            values = {"str": max(item.levels, 1)}
        case "wall":
            values = _wall(build)
        case "change environment":
            values = _environment(build)
        case "darkness":
            values = {"affects": senses(build), "area_size": max(item.levels, 1)}
        case "flash":
            values = {"affects": senses(build), "damage": spelt(dice(build))}
        case "entangle":
            values = _entangle(build)
        case "transform":
            values = {"affects": as_name(item["INPUT"]), "damage": spelt(dice(build))}
        case "drain" | "aid" | "heal" | "suppress" | "succor" | "transfer" | "dispel":
            values = _adjustment(draft, build, power)
        case "other":
            build.show(f"its effect: {told(item)}")
            values = {"damage": item.kind == "MINDSCAN" and spelt(dice(build))}
        case _:
            values = _mental(build)
    return {"power": "" if power == "damage" else power} | values


def dice(build: Build, more: int = 0) -> Damage:
    half, plus, minus = (bool(build.take_adder(kind)) for kind in ("PLUSONEHALFDIE", "PLUSONEPIP", "MINUSONEPIP"))
    return Damage(max(build.item.levels, 0) + minus + more, half, plus - minus, build.item.kind in ("HKA", "RKA"))


def senses(build: Build) -> str:
    """The sense groups of a Flash, a Darkness or an Invisibility."""
    item = build.item
    adders = [each for each in item.tagged("ADDER") if sense_group(each.kind) and build.play(each)]
    if not (own := sense_group(item.option or "SIGHTGROUP")):
        own = next((each for each in ("hearing", "smell", "touch") if each.upper() in item.option), "sight")
        build.show(f"only against {item['OPTION_ALIAS'] or item.option}")
    return ", ".join(dict.fromkeys((own, *filter(None, (sense_group(each.kind) for each in adders)))))


def traits(draft: Draft, text: str) -> list[str]:
    """Characteristics by their keys. Anything else is taken for the name of a power."""
    known = (*characteristics_of(draft.edition), *_MODES)
    names = [re.sub(r"(?i)^\W*(to |from )?|\W*$", "", each) for each in listed_in(text)]
    keys = {name: _SPELT_OUT.get(as_key(name), as_key(name)) for name in names if name}
    return [key if key in known else name[:1].upper() + name[1:] for name, key in keys.items()]


def most(build: Build, usual: int) -> int:
    """The ceiling of what an Aid, a Transfer or an Absorption gives, where it has been raised."""
    if adder := build.take_adder("INCREASEDMAX"):
        return usual + adder.levels
    doubled = build.take("INCREASEDMAX")
    return usual << min(max(doubled.levels, 1), 6) if doubled else 0


def highest(damage: Damage) -> int:
    return 6 * damage.dice + 3 * damage.half + damage.pips


def other_defense(draft: Draft, build: Build) -> Values:
    if not (modifier := build.take("NND", "AVLD", "AVAD")):
        return {}
    words = modifier["INPUT"] or modifier["COMMENTS"]
    if modifier.kind != "AVAD":  # whose option says only how common the defences are
        words = words or re.sub("(?i)^(Standard|Equally Common.*)$", "", typed(modifier["OPTION_ALIAS"]))
    key = next((key for sign, key in _DEFENSES.items() if re.search(sign, words, re.IGNORECASE)), None)
    if modifier.kind == "NND" or build.take_adder("NND", of=modifier):
        immunity = next((name for sign, name in _IMMUNITIES.items() if re.search(sign, words, re.IGNORECASE)), None)
        if not key or listed_in(words)[1:] or words.split()[2:]:  # it may be narrower than the key
            build.show(f"NND: its defence is {words or 'not named'}")
        return {"advantages": [advantages.NND], "against": key or immunity or as_name(words)}
    if not key:
        build.show(f"its defence is {words or 'not named'}, and is played as Power Defense")
    return {"advantages": [advantages.AVLD], "against": key or "power_defense"}


def spelt(damage: Damage) -> str:
    return str(damage) if damage.thrown else f"0d6{damage.pips:+}{'K' if damage.killing else ''}"


def _damage(draft: Draft, build: Build) -> Values:
    item = build.item
    energy = item["INPUT"].upper() == "ED"
    if energy and item.kind == "HKA":
        draft.note(f"{item.label} goes against ED, as the file says. That is often a default left in place of PD.")
    return {"damage": spelt(dice(build)), "defense": "ed" if energy else ""}


def _entangle(build: Build) -> Values:
    """Each die gives 1 DEF. Extra BODY is a die that gives none."""
    kinds = ("ADDITIONALBODY", "ADDITIONALDEF", "ADDITIONALPD", "ADDITIONALED")
    body, both, physical, energy = (adder.levels if (adder := build.take_adder(kind)) else 0 for kind in kinds)
    if physical != energy:
        build.show(f"{abs(physical - energy)} more {'PD' if physical > energy else 'ED'} than its DEF")
    damage = dice(build, body)
    extra = -damage.dice if build.take("NODEFENSE") else both + min(physical, energy) - body
    return {"damage": spelt(damage), "extra_def": extra}


def _adjustment(draft: Draft, build: Build, power: str) -> Values:
    item, damage = build.item, dice(build)
    taken, *given = _FROM_TO.split(item["INPUT"]) if power == "transfer" else [item["INPUT"]]
    variable, names = build.take("VARIABLEEFFECT"), traits(draft, taken)
    several = build.take("EXPANDEDEFFECT") or (
        variable if draft.edition == 5 and variable and variable.option != "ONE" else None
    )
    if several and not names[1:]:  # the rest are often typed into the Advantage
        more = traits(draft, re.sub("(?i)simultaneously", "", f"{several['OPTION_ALIAS']}, {several['COMMENTS']}"))
        names = [*dict.fromkeys((*names, *(each for each in more if each.islower())))]
        if len(names) == 1:
            build.show(told(several))
    if power == "heal" and "simpl" in taken.casefold():
        names = ["simplified"]
    elif variable and not (several and names):
        if taken or several:
            build.show(told(variable, taken))
        names = ["any"]
    elif names[1:] and not several:
        build.show(f'of "{taken}", only {names[0]} is played')
        names = names[:1]
    restores = power in ("aid", "succor", "transfer") and build.take("ONLYTOSTARTING")
    return {
        "limitations": [advantages.ONLY_RESTORES] if restores else [],
        "advantages": [PERSISTENT] if power == "succor" and build.take("PERSISTENT") else [],
        "damage": spelt(damage),
        "affects": ", ".join(names) or ("" if power == "heal" else "any"),
        "gives": next(iter(traits(draft, given[0])), "") if given else "",
        "most": most(build, highest(damage)),
    }


def _mental(build: Build) -> Values:
    """Cumulative adds up to what the dice could roll, and each of its levels doubles that."""
    damage, cumulative = dice(build), build.take("CUMULATIVE")
    adding = cumulative and {
        "advantages": [advantages.CUMULATIVE],
        "most": highest(damage) << min(max(cumulative.levels, 0), 6),
    }
    return {"damage": spelt(damage)} | (adding or {})


def _wall(build: Build) -> Values:
    item = build.item
    figures = {key: int(item.number(attribute)) for attribute, key in _WALLS.items()}
    if flash := build.take_adder("FLASHDEFENSE"):
        figures["flash_defense"] = flash.levels
    if hardened := build.take("HARDENED") or build.take("COUNTERACTSINDIRECT"):
        figures["hardened"] = max(hardened.levels, 1)
    figures = {key: value for key, value in figures.items() if value or key in ("pd", "ed")}
    if transparent := build.take("TRANSPARENT"):
        for kind, key in _TRANSPARENT_TO.items():
            if build.take_adder(kind, of=transparent):
                figures.pop(key, None)
    one_way = build.has("ONEWAYTRANSPARENT")
    words = [ONE_WAY] * bool(one_way and one_way.option != "SINGLE" and build.play(one_way))
    words += [advantages.CONSTANT] * bool(build.take("COSTSENDTOMAINTAIN"))
    long, high = (1 + int(item.number(each)) for each in ("LENGTHLEVELS", "HEIGHTLEVELS"))
    build.show(f"{length(long, build.edition)} long and {length(high, build.edition)} high")
    return {"changes": [f"{key} {value}" for key, value in figures.items()] or ["body 0"], "advantages": words}


def _environment(build: Build) -> Values:
    item, changes = build.item, Counter[str]()
    for adder in item.tagged("ADDER"):
        if lowered := _lowered_by(build, adder):
            changes[lowered] -= adder.levels
            build.play(adder)
    size = 1 << min(max(item.levels - 1, 0), 16) if build.edition == 5 else 0
    return {"changes": [f"{name} {by}" for name, by in changes.items()], "area_size": size}


def _lowered_by(build: Build, adder: Item) -> str | None:
    """What an effect of a Change Environment lowers, if the engine has a figure for that."""
    match adder.kind, build.edition:
        case "OCVDCV", _ if adder.option in ("OCV", "DCV"):
            return adder.option.lower()
        case "PERROLL" | "PERROLLGROUP", _ if "SIGHT" in adder.option:
            build.show("its penalty to PER is for sight only")
            return "per"
        case "BREAKOUT" | "EGO", _:
            return adder.kind.lower()
        case ("MOVEMENT", 5) | ("MOVEMENT6E", 6):
            return next((mode for mode in _MODES if mode in told(adder).casefold()), None)
    return None
