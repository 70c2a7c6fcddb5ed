"""Why an entry came out as it did: its dice, sums, rules and effects."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import astuple, replace

from phasekeeper.domain.correction import AMEND_ONLY
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.disputes import DISPUTE
from phasekeeper.domain.entries import Amended, Disputed, Entry, Redone, Ruled, Undone, step_in
from phasekeeper.domain.fight import UNDO
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.messages import Event
from phasekeeper.domain.play import Past
from phasekeeper.domain.step import Instruction, Step
from phasekeeper.domain.terms import Sum
from phasekeeper.domain.timeline import Fight, Place, place_in
from phasekeeper.projections.amendment import Amendment, amendment
from phasekeeper.projections.effects import Comparer, Effect, sheet_changes
from phasekeeper.projections.narration import Told, fate, step_story, told_as
from phasekeeper.projections.sentences import sentence
from phasekeeper.projections.throws import ShownDice, throws
from phasekeeper.projections.understood import understood

_RULES: dict[type, str] = {Disputed: DISPUTE, Ruled: DISPUTE, Undone: UNDO, Redone: UNDO}
_OUTCOMES = {"stands": "Ruled to stand", "conceded": "Conceded", "withdrawn": "Withdrawn"}
_rule = attrgetter("rule")

ReadsBack = Callable[[Instruction, AnyState], bool]  # whether its typed words mean what is stored with them


class Ruling(Struct, frozen=True):
    """One event: what happened, and the sums behind it as they were recorded."""

    text: str
    sums: Sequence[Sum]
    rule: str


class DisputeNote(Struct, frozen=True):
    """A dispute of an entry, or what closed one."""

    entry: int
    outcome: str
    text: str


class FirstRuling(Struct, frozen=True):
    """How an entry was ruled before it was amended."""

    text: str
    dice: Sequence[ShownDice]
    rulings: Sequence[Ruling]

    @property
    def sums(self) -> list[Sum]:
        return [value for ruling in self.rulings for value in ruling.sums]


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
    first: FirstRuling | None = None
    tries: int = 1


def explain(
    past: Past, fight: Fight, number: int, reads_back: ReadsBack, comparer: Comparer | None = None
) -> Explanation:
    """The standing version of an entry or, if it is struck, the one recorded."""
    entry = past.entry(number)
    status, standing = fate(entry, past, fight)
    story = told_as(entry, past, fight, status, standing)
    recorded, is_amended = place_in(entry, number), story.status == "amended"
    bare = Explanation(
        told=story,
        time=entry.time,
        typed="",
        dice=(),
        rulings=(),
        effects=(),
        rules=list(filter(None, [_RULES.get(type(entry))])),
        pleas=list(pleas(past, fight, number)),
        amended_in=standing.holder if standing and is_amended else None,
        about=referred_to(entry),
        tries=fight.tries.of(number),
    )
    if isinstance(entry, Amended) and not is_amended:
        return _of_amendment(bare, past, amendment(past, entry), reads_back)
    if not (place := standing or recorded) or not recorded:
        return bare
    comparer = comparer or Comparer()
    before, after = comparer.around(past, place)
    return replace(
        _with_rulings(bare, [place.step]),
        typed=_command(place.step.instruction, before, reads_back),
        dice=throws(place.step, [recorded.step]),
        effects=[*sheet_changes(before, after), *comparer.effects(before, after)],
        first=_first(recorded) if is_amended else None,
    )


def _of_amendment(bare: Explanation, past: Past, found: Amendment, reads_back: ReadsBack) -> Explanation:
    """The rulings and dice of its own steps, and any dice that later steps had to roll for it."""
    own, named, change = own_steps(found), found.named, found.entry.change
    new = {each.number: each.new_dice for each in found.new_rolls}
    dice = []
    for step in own:
        fresh = {(each.purpose, each.shown) for each in new.pop(step.number, ())}
        earlier = [each.was.step for each in found.revisions.values() if each.was and each.number == step.number]
        dice += [replace(each, new=(each.purpose, each.shown) in fresh) for each in throws(step, earlier)]
    dice += [replace(each, purpose=f"entry {n}, {each.purpose}") for n, thrown in new.items() for each in thrown]
    place, explained = named.was or named.now, _with_rulings(bare, own)
    is_changed = named.was and (not named.now or named.was.step.events != named.now.step.events)
    return replace(
        explained,
        typed=_command(change.instruction, place.state_before(past), reads_back)
        if change.instruction and place
        else "",
        dice=dice,
        effects=found.effects,
        rules=[*explained.rules, *([AMEND_ONLY] if change.only else [])],
        first=_first(named.was) if named.was and is_changed else None,
    )


def _with_rulings(bare: Explanation, steps: Sequence[Step]) -> Explanation:
    rulings = [ruling for step in steps for ruling in rulings_of(step)]
    return replace(bare, rulings=[each for each in rulings if each.text or each.sums], rules=rules_of(rulings))


def _first(place: Place) -> FirstRuling:
    return FirstRuling(
        step_story(place.step), throws(place.step), [each for each in rulings_of(place.step) if each.sums]
    )


def _command(instruction: Instruction, before: AnyState, reads_back: ReadsBack) -> str:
    if not instruction.text:
        return ""
    return instruction.text if reads_back(instruction, before) else understood(instruction)


def pleas(past: Past, fight: Fight, number: int) -> Iterator[DisputeNote]:
    for entry in map(past.entry, fight.contested.get(number, ())):
        if isinstance(entry, Disputed):
            yield DisputeNote(entry.number, "Disputed", entry.text)
        elif isinstance(entry, Ruled):
            yield DisputeNote(entry.number, _OUTCOMES[entry.verdict], entry.text)
        elif (
            isinstance(entry, Amended)
            and entry.number not in fight.undone
            and {*entry.closes}.isdisjoint(fight.disputes)
        ):
            yield DisputeNote(entry.number, "Settled by the amendment", entry.change.reason)


def referred_to(entry: Entry) -> int | None:
    match entry:
        case Disputed(about=about) | Ruled(about=about) | Undone(struck=about) | Redone(restored=about):
            return about
        case Amended():
            return entry.change.about
    return None


def own_steps(found: Amendment) -> list[Step]:
    """The steps that an amendment changed or permitted, without those that it merely decided again."""
    entry = found.entry
    numbers = (entry.change.about, *entry.change.allowing)
    places = (each.now for number in numbers if (each := found.revisions.get(number)))
    correction = step if (step := step_in(entry, entry.number)) and step.is_correction else None
    return [*filter(None, [found.added, *(place.step for place in places if place), correction])]


def rulings_of(step: Step) -> list[Ruling]:
    return [Ruling(_in_full(event), sums_in(event), getattr(event, "rule", "")) for event in step.events]


def rules_of(rulings: Sequence[Ruling]) -> list[str]:
    cited = []
    for ruling in rulings:
        cited.append(ruling.rule)
        for value in ruling.sums:
            cited += map(_rule, value.terms)
    return list(dict.fromkeys(filter(None, cited)))


def sums_in(event: Event) -> list[Sum]:
    return [value for value in astuple(event) if type(value) is Sum]


def _in_full(event: Event) -> str:
    return f"{sentence(event)} {event.breach}" if isinstance(event, RuleLifted) else sentence(event)
