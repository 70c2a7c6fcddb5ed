"""The keys of a HERO roster."""

from collections.abc import Sequence
from typing import Literal

from phasekeeper.domain.hero.characteristics import CHARACTERISTICS, complete
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.health import VITALS
from phasekeeper.domain.hero.purchases import buy
from phasekeeper.domain.hero.sheet import KINDS, Attack, HeroSheet, Purchase
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.roster import Roster, enlist

_DEFENSES: tuple[Literal["pd", "ed"], ...] = ("pd", "ed")
_LOWERED: tuple[Literal["ocv", "dcv"], ...] = ("ocv", "dcv")


def read(documents: Sequence[Fields], rules: str) -> Roster:
    groups = [group for document in documents for group in document.each("combatant", _combatant)]
    return Roster(rules, tuple(sheet for group in groups for sheet in group))


def _combatant(fields: Fields) -> list[HeroSheet]:
    name = fields.name()
    given = {key: value for key in CHARACTERISTICS if (value := fields.number(key, None)) is not None}
    sheet = HeroSheet(
        name=name,
        characteristics=complete(given),
        attacks=tuple(fields.each("attacks", _attack)),
        levels=tuple(fields.each("levels", _purchase)),
        defense_maneuver=fields.number("defense_maneuver", 0, 0, 4),
        martial=fields.texts("martial"),
        extra_dc=fields.number("extra_dc", 0, 0, 100),
    )
    fields.distinct("attacks", (attack.name for attack in sheet.attacks))
    fields.distinct("levels", (purchase.name for purchase in sheet.levels))
    for total in _DEFENSES:
        if sheet[f"r{total}"] > max(sheet[total], 0):
            fields.problem(f"r{total}", f"`r{total}` is the resistant part of `{total}`, so it cannot be more.")
    return enlist(fields, sheet, VITALS)


def _attack(fields: Fields) -> Attack:
    fields.require("kind", *(["lowers"] if fields.has("negative") else ["damage"]))
    return Attack(
        name=fields.name(),
        kind=fields.choice("kind", KINDS, KINDS[0]),
        damage=fields.parsed("damage", Damage.parse),
        defense=fields.choice("defense", _DEFENSES, _DEFENSES[0]),
        str_min=fields.number("str_min", None, low=0),
        tags=fields.texts("tags"),
        advantages=fields.texts("advantages"),
        end=fields.number("end", None, low=0),
        negative=fields.number("negative", 0, 1, 100),
        lowers=fields.choice("lowers", _LOWERED, None),
    )


def _purchase(fields: Fields) -> Purchase:
    fields.require("cost")
    return buy(
        name=fields.name(),
        count=fields.number("count", 1, 1, 100),
        cost=fields.number("cost", 8, 1, 100),
        covering=fields.texts("with"),
        limitation=fields.text("limitation"),
        allow=fields.text("allow"),
    )
