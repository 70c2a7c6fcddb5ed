"""The keys that say how an ability may be used, and the lists of a sheet that are neither attacks nor defences."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar, get_args

from phasekeeper.domain.hero.health.effects import affectable
from phasekeeper.domain.hero.model.abilities import (
    FREE,
    Changes,
    Continuing,
    ExtraDamage,
    Framework,
    KnownSkill,
    Limits,
    Mode,
    Movement,
    Recovers,
    Reserve,
    Susceptibility,
    Vulnerability,
    Wait,
)
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import SPANS
from phasekeeper.domain.hero.model.sheet import Attack, Edition, HeroSheet, Switchable
from phasekeeper.domain.hero.skills import skill_number
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.fields import Fields, as_key
from phasekeeper.text import instead

W = TypeVar("W", bound=str)

MODES: tuple[Mode, ...] = get_args(Mode)
REDUCED: tuple[Literal["half", "zero"], ...] = ("half", "zero")
_WAITS: tuple[Wait, ...] = get_args(Wait)
_RECOVERS: tuple[Recovers, ...] = get_args(Recovers)
_CONTINUING: tuple[Literal["extra phase"], ...] = ("extra phase",)
_FAILURES: tuple[Literal["burnout", "jammed"], ...] = ("burnout", "jammed")
_FRAMEWORKS: tuple[Literal["multipower", "pool", "unified"], ...] = ("multipower", "pool", "unified")
_TAKES: tuple[Literal["full", "half", "zero"], ...] = ("full", "half", "zero")
_MULTIPLIED: tuple[Literal["stun", "body", "both", "effect"], ...] = ("stun", "body", "both", "effect")
_EXPOSURES: tuple[Literal["instant", "phase"], ...] = ("instant", "phase")
_UNITS = {name.casefold(): segments for name, segments in SPANS.items()} | {"second": 1}


def read_usage(fields: Fields) -> dict[str, Any]:
    """The fields that every ability has."""
    use = Limits(
        framework=fields.text("framework"),
        variable=fields.flag("variable"),
        slot_points=fields.number("slot_points", None, low=0),
        reserve=fields.text("reserve"),
        skill=fields.text("skill"),
        skill_per=fields.number("skill_per", FREE.skill_per, 0, 100),
        every_phase=fields.flag("every_phase"),
        failure=fields.choice("failure", _FAILURES, None),
        extra_time=fields.parsed("extra_time", _time_or(_WAITS)) or 0,
        no_other_actions=fields.flag("no_other_actions"),
        concentration=fields.choice("concentration", REDUCED, None),
        throughout=fields.flag("throughout"),
        linked=fields.text("linked"),
        end_to_start=fields.flag("end_to_start"),
        difficult_to_dispel=fields.number("difficult_to_dispel", 0, 0, 9),
        restrainable=fields.flag("restrainable"),
        recovers=fields.choice("recovers", _RECOVERS, None),
    )
    return {
        "charges": fields.number("charges", None, low=0),
        "pool": fields.text("pool"),
        "tags": fields.texts("tags"),
        "active_points": fields.number("active_points", None, low=0),
        "activation": fields.number("activation", None, 3, 99, sign="-"),
        "note": fields.text("note"),
        "use": FREE if use == FREE else use,
    }


def check_usage(fields: Fields, sheet: HeroSheet) -> None:
    """What an ability names must be on the sheet."""
    known = {
        "framework": [each.name for each in sheet.frameworks],
        "reserve": [each.name for each in sheet.reserves],
        "linked": [each.name for each in sheet.abilities],
    }
    for pool in sheet.frameworks:
        if pool.skill and skill_number(sheet, pool.skill) is None:
            fields.problem(None, f"{pool.name} requires a {pool.skill} roll. Add that to `skills`.")
    for each in sheet.abilities:
        use = each.use
        for key, names in known.items():
            if (name := getattr(use, key)) and name not in names:
                fields.problem(None, f'The `{key}` of {each.name} cannot be "{name}". {instead(name, names)}')
        if use.skill and skill_number(sheet, use.skill) is None:
            fields.problem(None, f"{each.name} requires a {use.skill} roll. Add that to `skills`.")
        if each.charges is None and (use.recovers or (not isinstance(each, Attack) and each.continuing)):
            fields.problem(
                None, f"{each.name} has `{'recovers' if use.recovers else 'continuing'}`. Give its `charges`."
            )
        if each.charges is not None and isinstance(each, Switchable) and each.on:
            fields.problem(None, f"{each.name} has Charges, so it cannot start on. Leave `on` out, and use `switch`.")
        limited = any(one.name == use.framework and one.kind != "unified" for one in sheet.frameworks)
        priced = (limited and use.slot_points is None) or (use.skill and use.skill_per)
        if priced and each.active_points is None and not isinstance(each, Attack):
            fields.problem(None, f"{each.name} is a slot, or requires a roll. Give its `active_points`.")


def read_continuing(fields: Fields) -> Continuing:
    return fields.parsed("continuing", _time_or(_CONTINUING)) or 0


def read_time(fields: Fields, key: str) -> int:
    return fields.parsed(key, _segments) or 0


def read_changes(fields: Fields, edition: Edition) -> Changes:
    changes: dict[str, int] = {}
    values = (*affectable(edition), *MODES, "reach", "knockback", "per", "rolls", "breakout")
    for text in fields.texts("changes"):
        found = re.fullmatch(r"(\D+?) ?([+-]? ?[0-9]{1,4})", text.replace("−", "-").replace("–", "-"))
        if found and as_key(found[1]) in values:
            changes[as_key(found[1])] = int(found[2].replace(" ", ""))
        else:
            fields.problem("changes", f'"{text}" is no change. Write a characteristic and a number, like "dex +5".')
    return tuple(changes.items())


def read_skill(fields: Fields) -> KnownSkill:
    fields.require("roll")
    return KnownSkill(fields.name(), fields.number("roll", 11, -99, 99, sign="-"))


def read_movement(fields: Fields) -> Movement:
    name = fields.name()
    usual = next((mode for mode in MODES if mode == name.casefold()), None)
    fields.require("distance", *([] if usual else ["mode"]))
    mode, distance = fields.choice("mode", MODES, usual or MODES[0]), fields.number("distance", 0, 0, 999_999)
    end = fields.number("end", None, low=0)
    return Movement(name, mode, distance, end, **read_usage(fields), continuing=read_continuing(fields))


def read_framework(fields: Fields) -> Framework:
    name, kind = fields.name(), fields.choice("kind", _FRAMEWORKS, _FRAMEWORKS[0])
    fields.require(*([] if kind == "unified" else ["points"]))
    points, takes = fields.number("points", 0, low=0), fields.choice("takes", _TAKES, _TAKES[0])
    return Framework(name, kind, points, fields.text("note"), fields.text("skill"), takes)


def read_reserve(fields: Fields) -> Reserve:
    fields.require("end")
    return Reserve(fields.name(), fields.number("end", 0, low=0), fields.number("rec", 0, low=0), fields.text("note"))


def read_vulnerability(fields: Fields) -> Vulnerability:
    name, double = fields.name(), fields.choice("times", ("1.5", "2"), "1.5") == "2"
    return Vulnerability(name, double, fields.choice("on", _MULTIPLIED, _MULTIPLIED[0]), fields.texts("tags"))


def read_susceptibility(fields: Fields) -> Susceptibility:
    fields.require("damage")
    name, damage = fields.name(), fields.parsed("damage", Damage.parse) or Damage()
    if damage != Damage(damage.dice):
        fields.problem("damage", "A Susceptibility does whole dice of Normal damage, like 2d6.")
    return Susceptibility(name, damage.dice, fields.parsed("every", _time_or(_EXPOSURES)) or _EXPOSURES[0])


def read_extra_damage(fields: Fields) -> ExtraDamage:
    fields.require("dc")
    name, classes = fields.name(), fields.number("dc", 1, 1, 100)
    return ExtraDamage(name, classes, fields.texts("with"), fields.flag("killing"), fields.text("when"))


def _time_or(words: Sequence[W]) -> Callable[[str], W | int]:
    def parse(text: str) -> W | int:
        return next((word for word in words if word == text.casefold()), None) or _segments(text, words)

    return parse


def _segments(text: str, others: Sequence[str] = ()) -> int:
    found = re.fullmatch(r"([1-9][0-9]{0,3})? ?([a-z]+?)s?", text.casefold())
    if not found or found[2] not in _UNITS:
        examples = ", ".join(f'"{each}"' for each in (*others, "3 segments", "turn"))
        raise BadInput(f'"{text}" is no time. Write it like {examples} or "5 minutes".')
    return int(found[1] or 1) * _UNITS[found[2]]
