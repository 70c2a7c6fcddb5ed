"""The keys of a Novus roster, read and written."""

import re
from collections.abc import Sequence
from copy import deepcopy
from difflib import get_close_matches
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from phasekeeper.domain.common import Note
from phasekeeper.domain.messages import Command
from phasekeeper.domain.novus.catalogue import DISARMED, PUBLISHED, SPELLS, STATS, Move, Spell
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
from phasekeeper.domain.novus.resistance import MAGIC
from phasekeeper.domain.novus.sheet import TALENTS, NovusSheet, Skill
from phasekeeper.domain.novus.spells import ADEPTS, full_spell_points
from phasekeeper.domain.novus.state import AFFLICTIONS, BLEEDING
from phasekeeper.rosters.fields import Fields, as_key
from phasekeeper.rosters.novus.creatures import CREATURES
from phasekeeper.rosters.novus.kept import catalogue_path, kept
from phasekeeper.rosters.novus.moves import effects_table, read_effects, read_move, read_words
from phasekeeper.rosters.roster import Roster, enlist
from phasekeeper.text import instead

_WEAPONS = {as_key(each.name).replace("_", ""): each for each in WEAPONS}
_SPELLS = {each.name.casefold(): each for each in SPELLS}
_BODY = re.compile(
    r"\b(bite|claw|fang|fist|hoof|hoove|kick|slam|sting|tail|talon|teeth|tentacle|tusk)s?$", re.IGNORECASE
)
_FIGURES = ("dr", "base_damage", "size", "increment")
_MEANINGFUL = (*HARMS, "weapons", "spells", MAGIC, BLEEDING, DISARMED, *AFFLICTIONS)
_GIVEN_SP = "`sp` is given, so `adept` adds nothing to it."
_ARMOR = {each.name: each for each in ARMOR}


def read(documents: Sequence[Fields], rules: str) -> Roster:
    moves = []
    for document in documents:
        moves += (own := document.each("move", read_move))
        document.distinct("move", (move.name for move in own))
    groups = [group for document in documents for group in document.each("combatant", _combatant)]
    sheets = tuple(sheet for group in groups for sheet in group)
    return Roster(rules, sheets, (*map(AddMove, moves), *_from_catalogue(documents, sheets, moves)))


def _from_catalogue(documents: Sequence[Fields], sheets: Sequence[NovusSheet], own: Sequence[Move]) -> list[Command]:
    """A catalogue that cannot be read stops only those who need it."""
    if not sheets or documents[0].source.probing:
        return []
    found = kept()
    if not found.problem:
        return [AddMove(move, kept=True) for move in found.moves]
    known = {*PUBLISHED, *(move.name.casefold() for move in own)}
    named = {name.casefold() for sheet in sheets for skill in sheet.skills for name in skill.moves}
    if any(name in found.text.casefold() for name in named - known):
        documents[0].source.problems.append(found.problem)
    return [Note(f"Your catalogue of Moves is left out, as it cannot be read. Try `check` on {catalogue_path().name}.")]


def _combatant(fields: Fields) -> list[NovusSheet]:
    name = fields.name()
    if creature := fields.choice("creature", list(CREATURES), ""):
        fields.values = deepcopy(CREATURES[creature]) | fields.values
    stats = {stat: value for stat in STATS if (value := fields.number(stat, None, 0, 999)) is not None}
    adept = fields.choice("adept", list(ADEPTS), "")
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
        sp=fields.number("sp", full_spell_points(casting.ranks, adept), low=0),
        spells=tuple(fields.each("spells", _spell)),
        immune=_kinds(fields, "immune"),
        resists=_kinds(fields, "resists"),
        overcome_by=_kinds(fields, "overcome_by"),
    )
    for key, items in (("skills", sheet.skills), ("weapons", sheet.weapons), ("spells", sheet.spells)):
        fields.distinct(key, (each.name for each in items))
    doubts = {_GIVEN_SP: bool(adept) and sheet.sp != full_spell_points(casting.ranks, adept)}
    doubts |= {
        _no_size(each): each.is_natural and not (each.natural or each.missile or each.name == UNARMED.name)
        for each in sheet.weapons
    }
    # A sheet that is edited brings its notes along, so those that no longer hold are taken out.
    return [
        replace(each, notes=(*(note for note in each.notes if note not in doubts), *filter(doubts.get, doubts)))
        for each in enlist(fields, sheet, ("hp",))
    ]


def _no_size(weapon: Weapon) -> str:
    return f"{weapon.name} has no `size`, so it counts as part of the body: 3 AP an attack, and it is never dropped."


def _kinds(fields: Fields, key: str) -> tuple[str, ...]:
    """Any word will do, so a slip in one that has a meaning must be caught here."""
    words = read_words(fields, key)
    for word in words:
        if word not in _MEANINGFUL and (near := get_close_matches(word, _MEANINGFUL, n=1, cutoff=0.7)):
            fields.problem(key, f'`{key}` has "{word}". Did you mean {near[0]}?')
    return words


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
        tags=read_words(fields, "tags"),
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
    spell = replace(
        base,
        ctn=fields.number("ctn", base.ctn, 1, 999),
        sp=fields.number("sp", base.sp, 0, 999),
        range=fields.number("range", base.range, low=0),
        base_damage=fields.number("base_damage", base.base_damage, 0, 999),
        save=fields.choice("save", STATS, base.save),
        save_tn=fields.number("save_tn", base.save_tn, 1, 999),
        text=fields.text("effect") or base.text,
        effects=read_effects(fields, base.effects),
    )
    if any(each.when == "block" for each in spell.effects.results):
        fields.problem("on_block", "A spell does not Block. Its results go in `on_hit`, `on_miss` or `on_use`.")
    return spell


def write(sheet: NovusSheet) -> dict[str, Any]:
    """The keys that give this sheet back, bar those that every game has."""
    plain, casting = NovusSheet(name=sheet.name), sheet.casting
    own: tuple[str, ...] = ("hp", "def", "ar", "training", "points", "fate", "magic_def", "movement", "talents")
    own += ("immune", "resists", "overcome_by")
    adept = next((name for name in ADEPTS if sheet.sp == full_spell_points(casting.ranks, name)), None)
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
        "adept": adept,
        "sp": None if adept or sheet.sp == casting.ranks else sheet.sp,
        "spells": [*map(_spell_table, sheet.spells)],
    }
    return {key: value for key, value in table.items() if value not in (None, [])}


def _spell_table(spell: Spell) -> dict[str, Any]:
    base = _SPELLS.get(spell.name.casefold()) or Spell(spell.name, -1, -1)
    figures = _changes(replace(spell, effects=base.effects), base)
    return {"name": spell.name} | figures | effects_table(spell.effects, base.effects)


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
