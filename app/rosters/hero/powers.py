"""The keys of a defence, and of a Constant power, in a HERO roster."""

from collections.abc import Sequence
from typing import Literal

from phasekeeper.domain.hero.mechanic import SWITCHED_POWERS
from phasekeeper.domain.hero.model.characteristics import DEFENCES, RARE_DEFENCES, REDUCTIONS
from phasekeeper.domain.hero.model.measures import end_for
from phasekeeper.domain.hero.model.sheet import ConstantPower, Defense, Edition
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.hero.abilities import read_changes, read_continuing, read_time, read_usage
from phasekeeper.rosters.hero.fitting import check_power

_PROTECTIONS = ("pd", "ed", *DEFENCES, *RARE_DEFENCES, "dcv")
_ABLATIVE: tuple[Literal["body", "stun"], ...] = ("body", "stun")


def read_values(fields: Fields, keys: Sequence[str]) -> dict[str, int]:
    numbers = {key: fields.number(key, None, sign="%" if key in REDUCTIONS else "") for key in keys}
    given = {key: value for key, value in numbers.items() if value is not None}
    for total in ("pd", "ed"):
        if total in given and given.get(f"r{total}", 0) > max(given[total], 0):
            fields.problem(f"r{total}", f"`r{total}` is the resistant part of `{total}`, so it cannot be more.")
    for key in REDUCTIONS:
        if given.get(key, 0) not in (0, 25, 50, 75):
            fields.problem(key, f"`{key}` is a percentage: 25, 50 or 75.")
    return given


def read_defense(fields: Fields) -> Defense:
    name, given = fields.name(), read_values(fields, _PROTECTIONS)
    totals = {total: given[f"r{total}"] for total in ("pd", "ed") if f"r{total}" in given}
    return Defense(
        name=name,
        values=totals | given,
        locations=fields.parsed("locations", _locations) or (),
        end=fields.number("end", 0, low=0),
        on=fields.flag("on", default=not fields.has("charges")),
        only=fields.texts("only"),
        never=fields.texts("except"),
        immune=fields.texts("immune"),
        constant=fields.flag("constant"),
        conscious=fields.flag("conscious"),
        ablative=fields.choice("ablative", _ABLATIVE, None),
        **read_usage(fields),
        continuing=read_continuing(fields),
    )


def read_power(fields: Fields, edition: Edition) -> ConstantPower:
    fields.require("power")
    name, word = fields.name(), fields.choice("power", tuple(SWITCHED_POWERS), "")
    power, usage = SWITCHED_POWERS.get(word), read_usage(fields)
    always, levels = (
        bool(power and power.always_on and edition not in power.costs_end),
        fields.number("levels", 0, 0, 999),
    )
    fields.require(*(power.needs if power else ()))
    points = usage["active_points"] or (power.points(levels, edition) if power else 0)
    charged = usage["charges"] is not None
    found = ConstantPower(
        name=name,
        power=word,
        end=fields.number("end", 0 if always or charged else end_for(points, 10), low=0),
        against=fields.texts("against"),
        on=fields.flag("on", default=always and not charged),
        persistent=fields.flag("persistent", default=always),
        levels=levels,
        changes=read_changes(fields, edition),
        affects=fields.text("affects").casefold(),
        attack=fields.text("attack") or name * bool(power and power.has_attack),
        every=read_time(fields, "every"),
        fade=read_time(fields, "fade"),
        most=fields.number("most", 0, low=0),
        only_restores=fields.flag("only_restores"),
        **usage,
        continuing=read_continuing(fields),
    )
    check_power(fields, found)
    return found


def _locations(text: str) -> tuple[int, ...]:
    rolls: set[int] = set()
    for span in text.replace("–", "-").split(","):
        ends = [int(end) if end.strip().isdecimal() and len(end) < 9 else 0 for end in span.split("-")]
        if len(ends) > 2 or not 3 <= ends[0] <= ends[-1] <= 18:
            raise BadInput(f'"{text}" is no list of Hit Locations. Write rolls from 3 to 18, like "3-5, 9-13".')
        rolls.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(rolls))
