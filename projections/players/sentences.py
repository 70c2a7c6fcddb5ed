"""The allow-list: what the players are told of each event. One that is not entered here says nothing."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain import common, groups, rest
from phasekeeper.domain.decision import PointedOut, RuleLifted
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.explanation import sums_in
from phasekeeper.projections.players.health import health
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import sentence

E = TypeVar("E", bound=Event)


class Said(Struct, frozen=True):
    text: str = ""
    sums: Sequence[Sum] = ()
    dice: bool = True  # the party's own dice for it may be shown


Teller = Callable[[E, Sight], Said | str]

TELLERS: dict[type[Event], Teller[Any]] = {}
SECRET: set[type[Event]] = set()
THROWS: dict[str, list[type[Event]]] = {}  # each purpose of dice, with the events whose subject throws them

_ROLES = {"who", "target", "targets", "by", "attacker"}


def said(event: Event, sight: Sight) -> Said:
    """Nothing is ever said of an event whose subject is hidden."""
    teller, who = TELLERS.get(type(event)), subject(event)
    if teller is None or (who and not sight.sees(who)):
        return Said()
    told = teller(event, sight)
    return Said(told) if isinstance(told, str) else replace(told, sums=[*map(sight.sum, told.sums)])


def tells(kind: type[E], teller: Teller[E]) -> None:
    """The same words, whatever side the subject is on."""
    TELLERS[kind] = teller


def confides(kind: type[E], otherwise: Teller[E] = lambda event, sight: "", *, maker: str = "") -> None:
    """The GM's own sentence and sums if everyone in the event is of the party; else what `otherwise` says.

    `maker` is a field that is left empty for someone who has left the fight, and who may have been a foe.
    """

    def teller(event: E, sight: Sight) -> Said | str:
        names = named_in(event)
        if names and all(map(sight.shows, names)) and (not maker or getattr(event, maker)):
            return Said(sight.words(sentence(event)), sums_in(event))
        return otherwise(event, sight)

    TELLERS[kind] = teller


def withholds(*kinds: type[Event]) -> None:
    SECRET.update(kinds)


def throws_for(kind: type[Event], *purposes: str) -> None:
    """These dice are shown when the subject of the event is of the party."""
    for purpose in purposes:
        THROWS.setdefault(purpose, []).append(kind)


def named_in(event: Event) -> list[str]:
    names: list[str] = []
    for role in event.__struct_fields__:
        if role in _ROLES and (value := getattr(event, role)):
            names += [value] if isinstance(value, str) else value
    return names


def looks(event: Event, sight: Sight) -> str:
    """A foe's health, if the word for it has changed."""
    who = subject(event)
    now = health(sight.after, who)
    return "" if now == health(sight.before, who) else f"{who} looks {now}."


def naming(name: str, owner: str, sight: Sight) -> str:
    """The name of an attack or a weapon, or nothing. A foe's is not given if it holds a figure, as Blast 12d6 does."""
    return sight.words(name) if sight.shows(owner) or not any(char.isnumeric() for char in name) else ""


def using(name: str | None, owner: str, sight: Sight) -> str:
    return f" with {name}" if name and naming(name, owner, sight) else ""


def _condition(event: common.ConditionGained | common.ConditionEnded, sight: Sight) -> str:
    # Any other is a reminder of the GM's own.
    return sentence(event) if event.condition in RULESETS[sight.after.rules].conditions else ""


withholds(PointedOut, common.NoteTaken)

tells(RuleLifted, lambda e, sight: f"The GM lifts {e.rule}." if sight.ours else "")
tells(common.FightStarted, lambda e, _: "The fight begins.")
tells(common.CombatantLeft, lambda e, _: f"{e.who} leaves the fight.")
tells(common.OptionSwitched, lambda e, _: f"Option {e.option} is {'on' if e.on else 'off'}.")
tells(common.ConditionGained, _condition)
tells(common.ConditionEnded, _condition)
tells(common.VisibilityChanged, lambda e, sight: f"{e.who} appears." if sight.before[e.who].sheet.hidden else "")
tells(groups.FireHeld, lambda e, _: f"{e.who} holds fire.")
tells(rest.Rested, lambda e, _: sentence(e))
