"""Why an entry came out as it did: its dice, sums, rules and effects."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple, replace

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.dice import Roll
from phasekeeper.domain.entries import Amended, Disputed, Entry, Redone, Ruled, Undone, steps_of
from phasekeeper.domain.fight import DISPUTE, UNDO
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Event
from phasekeeper.domain.step import Step, evolve
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import Fight, Past, Place, locate, place_in, state_after
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import Told, told
from phasekeeper.projections.sentences import sentence

_RULES: dict[type, str] = {Disputed: DISPUTE, Ruled: DISPUTE, Undone: UNDO, Redone: UNDO}


class Ruling(Struct, frozen=True):
    """One event: what happened, and the sums behind it as they were recorded."""

    text: str
    sums: Sequence[Sum]
    rule: str


class ShownDice(Struct, frozen=True):
    purpose: str
    shown: str
    by: str  # "table" or "engine"
    spare: bool = False
    new: bool = False  # first rolled for an amendment

    @property
    def remarks(self) -> str:
        return (", not needed" if self.spare else "") + (", newly rolled" if self.new else "")

    def __str__(self) -> str:
        return f"{self.purpose}: {self.shown} (the {self.by}'s{self.remarks})"


class Effect(Struct, frozen=True):
    who: str
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.who}'s {self.what}: {self.before} → {self.after}"


class DisputeNote(Struct, frozen=True):
    """A dispute of an entry, or the ruling on one."""

    entry: int
    outcome: str  # "Disputed", "Ruled to stand" or "Conceded"
    text: str


class Explanation(Struct, frozen=True):
    told: Told
    time: datetime
    typed: str
    dice: Sequence[ShownDice]
    rulings: Sequence[Ruling]
    effects: Sequence[Effect]
    rules: Sequence[str]
    pleas: Sequence[DisputeNote]
    amended_in: int | None = None
    about: int | None = None  # the entry that a dispute, a ruling, an undo or an amendment refers to
    title: str = ""  # for a value that is explained, in place of an entry


def explain(past: Past, fight: Fight, number: int) -> Explanation:
    """The standing version of an entry or, if it is struck, the one recorded."""
    entry = past.entry(number)
    standing = locate(past, fight, number)
    place = standing or place_in(entry, number)
    steps, changes = _consequences(past, entry, place)
    rulings = [ruling for step in steps for ruling in rulings_of(step)]
    story = told(entry, past, fight)
    if isinstance(entry, Amended):
        typed, dice = (
            entry.change.instruction.text if entry.change.instruction else "",
            _amendment_dice(past, entry, steps),
        )
    else:
        typed = place.step.instruction.text if place else ""
        dice = throws(place.step, first=steps_of(entry)[0]) if place else []
    return Explanation(
        told=story,
        time=entry.time,
        typed=typed,
        dice=dice,
        rulings=[ruling for ruling in rulings if ruling.text or ruling.sums],
        effects=changes,
        rules=[*rules_of(rulings), *filter(None, [_RULES.get(type(entry))])],
        pleas=list(pleas(past, fight, number)),
        amended_in=standing.holder.number if standing and story.status == "amended" else None,
        about=referred_to(entry),
    )


def pleas(past: Past, fight: Fight, number: int) -> Iterator[DisputeNote]:
    for entry in map(past.entry, fight.contested.get(number, ())):
        if isinstance(entry, Disputed):
            yield DisputeNote(entry.number, "Disputed", entry.text)
        elif isinstance(entry, Ruled):
            yield DisputeNote(entry.number, "Ruled to stand" if entry.verdict == "stands" else "Conceded", entry.text)


def referred_to(entry: Entry) -> int | None:
    match entry:
        case Disputed(about=about) | Ruled(about=about) | Undone(struck=about) | Redone(restored=about):
            return about
        case Amended():
            return entry.change.about
    return None


def own_steps(entry: Amended) -> list[Step]:
    """The steps that an amendment changed or permitted, without those that it merely decided again."""
    numbers = {entry.number, entry.change.about, *entry.change.allowing}
    return [*filter(None, [entry.corrected]), *(step for step in entry.steps if step.number in numbers)]


def _consequences(past: Past, entry: Entry, place: Place | None) -> tuple[list[Step], list[Effect]]:
    if isinstance(entry, Amended):
        return own_steps(entry), effects(state_after(past, entry.follows), state_after(past, entry.number))
    if place is None:
        return [], []
    before = place.state_before(past)
    return [place.step], effects(before, evolve(before, (place.step,)))


def _amendment_dice(past: Past, entry: Amended, own: Sequence[Step]) -> list[ShownDice]:
    """The dice of its own steps, and any that later steps had to roll for it."""
    dice, numbers = [], {step.number for step in own}
    for step in (*own, *(step for step in entry.steps if step.number not in numbers)):
        first = place_in(past.entry(step.number), step.number)
        for throw in throws(step, first=first.step if first else None):
            if step.number in numbers:
                dice.append(throw)
            elif throw.new:
                dice.append(replace(throw, purpose=f"entry {step.number}, {throw.purpose}"))
    return dice


def rulings_of(step: Step) -> list[Ruling]:
    return [Ruling(_in_full(event), list(sums_in(event)), getattr(event, "rule", "")) for event in step.events]


def rules_of(rulings: Sequence[Ruling]) -> list[str]:
    cited = (
        rule for each in rulings for rule in (each.rule, *(term.rule for value in each.sums for term in value.terms))
    )
    return list(dict.fromkeys(filter(None, cited)))


def sums_in(event: Event) -> Iterator[Sum]:
    return (value for value in astuple(event) if isinstance(value, Sum))


def _in_full(event: Event) -> str:
    return f"{sentence(event)} {event.breach}" if isinstance(event, RuleLifted) else sentence(event)


def throws(step: Step, *, first: Step | None = None) -> list[ShownDice]:
    """A step's dice. The engine's are marked as new if its `first` version had not rolled them."""
    thrown = {roll.purpose: len(roll.faces) for roll in (first or step).rolled}
    dice = [ShownDice(roll.purpose, _shown(roll), "table", roll.spare) for roll in step.instruction.dice]
    for roll in step.rolled:
        old = thrown.get(roll.purpose, 0)
        for faces, new in ((roll.faces[:old], False), (roll.faces[old:], True)):
            if faces:
                dice.append(ShownDice(roll.purpose, " ".join(map(str, faces)), "engine", new=new))
    return dice


def _shown(roll: Roll) -> str:
    called = (f"{name} {value}" for name, value in roll.called.items())
    return " ".join(map(str, roll.faces)) or f"called {', '.join(called)}"


def effects(before: AnyState, after: AnyState) -> list[Effect]:
    """Every figure that differs between two states."""
    found = []
    for who, now in after.combatants.items():
        if who in before.combatants and (before.combatants[who] != now or before.options != after.options):
            old, new = figures(before, who), figures(after, who)
            found += [
                Effect(who, what, old.get(what, "none"), new.get(what, "none"))
                for what in old | new
                if old.get(what) != new.get(what)
            ]
    return found


def figures(state: AnyState, who: str) -> dict[str, str]:
    gauges = {gauge.name.upper(): str(gauge.now) for gauge in RULESETS[state.rules].gauges(state, who)}
    sums = {value.label: str(value.total) for value in view_of(state).sums(state, who)}
    return gauges | sums | {"conditions": ", ".join(state[who].conditions) or "none"}
