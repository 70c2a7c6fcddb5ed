"""The fight in plain sentences, an entry at a time."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from phasekeeper.domain.entries import Amended, Disputed, Entry, Forked, Opened, Played, Redone, Ruled, Undone
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.state import Moment
from phasekeeper.domain.step import Step
from phasekeeper.domain.timeline import STRUCK, Fight, Past, locate, place_in
from phasekeeper.projections.games import VIEWS
from phasekeeper.projections.sentences import listed, story

Status = Literal["stands", "struck", "amended"]
GAINED, LOST = "Chances to act gained", "Chances to act lost"  # Phases, or a game's like
MOST_RETOLD = 3  # of the entries that an amendment changes; the log shows each in its own place too


class Told(Struct, frozen=True):
    number: int
    text: str
    status: Status = "stands"
    original: str = ""  # what an amended entry first said
    disputed: bool = False
    routine: bool = False  # it only passes play on

    @property
    def marks(self) -> list[str]:
        return [mark for mark, holds in ((self.status, self.status != "stands"), ("disputed", self.disputed)) if holds]


def told(entry: Entry, past: Past, fight: Fight) -> Told:
    """An entry as it reads at the time of `fight`: in its standing version, or struck."""
    number, first = entry.number, as_recorded(entry, fight.state.rules)
    disputed = any(each.about == number for each in fight.disputes)
    if fight.moved.get(number) == STRUCK:
        return Told(number, first, "struck", disputed=disputed)
    if isinstance(entry, Played) and number in fight.moved and (place := locate(past, fight, number)):
        text = step_story(place.step)
        if text != first:
            return Told(number, text, "amended", first, disputed)
    return Told(number, first, disputed=disputed, routine=isinstance(entry, Played) and entry.step.routine)


def step_story(step: Step) -> str:
    return story(step.events) or "No effect."


def as_recorded(entry: Entry, rules: str) -> str:
    match entry:
        case Opened():
            return f"A fight in {RULESETS[rules].title}. {story(entry.step.events)}".strip()
        case Played():
            return step_story(entry.step)
        case Amended():
            return _amendment(entry, rules)
        case Undone():
            return f"Entry {entry.struck} is struck out."
        case Redone():
            return f"Entry {entry.restored} is brought back."
        case Disputed():
            return f"{entry.by or 'The table'} disputes entry {entry.about}: {entry.text}"
        case Ruled():
            verdict = "stands" if entry.verdict == "stands" else "was wrong, but play stands"
            return f"Entry {entry.about} {verdict}: {entry.text}"
        case Forked():
            return f"The fight forks here from {entry.parent}."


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


def _consequences(entry: Amended) -> list[str]:
    """What passing on now does differently is told by the Phases gained and lost."""
    changed = set(entry.changed)
    steps = [step for step in entry.steps if step.number in changed and not step.went]
    parts = [
        f"Entry {step.number} now: {story(step.events)}" if step.events else f"Entry {step.number} is not needed."
        for step in steps[:MOST_RETOLD]
    ]
    if untold := steps[MOST_RETOLD:]:
        parts.append(f"Later entries that change too: {len(untold)}.")
    return parts


def _amendment(entry: Amended, rules: str) -> str:
    change = entry.change
    own, replaced = place_in(entry, entry.number), place_in(entry, change.about)
    parts = [
        {
            "replace": f"Entry {change.about} is amended.",
            "drop": f"Entry {change.about} is dropped.",
            "insert": f"Inserted before entry {change.about}:",
            "late": f"Late, before entry {change.about}:",
        }[change.how]
    ]
    if change.only:
        parts += [step_story(entry.corrected) if entry.corrected else "", "Later play stands."]
    if own:
        parts.append(step_story(own.step))
    if replaced and change.how != "insert" and not change.only:
        parts.append(f"Now: {step_story(replaced.step)}")
    parts += _consequences(entry)
    parts += revisions(entry.revised)
    if change.dropping:
        parts.append(f"Also dropped: {listed(map(str, change.dropping))}.")
    return " ".join(filter(None, (*parts, *phases_changed(entry.gained, entry.lost, rules))))
