"""One plain sentence for each event. A game registers its own events here."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, TypeVar

from phasekeeper.domain import common, groups, rest
from phasekeeper.domain.decision import PointedOut, RuleLifted
from phasekeeper.domain.messages import Event, subject

E = TypeVar("E", bound=Event)

TELLERS: dict[type[Event], Callable[[Any], str]] = {}
TURNS: set[type[Event]] = set()
ASIDES: set[type[Event]] = set()

_TOGETHER = ("join", "leave")
_DEED = re.compile(r" (join|leave|declare|hold|make|regain|set|spend|take)s\b(.*)")


def tells(kind: type[E], teller: Callable[[E], str]) -> None:
    TELLERS[kind] = teller


def silent(*kinds: type[Event]) -> None:
    """Bookkeeping that the sentences around it already imply."""
    for kind in kinds:
        tells(kind, lambda _: "")


def only_turns(*kinds: type[Event]) -> None:
    """Events that say no more than whose turn it is."""
    TURNS.update(kinds)


def only_at_the_table(*kinds: type[Event]) -> None:
    """Prompts, plans and settings, which are no part of the story afterwards."""
    ASIDES.update(kinds)


def is_idle(events: Iterable[Event]) -> bool:
    return all(type(event) in TURNS or not sentence(event) for event in events)


def sentence(event: Event) -> str:
    return TELLERS[type(event)](event)


def story(events: Iterable[Event]) -> str:
    return together((event, sentence(event)) for event in events)


def together(sentences: Iterable[tuple[Event, str]]) -> str:
    """Join sentences, each with its event. What several do in a row is told once: Ash, Birch and Cole join."""
    told: list[tuple[str, str]] = []
    for event, text in sentences:
        # One permission may lift a rule for each member of a group, or for each purchase.
        if text and not (isinstance(event, RuleLifted) and (subject(event), text) in told):
            told.append((subject(event), text))
    if len({who for who, _ in told}) < 3:
        return " ".join([text for _, text in told])
    parts: list[str] = []
    for deed, run in groupby(told, lambda each: _deed(*each)):
        names, texts = zip(*run, strict=True)
        if deed and len(set(names)) == len(names) > 2:
            parts.append(f"{listed(names)}{'' if deed.startswith(_TOGETHER) else ' each'} {deed}")
        else:
            parts += texts
    return " ".join(parts)


def _deed(who: str, text: str) -> str | None:
    """What the subject does, in the plural."""
    found = _DEED.fullmatch(text, len(who)) if who and text.startswith(who) else None
    return found[1] + found[2] if found else None


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


tells(RuleLifted, lambda e: f"The GM lifts {e.rule} ({e.reason}).")
only_at_the_table(common.OptionSwitched)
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
tells(groups.FireHeld, lambda e: f"{e.who} holds fire, since {e.target} is down.")
tells(rest.Rested, lambda e: f"{e.who} takes a {'full' if e.full else 'short'} rest.")
