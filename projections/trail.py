"""The audit trail: wherever somebody objected, and every way in which the GM can lean on a fight."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import astuple, replace

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import is_foreseeable
from phasekeeper.domain.entries import Amended, Disputed, Entry, Forked, Opened, Played, Redone, Ruled, Undone, steps_of
from phasekeeper.domain.messages import subject
from phasekeeper.domain.play import Past
from phasekeeper.domain.step import Step, after_step
from phasekeeper.domain.timeline import Fight, Place
from phasekeeper.projections import leaning
from phasekeeper.projections.amendment import amendment, standing_play
from phasekeeper.projections.effects import sheet_changes
from phasekeeper.projections.explanation import own_steps, referred_to, rules_of, rulings_of
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import Told, fate, net_change_in_words, told

Kind = Literal[
    "dispute",
    "permission",
    "correction",
    "effect",
    "hurt",
    "mod",
    "cast",
    "reroll",
    "lapsed",
    "unused",
    "fork",
    "struck",
    "check",
    "map",
    "typed",
    "seat",
    "play",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
USUAL = frozenset(KINDS) - {"check", "map", "typed", "seat", "play"}
# As `audit` takes them, and as they are counted.
NAMES: dict[Kind, str] = {
    kind: kind if kind in ("cast", "lapsed", "unused", "struck", "map", "typed") else f"{kind}s" for kind in KINDS[:-1]
}
NO_SIDE, NOBODY = "foes", "nobody"


class Item(Struct, frozen=True):
    told: Told
    time: datetime
    kinds: Sequence[Kind]
    about: int | None  # the entry that it refers to, whose combatants and rules it shares
    open: bool  # a dispute that awaits a ruling
    who: Sequence[str]
    rules: Sequence[str]
    typed: str  # only to be searched: `why` gives the command

    @property
    def label(self) -> str:
        kinds = ", ".join([each for each in self.kinds if each in USUAL] or self.kinds)
        return ("open dispute" if self.open else kinds) + (self.told.sender and f" (from {self.told.sender})")


class Filter(Struct, frozen=True):
    kinds: frozenset[Kind] = USUAL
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
    sides: Mapping[str, Mapping[Kind, int]]  # over the whole fight, by the side of whoever an entry is about
    helped: Mapping[str, Sequence[int]]  # by side, the entries in which the GM's word left it better off
    hindered: Mapping[str, Sequence[int]]
    foreseeable: bool

    def count_lines(self) -> list[str]:
        counts = []
        for side in sorted({*self.sides, *self.helped, *self.hindered}):
            own, helped, hindered = self.sides.get(side, {}), self.helped.get(side, ()), self.hindered.get(side, ())
            leant = f"helped {len(helped)}, hindered {len(hindered)}" if helped or hindered else ""
            kinds = ", ".join(f"{NAMES[kind]} {own[kind]}" for kind in NAMES if own.get(kind))
            counts.append(f"{side}: {' · '.join(filter(None, (leant, kinds)))}")
        seeded = "The seed was chosen, so whoever knows it can foresee the engine's dice."
        return [*counts, *([seeded] if self.foreseeable else [])]


def trail(entries: Iterable[Entry], past: Past, fight: Fight, wanted: Filter) -> Trail:
    lapsed = view_of(fight.state).lapsed(standing_play(past, fight))
    items: list[Item] = []
    side_of: dict[str, str] = {}
    counts: dict[str, Counter[Kind]] = defaultdict(Counter)
    helped: dict[str, list[int]] = {}
    hindered: dict[str, list[int]] = {}
    for entry in entries:
        steps, is_struck = _steps(entry, past, fight)
        for command in (command for step in steps for command in step.instruction.commands):
            if sheet := getattr(command, "sheet", None):
                side_of[sheet.name] = sheet.side or NO_SIDE
        kinds = _kinds(entry, steps, fight, is_struck=is_struck, has_lapsed=entry.number in lapsed)
        if counted := _counted(entry, kinds, is_struck=is_struck):
            about = referred_to(entry)
            concerned = [*steps[:1], *(steps_of(past.entry(about))[:1] if about else ()), *steps_of(entry)[:1]]
            for side in _sides(concerned, side_of) or [NOBODY]:
                counts[side].update(each for each in counted if each != "lapsed")
        # An amendment that a later one has dropped is weighed, as that one is weighed against it.
        is_void = entry.number in fight.undone if isinstance(entry, Amended) else is_struck
        if not (is_void or USUAL.isdisjoint(counted)):
            gains: Counter[str] = Counter()
            for name, by in _gains(entry, past, fight).items():
                gains[side_of.get(name, NOBODY)] += by
            for side in (side for side, by in gains.items() if by and side != NOBODY):
                (helped if gains[side] > 0 else hindered).setdefault(side, []).append(entry.number)
            for side in _sides_allowed(entry, side_of):
                if entry.number not in helped.setdefault(side, []):
                    helped[side].append(entry.number)
        if who := lapsed.get(entry.number):
            counts[side_of.get(who, NO_SIDE)]["lapsed"] += 1
        # Most entries are plain play, and are passed over before any sentence is made of them.
        if not wanted.kinds.isdisjoint(kinds) and wanted.admits(item := _item(entry, steps, kinds, past, fight)):
            items.append(item)
    sides = {side: dict(each) for side, each in sorted(counts.items()) if each}
    return Trail(wanted, items, sides, helped, hindered, is_foreseeable(fight.seed))


def _steps(entry: Entry, past: Past, fight: Fight) -> tuple[Sequence[Step], bool]:
    status, place = fate(entry, past, fight)
    if isinstance(entry, Amended):
        return own_steps(amendment(past, entry)), status == "struck"
    return (place.step,) if place else steps_of(entry), status == "struck"


def _kinds(entry: Entry, steps: Sequence[Step], fight: Fight, *, is_struck: bool, has_lapsed: bool) -> list[Kind]:
    commands = [] if isinstance(entry, Opened) else [each for step in steps for each in step.instruction.commands]
    dice = [roll for step in steps for roll in step.instruction.dice]
    holds: dict[Kind, bool] = {
        "dispute": isinstance(entry, Disputed | Ruled) or (isinstance(entry, Amended) and bool(entry.closes)),
        "permission": any(isinstance(event, RuleLifted) for step in steps for event in step.events),
        "correction": isinstance(entry, Amended),
        "mod": any(True for each in commands for _ in leaning.modifiers_in(each)),
        "reroll": fight.tries.of(entry.number) > 1,
        "lapsed": has_lapsed,
        # Dice that could not be right get a command refused if they are needed, and so could sift the engine's rolls.
        "unused": any(step.rolled and roll.spare for step in steps_of(entry)[:1] for roll in step.instruction.dice)
        and not isinstance(entry, Amended),
        "fork": isinstance(entry, Forked),
        "struck": isinstance(entry, Undone | Redone) or is_struck,
        "check": any(each.is_check for each in commands),
        "map": any(map(leaning.rests_on_map, commands)),
        "typed": any(not roll.spare for roll in dice),
        "seat": any(step.instruction.sender for step in steps) or (isinstance(entry, Disputed) and bool(entry.sender)),
    }
    by_word = {command.discretion for command in commands}
    return [kind for kind in KINDS if holds.get(kind) or kind in by_word] or ["play"]


def _counted(entry: Entry, kinds: Sequence[Kind], *, is_struck: bool) -> list[Kind]:
    """Each thing counts once: a dispute without its ruling, and a struck entry without its undo, or what it held."""
    if is_struck:
        return ["struck"]
    if isinstance(entry, Undone | Redone | Ruled):
        return []
    if (
        isinstance(entry, Amended) and entry.change.how == "replace"
    ):  # what it now holds counts in the entry's own place
        return [kind for kind in kinds if kind in ("correction", "reroll")]
    return [kind for kind in kinds if kind != "play" and (kind != "dispute" or isinstance(entry, Disputed))]


def _gains(entry: Entry, past: Past, fight: Fight) -> leaning.Gains:
    """Play is weighed as it was first recorded, since an amendment of it is weighed too."""
    if isinstance(entry, Amended):
        found = amendment(past, entry)
        return leaning.between(found.before.state, found.after.state)
    if not isinstance(entry, Played):
        return {}
    if not any(command.discretion for command in entry.step.instruction.commands):
        return leaning.by_roll(entry.step)
    status, place = fate(entry, past, fight)
    place = place if place and status == "stands" else Place(entry.step, entry.number)
    return leaning.by_word(entry.step, place.state_before(past))


def _sides_allowed(entry: Entry, side_of: Mapping[str, str]) -> list[str]:
    """Those whose later play an amendment lets break a rule, whatever else it does to them."""
    if not isinstance(entry, Amended):
        return []
    allowed = (step for step in entry.steps if step.number in entry.change.allowing and step.lifted)
    return [side for step in allowed for side in _sides([step], side_of)]


def _sides(steps: Sequence[Step], side_of: Mapping[str, str]) -> list[str]:
    for step in steps:
        commands = step.instruction.commands
        names = [who for each in commands for who in ([subject(each)] if subject(each) else each.aimed_at)]
        if step.completes and not names:
            names = [subject(event) for event in step.events if hasattr(event, "target")][:1]
        names = names or [subject(event) for event in step.events if event.is_blow]
        if sides := list(dict.fromkeys(side_of[who] for who in names if who in side_of)):
            return sides
    return []


def _item(entry: Entry, steps: Sequence[Step], kinds: Sequence[Kind], past: Past, fight: Fight) -> Item:
    about = referred_to(entry)
    concerned = [*steps, *steps_of(past.entry(about))[:1]] if about else steps
    names = [name for step in concerned for name in _names(step, fight)]
    if isinstance(entry, Disputed) and entry.by in fight.state.combatants:
        names.append(entry.by)
    if isinstance(entry, Amended):
        names += [each.who for each in amendment(past, entry).effects]
    return Item(
        told=_with_edits(entry, past, fight) if "cast" in kinds else told(entry, past, fight),
        time=entry.time,
        kinds=kinds,
        about=about,
        open=any(each.raised == entry.number for each in fight.disputes),
        who=list(dict.fromkeys(names)),
        rules=rules_of([ruling for step in concerned for ruling in rulings_of(step)]),
        typed=steps[0].instruction.text if steps else "",
    )


def _with_edits(entry: Entry, past: Past, fight: Fight) -> Told:
    story = told(entry, past, fight)
    if not (place := fate(entry, past, fight)[1]):
        return story
    before = place.state_before(past)
    after = after_step(before, place.step)
    edits = [each for each in sheet_changes(before, after) if each.what != "hidden"]  # the story has that
    return replace(story, text=f"{story.text} {net_change_in_words(edits)}") if edits else story


def _names(step: Step, fight: Fight) -> Iterator[str]:
    """Whoever acts in a step, or is named in one of its events."""
    for event in step.events:
        yield from filter(None, [subject(event)])
        for field in astuple(event):
            values = field if isinstance(field, tuple) else (field,)
            yield from (each for each in values if isinstance(each, str) and each in fight.state.combatants)
