"""The fight in plain sentences, an entry at a time."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from phasekeeper.domain.correction import as_it_stands
from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.entries import Amended, Disputed, Entry, Forked, Opened, Played, Redone, Ruled, Undone, step_in
from phasekeeper.domain.play import Past
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import TITLES
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step
from phasekeeper.domain.timeline import Fight, Place
from phasekeeper.projections.amendment import Amendment, amendment
from phasekeeper.projections.effects import Effect
from phasekeeper.projections.games import VIEWS
from phasekeeper.projections.sentences import is_idle, listed, story
from phasekeeper.projections.throws import in_brief
from phasekeeper.projections.volley import is_volley, volley

Status = Literal["stands", "struck", "amended"]
GAINED, LOST = "Chances to act gained", "Chances to act lost"  # Phases, or a game's like
MOST_RETOLD = 3  # of the entries that an amendment changes; the log shows each in its own place too
MOST_LISTED = 12  # of its new rolls, and of one combatant's changes; `why` has them all
VERDICTS = {"stands": "stands", "conceded": "was wrong, but play stands"}


class Told(Struct, frozen=True):
    number: int
    text: str  # a volley takes several lines
    status: Status = "stands"
    original: str = ""  # what an amended entry first said
    disputed: bool = False
    routine: bool = False  # it only passes play on
    sender: str = ""  # the seat that it came from
    idle: bool = False  # it says only whose turn it is

    @property
    def marks(self) -> list[str]:
        marks: list[str] = [] if self.status == "stands" else [self.status]
        return marks + ["disputed"] * self.disputed + ([f"from {self.sender}"] if self.sender else [])


def told(entry: Entry, past: Past, fight: Fight) -> Told:
    """An entry as it reads at the time of `fight`: in its standing version, or struck."""
    return told_as(entry, past, fight, *fate(entry, past, fight))


def told_as(entry: Entry, past: Past, fight: Fight, status: Status, place: Place | None) -> Told:
    """For a caller who already has its `fate`."""
    number, first = entry.number, as_recorded(entry, past, fight)
    disputed = any(each.about == number for each in fight.disputes)
    sender = sender_of(entry, place)
    if place and status == "amended" and isinstance(entry, Amended):
        was = amendment(past, entry).first_told
        if was and step_story(place.step) != step_story(was.step):
            return Told(
                number, f"{first} {since(place, step_story(place.step))}", "amended", first, disputed, sender=sender
            )
    elif place and status == "amended":
        has_dice = place.step.rolled or place.step.instruction.dice
        text = f"{step_story(place.step)} {try_of(fight, number) if has_dice else ''}".strip()
        # A later entry whose figures have merely moved underneath it still reads the same.
        if text != first or _asked(place.step) != _asked(step_in(entry, number)):
            return Told(number, text, "amended", first, disputed, sender=sender)
    if status == "struck":
        return Told(number, first, "struck", disputed=disputed, sender=sender)
    routine = isinstance(entry, Played) and entry.step.routine
    return Told(
        number,
        first,
        disputed=disputed,
        routine=routine,
        sender=sender,
        idle=routine and is_idle(place.step.events if place else ()),
    )


def sender_of(entry: Entry, standing: Place | None) -> str:
    """A command that the GM has replaced is no longer the player's."""
    if isinstance(entry, Played):
        return (standing.step if standing else entry.step).instruction.sender
    return entry.sender if isinstance(entry, Disputed) else ""


def since(place: Place, story: str) -> str:
    """What has become of an amendment's own step, which a later one has decided again."""
    if place.step.is_correction:
        return f"(Entry {place.holder} has since worked the difference out again.)"
    return f"(Since entry {place.holder}, that reads: {story})"


def _asked(step: Step | None) -> object:
    return step and (step.instruction.commands, [(roll.faces, roll.called) for roll in step.instruction.dice])


def fate(entry: Entry, past: Past, fight: Fight) -> tuple[Status, Place | None]:
    """Whether an entry stands as it was recorded and, if it has been decided otherwise since, the version that does."""
    if entry.number in fight.undone:
        return "struck", None
    if (recorded := step_in(entry, entry.number)) is None:
        return "stands", None
    if (place := as_it_stands(past, fight.play, entry.number)) is None:
        return "struck", None
    if place.holder == entry.number or (place.step.events, place.step.instruction) == (
        recorded.events,
        recorded.instruction,
    ):
        return "stands", place
    return "amended", place


def step_story(step: Step) -> str:
    text = ("\n".join(volley(step)) if is_volley(step) else story(step.events)) or "No effect."
    if (reason := step.instruction.reason) and not any(isinstance(event, RuleLifted) for event in step.events):
        return f"{text} No rule had to be lifted. The GM's reason: {reason}"
    return text


def try_of(fight: Fight, number: int) -> str:
    if (tries := fight.tries.of(number)) == 1:
        return ""
    return f"(Try {tries}: this had been rolled before.)"


def as_recorded(entry: Entry, past: Past, fight: Fight) -> str:
    match entry:
        case Opened():
            return f"A fight in {TITLES[entry.rules]}. {story(entry.step.events)}".strip()
        case Played():
            return f"{step_story(entry.step)} {try_of(fight, entry.number)}".strip()
        case Amended():
            parts = (*_amendment(amendment(past, entry), fight.state.rules), try_of(fight, entry.number))
            return " ".join(filter(None, parts))
        case Undone():
            return " ".join((f"Entry {entry.struck} is struck out.", *_passed_over(entry, past)))
        case Redone():
            return f"Entry {entry.restored} is brought back."
        case Disputed():
            return f"{entry.by or 'The table'} disputes entry {entry.about}: {entry.text}"
        case Ruled(verdict="withdrawn"):
            return f"The dispute of entry {entry.about} is withdrawn{f': {entry.text}' if entry.text else '.'}"
        case Ruled():
            return f"Entry {entry.about} {VERDICTS[entry.verdict]}: {entry.text}"
        case Forked():
            return f"The fight forks here from {entry.parent}."


def _passed_over(entry: Undone, past: Past) -> Iterator[str]:
    if entry.passed:
        kinds = {number: "dispute" if isinstance(past.entry(number), Disputed) else "ruling" for number in entry.passed}
        yield f"Undo passed over {listed(f'the {kind} in entry {number}' for number, kind in kinds.items())}."
        if kinds[last := entry.passed[-1]] == "dispute":
            yield f"To take that back instead, `redo` and `withdraw {last}`."


def phases_changed(gained: Sequence[Moment], lost: Sequence[Moment], rules: str) -> list[str]:
    return [
        f"{verb}: {listed(f'{each.who} in {VIEWS[rules].when(each.time)}' for each in moments)}."
        for verb, moments in ((GAINED, gained), (LOST, lost))
        if moments
    ]


def revisions(entries: Sequence[int]) -> list[str]:
    """That the change has touched rulings which an older version of the rules made."""
    if not entries:
        return []
    named = f"Entries {listed(map(str, entries))} were" if entries[1:] else f"Entry {entries[0]} was"
    return [f"{named} first ruled under older rules. Today's rules now apply there."]


def net_change_in_words(effects: Sequence[Effect]) -> str:
    changes: dict[str, list[str]] = {}
    for each in effects:
        changes.setdefault(each.who, []).append(f"{each.what} {each.before} → {each.after}")
    parts = (f"{who}'s {', '.join(_at_most(each))}" for who, each in changes.items())
    return f"Net change: {'; '.join(parts) or 'none'}."


def heading(entry: Amended) -> str:
    change = entry.change
    return {
        "replace": f"Entry {change.about} is amended.",
        "drop": f"Entry {change.about} is dropped.",
        "insert": f"Inserted before entry {change.about}:",
        "late": f"Late, before entry {change.about}:",
    }[change.how]


def closed_in_words(entry: Amended) -> str:
    about = [str(number) for number in dict.fromkeys(each.about for each in entry.closes)]
    return f"That closes the dispute of entry {listed(about)}." if about else ""


def _at_most(texts: Sequence[str]) -> list[str]:
    return [*texts[:MOST_LISTED], *([f"and {len(texts) - MOST_LISTED} more"] if texts[MOST_LISTED:] else [])]


def _events(place: Place | None) -> Sequence[object]:
    """The same words may tell of other facts, as they do for any edit."""
    return place.step.events if place else ()


def _amendment(found: Amendment, rules: str) -> Iterator[str]:
    entry, named, change = found.entry, found.named, found.entry.change
    yield heading(entry)
    if found.added:
        yield step_story(found.added)
    was, now = (step_story(place.step) if place else "" for place in (named.was, named.now))
    if now and (was != now or change.how != "insert"):
        is_same = was == now and not found.added and _events(named.was) == _events(named.now)
        yield f"{'As before' if is_same else 'Now'}: {now}"
    if was and was != now:
        yield f"{f'Entry {change.about} was' if found.added else 'Was'}: {was}"
    for each in found.later[:MOST_RETOLD]:
        events = each.now.step.events if each.now else ()
        yield f"Entry {each.number} now: {story(events)}" if events else f"Entry {each.number} is not needed."
    if untold := found.later[MOST_RETOLD:]:
        yield f"It also changes {counted(len(untold), 'more entry', 'more entries')}."
    if found.dropped:
        yield f"Also dropped: {listed(map(str, found.dropped))}."
    if change.only:
        yield "Later play stands."
    if (own := step_in(entry, entry.number)) and own.is_correction:
        yield story(own.events)
    if rolls := [f"entry {each.number} ({in_brief(each.new_dice)})" for each in found.new_rolls]:
        yield f"The engine threw new dice in {', '.join(_at_most(rolls))}."
    yield from revisions(entry.revised)
    yield from phases_changed(entry.gained, entry.lost, rules)
    yield net_change_in_words(found.effects)
    yield closed_in_words(entry)
    if change.reason:
        yield f"The GM's reason: {change.reason}"
