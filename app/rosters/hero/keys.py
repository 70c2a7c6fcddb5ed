"""The keys of a HERO roster."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace

from phasekeeper.domain.hero.health.endurance import end_for
from phasekeeper.domain.hero.health.vitals import VITALS
from phasekeeper.domain.hero.levels.purchases import ALL_COMBAT_COST, Only, buy, unknown_names
from phasekeeper.domain.hero.maneuvers.martial import MARTIAL
from phasekeeper.domain.hero.mechanic import SWITCHED_POWERS, maneuvers_of
from phasekeeper.domain.hero.model.characteristics import (
    DEFENCES,
    RARE_DEFENCES,
    REDUCTIONS,
    characteristics_of,
    complete,
)
from phasekeeper.domain.hero.model.sheet import (
    EDITIONS,
    Automaton,
    ConstantPower,
    Defense,
    Edition,
    HeroSheet,
    PenaltyLevels,
    Purchase,
    Reflexes,
)
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.hero.attacks import read_attack, read_maneuver
from phasekeeper.rosters.roster import Roster, enlist
from phasekeeper.text import run_together

PENALTIES = ("range", "location", "block", "off hand", "unfamiliar", "cover", "size", "grabbed", "dcv", "other")

_PROTECTIONS = ("pd", "ed", *DEFENCES, *RARE_DEFENCES, "dcv")
_ONLY: dict[Literal["ocv", "dcv"], Only] = {"ocv": "offense", "dcv": "defense"}
_AUTOMATONS: tuple[Automaton, ...] = get_args(Automaton)


def read(documents: Sequence[Fields], rules: str) -> Roster:
    combatant = partial(_combatant, edition=EDITIONS[rules])
    groups = [group for document in documents for group in document.each("combatant", combatant)]
    return Roster(rules, tuple(sheet for group in groups for sheet in group))


def _combatant(fields: Fields, edition: Edition) -> list[HeroSheet]:
    name = fields.name()
    maneuvers = tuple(fields.each("maneuvers", read_maneuver))
    learnt = (*MARTIAL, *(maneuver.name for maneuver in maneuvers))
    styles = dict(fields.each("styles", partial(_style, learnt=learnt)))
    martial = (*fields.among("martial", fields.texts("martial"), learnt), *(m for s in styles.values() for m in s))
    sheet = HeroSheet(
        name=name,
        edition=edition,
        characteristics=complete(_values(fields, characteristics_of(edition)), edition),
        attacks=tuple(fields.each("attacks", partial(read_attack, edition=edition))),
        levels=tuple(fields.each("levels", partial(_purchase, edition=edition, styles=styles))),
        penalty_levels=tuple(fields.each("penalty_levels", _penalty_levels)),
        defense_maneuver=fields.number("defense_maneuver", 0, 0, 4),
        martial=tuple(dict.fromkeys(martial)),
        maneuvers=maneuvers,
        extra_dc=fields.number("extra_dc", 0, 0, 100),
        ranged_dc=fields.number("ranged_dc", 0, 0, 100),
        defenses=tuple(fields.each("defenses", _defense)),
        powers=tuple(fields.each("powers", _power)),
        immune=fields.texts("immune"),
        lightning_reflexes=fields.number("lightning_reflexes", 0, 0, 999),
        reflexes=tuple(fields.each("reflexes", _reflexes)),
        rapid_attack=fields.flag("rapid_attack"),
        two_weapon_fighting=fields.flag("two_weapon_fighting"),
        breakfall=fields.number("breakfall", None, 3, 99),
        automaton=fields.choice("automaton", _AUTOMATONS, None),
        minion=fields.number("minion", 0, 0, 9),
    )
    for key in ("attacks", "levels", "maneuvers", "defenses"):
        fields.distinct(key, (each.name for each in getattr(sheet, key)))
    if sheet.powers:  # `switch` takes either
        fields.distinct("powers", [each.name for each in sheet.defenses] + [each.name for each in sheet.powers])
    return enlist(fields, replace(sheet, levels=tuple(_respelt(each, sheet) for each in sheet.levels)), VITALS)


def _respelt(purchase: Purchase, sheet: HeroSheet) -> Purchase:
    """A level for "Leg Sweep" is one for Legsweep, unless an attack goes by that name."""
    book = {run_together(name): name for name in maneuvers_of(sheet)}
    unknown = unknown_names(purchase, sheet)
    names = (book.get(run_together(name), name) if name in unknown else name for name in purchase.names)
    return replace(purchase, names=tuple(names))


def _values(fields: Fields, keys: Sequence[str]) -> dict[str, int]:
    given = {key: value for key in keys if (value := fields.number(key, None)) is not None}
    for total in ("pd", "ed"):
        if total in given and given.get(f"r{total}", 0) > max(given[total], 0):
            fields.problem(f"r{total}", f"`r{total}` is the resistant part of `{total}`, so it cannot be more.")
    for key in REDUCTIONS:
        if given.get(key, 0) not in (0, 25, 50, 75):
            fields.problem(key, f"`{key}` is a percentage: 25, 50 or 75.")
    return given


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


def _defense(fields: Fields) -> Defense:
    name, given = fields.name(), _values(fields, _PROTECTIONS)
    totals = {total: given[f"r{total}"] for total in ("pd", "ed") if f"r{total}" in given}
    return Defense(
        name=name,
        values=totals | given,
        locations=fields.parsed("locations", _locations) or (),
        activation=fields.number("activation", None, 3, 18),
        end=fields.number("end", 0, low=0),
        on=fields.flag("on", default=True),
    )


def _power(fields: Fields) -> ConstantPower:
    fields.require("power")
    power = fields.choice("power", tuple(SWITCHED_POWERS), "")
    usual = end_for(SWITCHED_POWERS[power].points, 10) if power else 0
    return ConstantPower(
        name=fields.name(),
        power=power,
        end=fields.number("end", usual, low=0),
        tags=fields.texts("tags"),
        against=fields.texts("against"),
        on=fields.flag("on"),
        persistent=fields.flag("persistent"),
    )


def _locations(text: str) -> tuple[int, ...]:
    rolls: set[int] = set()
    for span in text.replace("–", "-").split(","):
        ends = [int(end) if end.strip().isdecimal() and len(end) < 9 else 0 for end in span.split("-")]
        if len(ends) > 2 or not 3 <= ends[0] <= ends[-1] <= 18:
            raise BadInput(f'"{text}" is no list of Hit Locations. Write rolls from 3 to 18, like "3-5, 9-13".')
        rolls.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(rolls))
