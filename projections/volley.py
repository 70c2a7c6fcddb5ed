"""A group's attacks, told as a line for each attacker and a total. `why` has the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.groups import FireHeld
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.plural import counted
from phasekeeper.domain.step import Step
from phasekeeper.projections.sentences import listed, sentence, story

E = TypeVar("E", bound=Event)

_HARMS: dict[type[Event], Callable[[Any], dict[str, int]]] = {}
_MINOR: dict[type[Event], Callable[[Any], bool]] = {}


def harms(kind: type[E], amounts: Callable[[E], dict[str, int]]) -> None:
    """The event by which its subject loses so much of each gauge."""
    _HARMS[kind] = amounts


def minor(kind: type[E], when: Callable[[E], bool] = lambda _: True) -> None:
    _MINOR[kind] = when


def is_volley(step: Step) -> bool:
    return len(step.instruction.commands) > 1 and step.is_attack


def volley(step: Step) -> Iterator[str]:
    held = [event for event in step.events if isinstance(event, FireHeld)]
    lifted = [event for event in step.events if isinstance(event, RuleLifted)]
    shares = _shares(step, [event for event in step.events if not isinstance(event, FireHeld | RuleLifted)])
    yield from filter(None, (story(lifted), *map(_in_short, shares)))
    if held:
        names, targets = [each.who for each in held], list(dict.fromkeys(each.target for each in held))
        yield f"{listed(names)} {'hold' if names[1:] else 'holds'} fire, with {listed(targets)} down."
    if hits := [event for event in step.events if type(event) in _HARMS]:
        yield f"In all, from {counted(len(hits), 'hit')}: {' '.join(_losses(hits).values())}"


def _shares(step: Step, events: Sequence[Event]) -> list[list[Event]]:
    """A member's share begins with the first event that is about him, and is not harm that he suffers."""
    to_come, shares = [subject(command) for command in step.instruction.commands], [list[Event]()]
    hurt = set[str]()
    for event in events:
        who = subject(event)
        if type(event) in _HARMS:
            hurt.add(who)
        elif who in to_come and (who not in hurt or not sentence(event)):
            to_come, hurt = to_come[to_come.index(who) + 1 :], set()
            shares.append([])
        shares[-1].append(event)
    return shares


def _in_short(events: Sequence[Event]) -> str:
    losses, parts = _losses([event for event in events if type(event) in _HARMS]), []
    for event in events:
        if type(event) in _HARMS:
            parts.append(losses.pop(subject(event), ""))
        elif not (type(event) in _MINOR and _MINOR[type(event)](event)):
            parts.append(sentence(event))
    return " ".join(filter(None, parts))


def _losses(hits: Sequence[Event]) -> dict[str, str]:
    lost: dict[str, Counter[str]] = {}
    for event in hits:
        lost.setdefault(subject(event), Counter()).update(_HARMS[type(event)](event))
    return {
        who: f"{who} takes {listed(f'{count} {what}' for what, count in each.items() if count) or 'no damage'}."
        for who, each in lost.items()
    }
