"""One plain sentence for each event. A game registers its own events here."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from phasekeeper.domain import common
from phasekeeper.domain.messages import Event
from phasekeeper.domain.table import PointedOut, RuleLifted

E = TypeVar("E", bound=Event)

TELLERS: dict[type[Event], Callable[[Any], str]] = {}


def tells(kind: type[E], teller: Callable[[E], str]) -> None:
    TELLERS[kind] = teller


def silent(*kinds: type[Event]) -> None:
    """Bookkeeping that the sentences around it already imply."""
    for kind in kinds:
        tells(kind, lambda _: "")


def sentence(event: Event) -> str:
    return TELLERS[type(event)](event)


def story(events: Iterable[Event]) -> str:
    return " ".join(filter(None, map(sentence, events)))


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


tells(RuleLifted, lambda e: f"The GM lifts {e.rule} ({e.reason}).")
tells(PointedOut, lambda e: e.text)
tells(common.FightStarted, lambda _: "The fight begins.")
tells(common.CombatantLeft, lambda e: f"{e.who} leaves the fight.")
tells(common.OptionSwitched, lambda e: f"Option {e.option} is {'on' if e.on else 'off'}.")
tells(common.ConditionGained, lambda e: f"{e.who} is {e.condition}.")
tells(common.ConditionEnded, lambda e: f"{e.who} is no longer {e.condition}.")
tells(
    common.VisibilityChanged,
    lambda e: f"{e.who} is {'hidden from' if e.hidden else 'revealed to'} the players.",
)
tells(common.NoteTaken, lambda e: f"Note: {e.text}")
