"""The keys of a Novus roster, read and written."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from phasekeeper.domain.novus.catalogue import PUBLISHED, SPELLS, STATS, Spell
from phasekeeper.domain.novus.gear import (
    ARMOR,
    BARE_HANDS,
    BOW_LOAD,
    HARMS,
    SHIELDS,
    SIZES,
    UNARMED,
    WEAPONS,
    Armor,
    Weapon,
)
from phasekeeper.domain.novus.moves import AddMove
from phasekeeper.domain.novus.sheet import TALENTS, NovusSheet, Skill
from phasekeeper.domain.novus.spells import ADEPTS, full_spell_points
from phasekeeper.rosters.fields import Fields, as_key
from phasekeeper.rosters.novus.moves import read_move
from phasekeeper.rosters.roster import Roster, enlist
from phasekeeper.text import instead

_WEAPONS = {as_key(each.name).replace("_", ""): each for each in WEAPONS}
_SPELLS = {each.name.casefold(): each for each in SPELLS}
_BODY = re.compile(
    r"\b(bite|claw|fang|fist|hoof|hoove|kick|slam|sting|tail|talon|teeth|tentacle|tusk)s?$", re.IGNORECASE
)
_FIGURES = ("dr", "base_damage", "size", "increment")
_ARMOR = {each.name: each for each in ARMOR}


def read(documents: Sequence[Fields], rules: str) -> Roster:
    moves = []
    for document in documents:
        moves += (own := document.each("move", read_move))
        document.distinct("move", (move.name for move in own))
    groups = [group for document in documents for group in document.each("combatant", _combatant)]
    return Roster(rules, tuple(sheet for group in groups for sheet in group), tuple(map(AddMove, moves)))


def _combatant(fields: Fields) -> list[NovusSheet]:
    name = fields.name()
    stats = {stat: value for stat in STATS if (value := fields.number(stat, None, 0, 999)) is not None}
    sheet = NovusSheet(
        name=name,
        stats=stats,
        hp=fields.number("hp", None, low=1),
        defense=fields.number("def", None),
        ar=fields.number("ar", None, low=0),
        training=fields.number("training", 0, 0, 2),
        points=fields.number("points", 0, low=0),
        fate=fields.number("fate", 0, low=0),
        armor=_armor(fields),
        shield=SHIELDS.get(fields.choice("shield", list(SHIELDS), ""), 0),
        magic_def=fields.number("magic_def", 0, -99, 99),
        movement=fields.number("movement", 10, 0, 999),
        talents=tuple(fields.among("talents", fields.texts("talents"), TALENTS)),
        skills=(skills := tuple(fields.each("skills", _skill))),
        weapons=tuple(fields.each("weapons", lambda each: _weapon(each, skills))),
        casting=(casting := _casting(fields)),
        sp=fields.number("sp", full_spell_points(casting.ranks, fields.choice("adept", list(ADEPTS), "")), low=0),
        spells=tuple(fields.each("spells", _spell)),
    )
    for key, items in (("skills", sheet.skills), ("weapons", sheet.weapons), ("spells", sheet.spells)):
        fields.distinct(key, (each.name for each in items))
    return enlist(fields, sheet, ("hp",))


def _armor(fields: Fields) -> tuple[Armor, ...]:
    pieces = tuple(_ARMOR[name] for name in fields.among("armor", fields.texts("armor"), list(_ARMOR)))
    if len({piece.covers for piece in pieces}) < len(pieces):
        fields.problem("armor", "`armor` holds one piece each for the torso, head, arms and legs.")
    return pieces


def _skill(fields: Fields) -> Skill:
    name, ranks = fields.name(), fields.number("ranks", 0, 0, 999)
    stat, ab = fields.choice("stat", STATS, Skill(name).stat), fields.number("ab", None, -99, 999)
    moves = {move.casefold(): move for move in fields.texts("moves")}
    spelt = tuple(PUBLISHED[fold].name if fold in PUBLISHED else move for fold, move in moves.items())
    return Skill(name, ranks, stat, ab, fields.number("bonus", 0, -99, 99), spelt, fields.text("allow"))


def _casting(fields: Fields) -> Skill:
    plain = NovusSheet(name="").casting
    ab, ranks = fields.number("casting", None, -99, 999), fields.number("casting_ranks", 0, 0, 999)
    return replace(plain, ab=ab, ranks=ranks, stat=fields.choice("casting_stat", STATS, plain.stat))


def _published(name: str) -> Weapon | None:
    return _WEAPONS.get(as_key(name).replace("_", ""))


def _unpublished(name: str) -> Weapon:
    return Weapon(name, natural=bool(_BODY.search(name)))


def _weapon(fields: Fields, skills: Sequence[Skill]) -> Weapon:
    name = fields.name()
    if name.casefold() in BARE_HANDS and not any(key in fields.values for key in _FIGURES):
        name = UNARMED.name
    skill = fields.text("skill")
    known = next((each.name for each in skills if each.name.casefold() == skill.casefold()), "")
    if skill and not known:
        fields.problem("skill", f'"{skill}" is not among `skills`. {instead(skill, (each.name for each in skills))}')
    model = _published(fields.choice("like", [each.name for each in WEAPONS], name))
    base = model or _unpublished(name)
    increment = fields.number("increment", base.increment, 1)
    thrown = fields.flag("thrown", default=base.thrown)
    bow = fields.flag("bow", default=base.bow)
    weapon = Weapon(
        name=UNARMED.name if _published(name) == UNARMED else name,
        skill=known,
        ab=fields.number("ab", None, -99, 999),
        base_damage=fields.number("base_damage", None, -99, 999),
        dr=fields.number("dr", base.dr, 0, 999),
        size=fields.choice("size", SIZES, base.size),
        types=tuple(fields.among("types", fields.texts("types"), HARMS)) or base.types,
        increment=increment,
        throw=fields.number("throw", base.throw or int(thrown and not increment), 1, 9),
        thrown=thrown,
        missile=fields.flag("missile", default=base.missile if model else bool(increment) and not thrown),
        load=fields.number("load", base.load or (BOW_LOAD if bow else 0), 0, 99),
        bow=bow,
        stowed=fields.flag("stowed"),
        natural=fields.flag("natural", default=base.natural),
    )
    if name and not model and not any(map(fields.has, _FIGURES)):
        advice = instead(name, (each.name for each in WEAPONS))
        fields.problem("name", f"{name} is not in the catalogue: give its `dr` and `size`, or `base_damage`. {advice}")
    if weapon.missile and not (weapon.increment or weapon.throw):
        fields.problem("missile", "A missile weapon needs its `increment`.")
    return weapon


def _spell(fields: Fields) -> Spell:
    name = fields.name()
    if name.casefold() not in _SPELLS:
        fields.require("ctn", "sp")
    base = _SPELLS.get(name.casefold()) or Spell(name, 0, 0)
    return replace(
        base,
        ctn=fields.number("ctn", base.ctn, 1, 999),
        sp=fields.number("sp", base.sp, 0, 999),
        range=fields.number("range", base.range, low=0),
        base_damage=fields.number("base_damage", base.base_damage, 0, 999),
        save=fields.choice("save", STATS, base.save),
        save_tn=fields.number("save_tn", base.save_tn, 1, 999),
        text=fields.text("effect") or base.text,
    )


def write(sheet: NovusSheet) -> dict[str, Any]:
    """The keys that give this sheet back, bar those that every game has."""
    plain, casting = NovusSheet(name=sheet.name), sheet.casting
    own = ("hp", "def", "ar", "training", "points", "fate", "magic_def", "movement", "talents")
    table: dict[str, Any] = {
        **{str(stat): value for stat, value in sheet.stats.items()},
        **{key: value for key, value in _changes(sheet, plain).items() if key in own},
        "armor": [piece.name for piece in sheet.armor],
        "shield": next((name for name, bonus in SHIELDS.items() if bonus == sheet.shield), None),
        "skills": [{"name": each.name} | _changes(each, Skill(each.name)) for each in sheet.skills],
        "weapons": [_weapon_table(each) for each in sheet.weapons],
        "casting": casting.ab,
        "casting_ranks": casting.ranks or None,
        "casting_stat": None if casting.stat == plain.casting.stat else casting.stat,
        "sp": None if sheet.sp == casting.ranks else sheet.sp,
        "spells": [
            {"name": each.name} | _changes(each, _SPELLS.get(each.name.casefold()) or Spell(each.name, -1, -1))
            for each in sheet.spells
        ],
    }
    return {key: value for key, value in table.items() if value not in (None, [])}


def _weapon_table(weapon: Weapon) -> dict[str, Any]:
    model = _published(weapon.name)
    table = {"name": weapon.name} | _changes(weapon, model or _unpublished(weapon.name))
    if model is None and weapon.base_damage is None:
        table["dr"] = weapon.dr
    if model is None and weapon.increment:
        table["missile"] = weapon.missile
    return table | ({"load": 0} if weapon.bow and not weapon.load else {})


def _changes(value: Struct, base: Struct) -> dict[str, Any]:
    keys, usual = {"defense": "def", "text": "effect"}, asdict(base)
    return {
        keys.get(key, key): list(each) if isinstance(each, tuple) else each
        for key, each in asdict(value).items()
        if each != usual[key] and each is not None
    }
