"""The audit trail: wherever somebody objected, or the GM stepped in."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import astuple

from phasekeeper.domain.common import GM_WORD
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.entries import Amended, Disputed, Entry, Opened, Redone, Ruled, Undone, steps_of
from phasekeeper.domain.messages import subject
from phasekeeper.domain.step import Step
from phasekeeper.domain.timeline import STRUCK, Fight, Past, locate
from phasekeeper.projections.explanation import own_steps, referred_to, rules_of, rulings_of
from phasekeeper.projections.narration import Told, told

Kind = Literal["dispute", "permission", "correction", "struck", "play"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Item(Struct, frozen=True):
    told: Told
    time: datetime
    kinds: Sequence[Kind]
    about: int | None  # the entry that it refers to, whose combatants and rules it shares
    open: bool  # a dispute that awaits a ruling
    who: Sequence[str]
    rules: Sequence[str]
    typed: str

    @property
    def label(self) -> str:
        return "open dispute" if self.open else ", ".join(self.kinds)


class Filter(Struct, frozen=True):
    kinds: frozenset[Kind] = frozenset(KINDS) - {"play"}
    who: str = ""
    rule: str = ""
    text: str = ""
    entry: int | None = None
    open: bool = False

    def admits(self, item: Item) -> bool:
        words = f"{item.told.text} {item.told.original} {item.typed}".casefold()
        return (
            not self.kinds.isdisjoint(item.kinds)
            and (not self.who or self.who in item.who)
            and (not self.rule or self.rule in item.rules)
            and all(word in words for word in self.text.casefold().split())
            and self.entry in (None, item.told.number, item.about)
            and (item.open or not self.open)
        )


class Trail(Struct, frozen=True):
    filter: Filter
    items: Sequence[Item]


def trail(entries: Iterable[Entry], past: Past, fight: Fight, wanted: Filter) -> Iterator[Item]:
    for entry in entries:
        steps = _steps(entry, past, fight)
        kinds = _kinds(entry, steps, fight)
        # Most entries are plain play, and are passed over before any sentence is made of them.
        if not wanted.kinds.isdisjoint(kinds) and wanted.admits(item := _item(entry, steps, kinds, past, fight)):
            yield item


def _steps(entry: Entry, past: Past, fight: Fight) -> Sequence[Step]:
    if isinstance(entry, Amended):
        return own_steps(entry)
    place = locate(past, fight, entry.number) if entry.number in fight.moved else None
    return (place.step,) if place else steps_of(entry)


def _kinds(entry: Entry, steps: Sequence[Step], fight: Fight) -> list[Kind]:
    events = [event for step in steps for event in step.events]
    overruled = not isinstance(entry, Opened) and any(getattr(event, "rule", "") == GM_WORD for event in events)
    holds: dict[Kind, bool] = {
        "dispute": isinstance(entry, Disputed | Ruled) or (isinstance(entry, Amended) and bool(entry.closes)),
        "permission": any(isinstance(event, RuleLifted) for event in events),
        "correction": isinstance(entry, Amended) or overruled,
        "struck": isinstance(entry, Undone | Redone) or fight.moved.get(entry.number) == STRUCK,
    }
    return [kind for kind, held in holds.items() if held] or ["play"]


def _item(entry: Entry, steps: Sequence[Step], kinds: Sequence[Kind], past: Past, fight: Fight) -> Item:
    about = referred_to(entry)
    concerned = [*steps, *steps_of(past.entry(about))[:1]] if about else steps
    names = [name for step in concerned for name in _names(step, fight)]
    if isinstance(entry, Disputed) and entry.by in fight.state.combatants:
        names.append(entry.by)
    return Item(
        told=told(entry, past, fight),
        time=entry.time,
        kinds=kinds,
        about=about,
        open=any(each.raised == entry.number for each in fight.disputes),
        who=list(dict.fromkeys(names)),
        rules=rules_of([ruling for step in concerned for ruling in rulings_of(step)]),
        typed=steps[0].instruction.text if steps else "",
    )


def _names(step: Step, fight: Fight) -> Iterator[str]:
    """Whoever acts in a step, or is named in one of its events."""
    for event in step.events:
        yield from filter(None, [subject(event)])
        for field in astuple(event):
            values = field if isinstance(field, tuple) else (field,)
            yield from (each for each in values if isinstance(each, str) and each in fight.state.combatants)
