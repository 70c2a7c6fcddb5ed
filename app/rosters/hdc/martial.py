"""Martial arts. A maneuver is read from its figures, so that any from any book will play."""

import re
from typing import get_args

from msgspec.structs import replace

from phasekeeper.domain.hero.mechanic import BOOK
from phasekeeper.domain.hero.model.abilities import Sense
from phasekeeper.domain.hero.model.sheet import Edition, Maneuver
from phasekeeper.rosters.fields import Fields, Source, Values
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.coverage import mentioned
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import as_name
from phasekeeper.rosters.hero.attacks import read_maneuver

_DOES = {
    "dodge": "dodge",
    "block": "block",
    "escape": r"escape|vs\.? grabs",
    "disarm": "disarm|grab weapon",
    "grab": "grab|bind",
    "shove": "shove",
}
_DAMAGE = {"killing": "killingdc", "nnd": "nnddc", "flash": "flashdc", "normal": r"normaldc|damage](?! to)|strike"}
_BLADES = re.compile("sword|knife|dagger|blade|sab(re|er)|rapier|katana|scimitar|cutlass", re.IGNORECASE)
_FOLLOWS = re.compile("must follow (grab|block)", re.IGNORECASE)
_UNPLAYED = re.compile(
    r"must follow (?!grab|block)\w+|disable|bind|\+1 segment|resist shove|grab weapon|requires [^,;]+", re.IGNORECASE
)


def read(draft: Draft, build: Build) -> None:
    item, build.played = build.item, True
    if build.value:
        draft.increase(str(build.value), max(item.levels, 0))
        return
    book, values = BOOK[draft.edition], _figures(item, draft.edition)
    standard = {name.casefold() for name, maneuver in book.items() if not maneuver.martial} | {"punch"}
    # A player's "Dodge" must not take the place of the Dodge that everyone has.
    names = (as_name(item.label), as_name(item["DISPLAY"]), as_name(f"Martial {item.label}"))
    name = next(name for name in names if name and name.casefold() not in standard)
    learnt = draft.table.setdefault("martial", [])
    _remark(draft, build, name, values)
    own = read_maneuver(Fields({"name": name} | values, Source(str)))
    if name in book and name not in learnt and _alike(own, book[name]) and not build.left_to_gm():
        learnt.append(name)
    else:
        build.entry = draft.add("maneuvers", name, values, taken=learnt)
        name = build.entry["name"]
    draft.maneuvers.append((item, name))


def _remark(draft: Draft, build: Build, name: str, values: Values) -> None:
    """On the parts of its effect that are not played."""
    item = build.item
    if item["INPUT"] and values.get("damage") == "nnd":
        build.show(f"NND: its defence is {item['INPUT']}")
    for remark in _UNPLAYED.findall(item["EFFECT"]):
        build.show(remark)
    if values.get("full_move") and values["does"] in ("dodge", "block", "escape"):
        build.show("may be made with a Full Move")
    also_grabs = re.search(r"grab\b|falls", _FOLLOWS.sub("", _UNPLAYED.sub("", item["EFFECT"])), re.IGNORECASE)
    if also_grabs and values["does"] in ("block", "escape"):
        build.show(f"played as {'a Block' if values['does'] == 'block' else 'an escape'} and no more")
    elif item.says("CUSTOM", "yes"):
        draft.note(f'{name} is a custom maneuver. Its effect was guessed from "{item["EFFECT"]}".')


def read_elements(draft: Draft, build: Build) -> None:
    """The file names groups of weapons, so which of his own belong to them is a guess."""
    groups = [part for each in build.item.tagged("ADDER") for part in each.tagged("ADDER") or [each]]
    found = [name for each in groups for name in _weapons(draft, each)]
    if found:
        own = build.item.adder("DEFAULTELEMENT")  # without one, the art began bare-handed
        draft.extend("martial_with", [*["Punch"] * (not own), *found])
        draft.note(
            f"His martial art is guessed from its Weapon Elements to be for {', '.join(draft.table[build.key])}."
        )
        build.played = True
        for each in (*build.item.tagged("ADDER"), *groups):
            build.play(each)


def _weapons(draft: Draft, group: Item) -> list[str]:
    words = f"{group.kind} {group['ALIAS']}"
    if re.search("bare|empty|unarmed", words, re.IGNORECASE):
        return ["Punch"]
    blades = (name for _, name in draft.attacks if "blade" in words.casefold() and _BLADES.search(name))
    return [*blades, *mentioned(draft, group["ALIAS"])]


def _alike(own: Maneuver, printed: Maneuver) -> bool:
    damage = own.damage if own.does == "attack" else printed.damage
    return replace(own, rule=printed.rule, damage=damage) == printed


def _flashed(item: Item) -> str:
    """The senses that the player typed, unless that is sight alone."""
    words = (item["INPUT"] or item.label).casefold().replace("taste", "smell")
    senses = [each for each in get_args(Sense) if each in words]
    return "" if senses == ["sight"] else ", ".join(senses)


def _figures(item: Item, edition: Edition) -> Values:
    effect = re.sub(r"must follow \w+", "", item["EFFECT"].casefold())
    does = next((does for does, words in _DOES.items() if re.search(words, effect)), "strike")
    otherwise = "normal" if does == "strike" and "weapondc" in effect else "none"
    damage = next((damage for damage, words in _DAMAGE.items() if re.search(words, effect)), otherwise)
    classes, velocity = max(int(item.number("DC")), 0), re.search("v/([0-9]{1,2})", effect)
    if damage == "killing" and edition == 5:
        classes //= 2  # the file holds them as they are before the rules halve them
    values = {
        "does": does,
        "kind": "ranged" if item.says("CATEGORY", "ranged") else "",
        "ocv": int(item.number("OCV")),
        "dcv": int(item.number("DCV")),
        "phase": "full" if item["PHASE"] in ("1", "1+1") else "",
        "damage": "" if damage == "none" and does != "strike" else damage,
        "dc": 0 if damage == "none" else classes,
        "str": 5 * classes if damage == "none" else 0,
        "velocity": int(velocity[1]) if velocity else 0,
        "falls": "both" if "you fall" in effect else ("target" if "falls" in effect else ""),
        "affects": _flashed(item) if damage == "flash" else "",
        "range_mod": int(item.number("RANGE")),
        "full_move": "fmove" in effect,
        "follows": follows[1].lower() if (follows := _FOLLOWS.search(item["EFFECT"])) else "",
    }
    return {key: value for key, value in values.items() if value}
