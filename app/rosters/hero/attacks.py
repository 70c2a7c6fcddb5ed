"""The keys of an attack, and of a maneuver of one's own, in a HERO roster."""

import re
from difflib import get_close_matches
from fractions import Fraction
from typing import Literal, get_args

from phasekeeper.domain.hero import advantages
from phasekeeper.domain.hero.maneuvers.martial import MAN_MARTIAL
from phasekeeper.domain.hero.model.characteristics import characteristics_of
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import (
    FULL,
    HALF,
    KINDS,
    PHYSICAL,
    Attack,
    Edition,
    Maneuver,
    Power,
    Shape,
    parted,
)
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.fields import Fields, as_key
from phasekeeper.rosters.hero.abilities import MODES, read_changes, read_time, read_usage
from phasekeeper.rosters.hero.fitting import check_attack
from phasekeeper.rosters.limits import LONGEST_NAME

_AUTOFIRE, _USUAL_SHOTS = "autofire", 5
_SPELLINGS = {
    "armour piercing": advantages.ARMOR_PIERCING,
    "ap": advantages.ARMOR_PIERCING,
    "no normal defense": advantages.NND,
    "avad": advantages.AVLD,
    "area effect": advantages.AREA,
    "area of effect": advantages.AREA,
    "aoe": advantages.AREA,
    "0 end": advantages.ZERO_END,
    "reduced end": advantages.HALF_END,
    "continuous": advantages.CONSTANT,
}
_POWERS: tuple[Power, ...] = get_args(Power)
_NEEDED: dict[Power, list[str]] = {
    "other": [],
    "darkness": [],
    "change environment": [],
    "wall": ["changes"],
    "telekinesis": ["str"],
    "drain": ["damage", "affects"],
    "aid": ["damage", "affects"],
    "transfer": ["damage", "affects"],
    "succor": ["damage", "affects"],
    "suppress": ["damage", "affects"],
}
_SHAPES: tuple[Shape, ...] = get_args(Shape)
_OFFENSES: tuple[Literal["ocv", "omcv"], ...] = ("ocv", "omcv")
_VERSUS: tuple[Literal["dcv", "dmcv"], ...] = ("dcv", "dmcv")
_DEFENSES: tuple[Literal["pd", "ed"], ...] = ("pd", "ed")
_LOWERED: tuple[Literal["ocv", "dcv"], ...] = ("ocv", "dcv")
_GUARDS: tuple[Literal["block", "dodge", "escape"], ...] = ("block", "dodge", "escape")
_EFFECTS: tuple[Literal["grab", "disarm", "shove"], ...] = ("grab", "disarm", "shove")
_HARMS: tuple[Literal["normal", "killing", "nnd", "flash", "none"], ...] = ("normal", "killing", "nnd", "flash", "none")
_FOLLOWED: tuple[Literal["grab", "block"], ...] = ("grab", "block")
_FALLS: tuple[Literal["target", "both"], ...] = ("target", "both")


def read_attack(fields: Fields, edition: Edition) -> Attack:
    power = fields.choice("power", _POWERS, _POWERS[0])
    fields.require("kind", *(["lowers"] if fields.has("negative") else _NEEDED.get(power, ["damage"])))
    fields.require(*(["every"] if fields.has("doses") else []))
    words = (
        " ".join(word.casefold().replace("-", " ").replace("_", " ").split()) for word in fields.texts("advantages")
    )
    bought = fields.among("advantages", (_SPELLINGS.get(w, w) for w in words), (*advantages.ADVANTAGES, _AUTOFIRE))
    attack = Attack(
        name=fields.name(),
        kind=fields.choice("kind", KINDS, KINDS[0]),
        damage=fields.parsed("damage", Damage.parse),
        defense=fields.choice("defense", _DEFENSES, _DEFENSES[0]),
        str_min=fields.number("str_min", None, low=0),
        advantages=tuple(name for name in bought if name != _AUTOFIRE),
        end=fields.number("end", None, low=0),
        negative=fields.number("negative", 0, 1, 100),
        lowers=fields.choice("lowers", _LOWERED, None),
        power=power,
        affects=_affected(fields, power, edition),
        against=fields.text("against"),
        limitations=tuple(fields.among("limitations", fields.texts("limitations"), advantages.LIMITATIONS)),
        advantage_quarters=fields.parsed("advantage_value", _quarters),
        autofire=fields.number(_AUTOFIRE, _USUAL_SHOTS * (_AUTOFIRE in bought), 2, 100),
        ocv=fields.number("ocv", 0, -99, 99),
        range_mod=fields.number("range_mod", 0, -99, 99),
        offense=fields.choice("offense", _OFFENSES, None),
        versus=fields.choice("versus", _VERSUS, None),
        max_range=fields.number("max_range", None, 0, 999_999_999),
        reach=fields.number("reach", 0, low=0),
        area=fields.choice("area", _SHAPES, None),
        area_size=fields.number("area_size", 0, 0, 999_999),
        falloff=fields.number("falloff", 0, low=0),
        doses=fields.number("doses", 0, 1, 999),
        every=read_time(fields, "every"),
        gives=_trait(fields, "gives", fields.text("gives"), edition),
        fade=read_time(fields, "fade"),
        most=fields.number("most", 0, low=0),
        extra_def=fields.number("extra_def", 0, -99, 999),
        reduced_negation=fields.number("reduced_negation", 0, 0, 99),
        strength=fields.number("str", 0, 0, 999),
        changes=read_changes(fields, edition),
        **read_usage(fields),
    )
    if attack.damage and attack.damage.killing and power != "damage":
        fields.problem("damage", f"The dice of {power} are never Killing. Leave the K out.")
    check_attack(fields, attack)
    return attack


def read_maneuver(fields: Fields) -> Maneuver:
    does = fields.choice("does", ("strike", *_GUARDS, *_EFFECTS), "strike")
    return Maneuver(
        name=fields.name(),
        rule=MAN_MARTIAL,
        does=next((each for each in _GUARDS if each == does), "attack"),
        effect=next((each for each in _EFFECTS if each == does), None),
        ocv=fields.number("ocv", 0, -99, 99),
        dcv=fields.number("dcv", 0, -99, 99),
        takes=FULL if fields.choice("phase", ("half", "full"), "half") == "full" else HALF,
        kinds=(fields.choice("kind", PHYSICAL, PHYSICAL[0]),),
        martial=True,
        damage=fields.choice("damage", _HARMS, _HARMS[0] if does == "strike" else _HARMS[-1]),
        dc=fields.number("dc", 0, 0, 100),
        strength=fields.number("str", 0, 0, 999),
        velocity=fields.number("velocity", 0, 0, 100),
        falls=fields.choice("falls", _FALLS, None),
        full_move=fields.flag("full_move"),
        follows=fields.choice("follows", _FOLLOWED, None),
        range_mod=fields.number("range_mod", 0, -99, 99),
        affects=fields.text("affects").casefold(),
        note=fields.text("note"),
    )


def _affected(fields: Fields, power: Power, edition: Edition) -> str:
    if power in ("flash", "darkness", "other", "damage", "entangle"):
        return fields.text("affects").casefold()
    return ", ".join(_trait(fields, "affects", name, edition) for name in parted(fields.text("affects")))


def _trait(fields: Fields, key: str, name: str, edition: Edition) -> str:
    """A characteristic by its key. Anything else is the name of a power, which only the target's sheet can tell."""
    keys = (*characteristics_of(edition), *MODES, "any", "simplified")
    if known := [each for each in keys if each.replace("_", "") == as_key(name).replace("_", "")]:
        return known[0]
    if name.islower() and (near := get_close_matches(name[:LONGEST_NAME], keys, 1, 0.75)):
        fields.problem(key, f'`{key}` cannot be "{name}". Did you mean {near[0]}? If it is a power, give it a capital.')
    return name


def _quarters(text: str) -> int:
    spelt = text.replace("¼", " 1/4").replace("½", " 1/2").replace("¾", " 3/4").replace(",", ".").removeprefix("+")
    parts = spelt.split()
    if parts and all(re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2}|/[124])?", part) for part in parts):
        quarters = 4 * sum(map(Fraction, parts), Fraction(0))
        if quarters.denominator == 1:
            return int(quarters)
    raise BadInput(f'"{text}" is no value for Advantages. Write quarters, like "+1/2" or "1.25".')
