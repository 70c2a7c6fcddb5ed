"""The keys of a HERO roster."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace

from phasekeeper.domain.hero.health.vitals import VITALS
from phasekeeper.domain.hero.levels.purchases import ALL_COMBAT_COST, Only, buy, unknown_names
from phasekeeper.domain.hero.maneuvers.martial import MARTIAL
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.abilities import Sense
from phasekeeper.domain.hero.model.characteristics import characteristics_of, complete
from phasekeeper.domain.hero.model.sheet import (
    DANGER_SKILL,
    EDITIONS,
    Automaton,
    DangerSense,
    Edition,
    HeroSheet,
    PenaltyLevels,
    Purchase,
    Reflexes,
)
from phasekeeper.domain.hero.skills import skill_number
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.hero import abilities
from phasekeeper.rosters.hero.attacks import read_attack, read_maneuver
from phasekeeper.rosters.hero.powers import read_defense, read_power, read_values
from phasekeeper.rosters.roster import Roster, enlist
from phasekeeper.text import run_together

PENALTIES = ("range", "location", "block", "off hand", "unfamiliar", "cover", "size", "grabbed", "dcv", "other")

_SENSES: tuple[Sense, ...] = get_args(Sense)
_ONLY: dict[Literal["ocv", "dcv"], Only] = {"ocv": "offense", "dcv": "defense"}
_AUTOMATONS: tuple[Automaton, ...] = get_args(Automaton)
_DANGER_SENSES: tuple[DangerSense, ...] = get_args(DangerSense)
_RAPID: tuple[Literal["hth", "ranged"], ...] = ("hth", "ranged")


def read(documents: Sequence[Fields], rules: str) -> Roster:
    combatant = partial(_combatant, edition=EDITIONS[rules])
    groups = [group for document in documents for group in document.each("combatant", combatant)]
    return Roster(rules, tuple(sheet for group in groups for sheet in group))


def _combatant(fields: Fields, edition: Edition) -> list[HeroSheet]:
    name = fields.name()
    maneuvers = tuple(fields.each("maneuvers", read_maneuver))
    learnt = (*MARTIAL, *(maneuver.name for maneuver in maneuvers if maneuver.name))
    styles = dict(fields.each("styles", partial(_style, learnt=learnt)))
    martial = (*fields.among("martial", fields.texts("martial"), learnt), *(m for s in styles.values() for m in s))
    sheet = HeroSheet(
        name=name,
        edition=edition,
        characteristics=complete(read_values(fields, characteristics_of(edition)), edition),
        attacks=tuple(fields.each("attacks", partial(read_attack, edition=edition))),
        levels=tuple(fields.each("levels", partial(_purchase, edition=edition, styles=styles))),
        penalty_levels=tuple(fields.each("penalty_levels", _penalty_levels)),
        defense_maneuver=fields.number("defense_maneuver", 0, 0, 4),
        martial=tuple(dict.fromkeys(martial)),
        maneuvers=maneuvers,
        extra_dc=fields.number("extra_dc", 0, 0, 100),
        ranged_dc=fields.number("ranged_dc", 0, 0, 100),
        defenses=tuple(fields.each("defenses", read_defense)),
        powers=tuple(fields.each("powers", partial(read_power, edition=edition))),
        immune=fields.texts("immune"),
        lightning_reflexes=fields.number("lightning_reflexes", 0, 0, 999),
        reflexes=tuple(fields.each("reflexes", _reflexes)),
        rapid_attack=fields.flag("rapid_attack") or fields.has("rapid_attack_with"),
        rapid_attack_with=fields.choice("rapid_attack_with", _RAPID, None),
        two_weapon_fighting=fields.flag("two_weapon_fighting"),
        breakfall=fields.number("breakfall", None, 3, 99, sign="-"),
        automaton=fields.choice("automaton", _AUTOMATONS, None),
        minion=fields.number("minion", 0, 0, 9),
        skills=tuple(fields.each("skills", abilities.read_skill)),
        movement=tuple(fields.each("movement", abilities.read_movement)),
        senses=tuple(fields.among("senses", fields.texts("senses"), _SENSES)),
        frameworks=tuple(fields.each("frameworks", abilities.read_framework)),
        reserves=tuple(fields.each("reserves", abilities.read_reserve)),
        vulnerabilities=tuple(fields.each("vulnerabilities", abilities.read_vulnerability)),
        susceptibilities=tuple(fields.each("susceptibilities", abilities.read_susceptibility)),
        extra_damage=tuple(fields.each("extra_damage", abilities.read_extra_damage)),
        find_weakness=fields.number("find_weakness", None, 3, 99, sign="-"),
        find_weakness_with=fields.texts("find_weakness_with"),
        lack_of_weakness=fields.number("lack_of_weakness", 0, 0, 99),
        str_end=fields.choice("str_end", abilities.REDUCED, None),
        martial_with=fields.texts("martial_with"),
        groups=fields.texts("groups"),
        luck=fields.number("luck", 0, 0, 99),
        unluck=fields.number("unluck", 0, 0, 99),
        danger_sense=fields.choice("danger_sense", _DANGER_SENSES, None),
        unplayed=fields.texts("unplayed", prose=True),
    )
    abilities.check_usage(fields, sheet)
    if sheet.danger_sense and skill_number(sheet, DANGER_SKILL) is None:
        fields.problem("danger_sense", f"Danger Sense needs its roll. Add {DANGER_SKILL} to `skills`.")
    for power in sheet.powers:
        if power.attack and all(each.name != power.attack for each in sheet.attacks):
            fields.problem("powers", f"{power.name} does the damage of {power.attack}. Add that to `attacks`.")
    for key in ("attacks", "levels", "maneuvers", "defenses", "skills", "movement", "frameworks", "reserves"):
        fields.distinct(key, (each.name for each in getattr(sheet, key)))
    if sheet.powers:  # `switch` takes either
        fields.distinct("powers", [each.name for each in sheet.switchables])
    return enlist(fields, replace(sheet, levels=tuple(_respelt(each, sheet) for each in sheet.levels)), VITALS)


def _respelt(purchase: Purchase, sheet: HeroSheet) -> Purchase:
    """A level for "Leg Sweep" is one for Legsweep, unless an attack goes by that name."""
    book = {run_together(name): name for name in maneuvers_of(sheet)}
    unknown = unknown_names(purchase, sheet)
    names = (book.get(run_together(name), name) if name in unknown else name for name in purchase.names)
    return replace(purchase, names=tuple(names))


def _style(fields: Fields, learnt: Sequence[str]) -> tuple[str, list[str]]:
    fields.require("maneuvers")
    return fields.name().casefold(), fields.among("maneuvers", fields.texts("maneuvers"), learnt)


def _purchase(fields: Fields, edition: Edition, styles: dict[str, list[str]]) -> Purchase:
    fields.require("cost")
    only = fields.choice("only", tuple(_ONLY), None)
    return buy(
        name=fields.name(),
        count=fields.number("count", 1, 1, 100),
        cost=fields.number("cost", ALL_COMBAT_COST[edition], 1, 100),
        covering=tuple(name for word in fields.texts("with") for name in styles.get(word.casefold(), [word])),
        limitation=fields.text("limitation"),
        allow=fields.text("allow"),
        only=_ONLY[only] if only else None,
        edition=edition,
    )


def _penalty_levels(fields: Fields) -> PenaltyLevels:
    fields.require("against")
    count, against = fields.number("count", 1, 1, 100), fields.choice("against", PENALTIES, "other")
    return PenaltyLevels(fields.name(), count, against, fields.texts("with"), fields.flag("group"))


def _reflexes(fields: Fields) -> Reflexes:
    fields.require("bonus", "with")
    return Reflexes(fields.number("bonus", 0, 1, 999), fields.texts("with"))
