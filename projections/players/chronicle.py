"""A fight's entries as the players may know them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import CombatantLeft
from phasekeeper.domain.entries import Amended, Disputed, Entry, Forked, Opened, Played, Redone, Ruled, Undone
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.play import Past, play_after
from phasekeeper.domain.rulebook import TITLES
from phasekeeper.domain.state import Sheet
from phasekeeper.domain.step import Step, as_far_as_it_fits
from phasekeeper.domain.timeline import Fight, Place, locate, place_in, standing
from phasekeeper.projections.amendment import Amendment, amendment
from phasekeeper.projections.explanation import Explanation, FirstRuling, Ruling, pleas, referred_to, rules_of
from phasekeeper.projections.narration import (
    MOST_RETOLD,
    VERDICTS,
    Told,
    closed_in_words,
    fate,
    heading,
    net_change_in_words,
    sender_of,
    since,
    try_of,
)
from phasekeeper.projections.players.board import Boards, time
from phasekeeper.projections.players.sentences import THROWS, Said, said
from phasekeeper.projections.players.sight import Secrets, Sight
from phasekeeper.projections.sentences import ASIDES, TURNS, is_idle, listed, together
from phasekeeper.projections.throws import ShownDice, in_brief, throws
from phasekeeper.projections.view import Board, Card, Row
from phasekeeper.projections.volley import is_volley

# "Diver 2: attack 3" is the third attack roll of one member of a group.
_PURPOSE = re.compile(r"^.*: | \d+$")


class Witnessed(Struct, frozen=True):
    event: Event
    sight: Sight
    said: Said


class Chronicle:
    """What the players know of a fight as it now stands. Make a new one when the fight moves on."""

    def __init__(self, past: Past, fight: Fight) -> None:
        self._boards = Boards()
        self._past = past
        self._fight = fight
        self._latest = {fight.tip: fight.state}  # the states after the entries of play that were last read
        # An entry is often told and then explained, so these three keep the last.
        self._last_told: tuple[Entry | None, Told | None] = None, None
        self._fate = lru_cache(1)(lambda number: fate(past.entry(number), past, fight))
        self._last_scene: tuple[Place, list[Witnessed]] | None = None
        self._secrets = Secrets(fight.state, lru_cache(maxsize=None)(self._last_sheet))
        self.sight = self._sight(fight.state, fight.state)

    def told(self, entry: Entry) -> Told | None:
        if self._last_told[0] is not entry:
            self._last_told = entry, self._told(entry)
        return self._last_told[1]

    def _told(self, entry: Entry) -> Told | None:
        number, first = entry.number, self._as_recorded(entry)
        disputed = any(each.about == number for each in self._fight.disputes)
        status, place = self._fate(number)
        text = "" if status == "struck" else self._with_try(place) if status == "amended" else first
        if isinstance(entry, Amended) and place and status == "amended":
            is_same = self._story(place) == self._story(amendment(self._past, entry).first_told)
            text = first if is_same else f"{first} {since(place, self._story(place) or 'nothing.')}".strip()
        sender = sender_of(entry, place)
        sender = sender and self.sight.words(sender)
        if not text:
            return Told(number, first, "struck", disputed=disputed, sender=sender) if first else None
        if text != first:
            return Told(number, text, "amended", first, disputed, sender=sender)
        routine = isinstance(entry, Played) and entry.step.routine
        return Told(
            number,
            text,
            disputed=disputed,
            routine=routine,
            sender=sender,
            idle=routine and is_idle(place.step.events if place else ()),
        )

    def explain(self, number: int) -> Explanation | None:
        entry = self._past.entry(number)
        if (told := self.told(entry)) is None:
            return None
        now = self._fate(number)[1] if told.status != "struck" else None
        recorded, span = place_in(entry, number), None
        places = [now if now and not self._is_as_played(entry, now) else recorded]
        first = recorded if told.status == "amended" else None
        new_dice: list[ShownDice] = []
        if isinstance(entry, Amended) and told.status != "amended":
            found = amendment(self._past, entry)
            added = found.revisions.get(number)
            places, span = [added.now if added else None, found.named.now], self._across(found)
            first = found.named.was if self._story(found.named.was) != self._story(found.named.now) else None
            new_dice = [
                replace(throw, purpose=f"entry {later}, {throw.purpose}")
                for later, dice in self._new_rolls(found).items()
                for throw in dice
                if later not in (number, found.named.number)
            ]
        scenes = [(place, self._scene(place)) for place in places if place]
        witnessed = [each for _, scene in scenes for each in scene]
        if span is None and witnessed:
            span = self._sight(witnessed[0].sight.before, witnessed[-1].sight.after)
        rulings, about = _rulings(witnessed), referred_to(entry)
        return Explanation(
            told=told,
            time=entry.time,
            typed="",
            dice=[*(throw for place, scene in scenes for throw in _own_dice(throws(place.step), scene)), *new_dice],
            rulings=rulings,
            effects=self._boards.effects(span) if span else [],
            rules=rules_of(rulings),
            pleas=[replace(each, text="") for each in pleas(self._past, self._fight, number)],
            amended_in=now.holder if now and told.status == "amended" else None,
            about=about if about and self.told(self._past.entry(about)) else None,
            first=self._first(first) if first else None,
            tries=self._fight.tries.of(number),
        )

    def board(self, state: AnyState) -> Board:
        return self._boards.board(self._sight(state, state))

    def time(self, state: AnyState) -> str:
        return time(self._sight(state, state))

    def rows_since(self, before: AnyState, state: AnyState) -> Sequence[Row] | None:
        return self._boards.rows_since(before, self._sight(state, state))

    def card(self, state: AnyState, who: str) -> Card | None:
        return self._boards.card(self._sight(state, state), who)

    def sees(self, state: AnyState, who: str) -> bool:
        return self._sight(state, state).sees(who)

    def deeds(self, place: Place, before: AnyState | None) -> tuple[str, AnyState]:
        """A step's story less whose turn it is and the asides, and the state after it. `before` saves time."""
        before = before or place.state_before(self._past)
        scene = list(self._witness(place, before))
        told = (each for each in scene if type(each.event) not in TURNS | ASIDES)
        return _in_lines(place.step, told), scene[-1].sight.after if scene else before

    def shows(self, state: AnyState, who: str) -> bool:
        return self._sight(state, state).shows(who)

    def _as_recorded(self, entry: Entry) -> str:
        """Whatever anyone typed is left out: a ruling's reasons are full of the foe's numbers."""
        match entry:
            case Opened():
                return f"A fight in {TITLES[entry.rules]}. {self._story(place_in(entry, 1))}".strip()
            case Played():
                return self._with_try(place_in(entry, entry.number))
            case Amended():
                return " ".join(filter(None, self._amendment(amendment(self._past, entry))))
            case Undone():
                return self._of(entry.struck, "is struck out")
            case Redone():
                return self._of(entry.restored, "is brought back")
            case Disputed():
                return self._of(entry.about, "is disputed")
            case Ruled():
                return self._of(entry.about, VERDICTS.get(entry.verdict, "has a dispute withdrawn"))
            case Forked():
                return "The fight forks here: later dice are thrown afresh."
        return ""

    def _of(self, number: int, fate: str) -> str:
        return f"Entry {number} {fate}." if self.told(self._past.entry(number)) else ""

    def _with_try(self, place: Place | None) -> str:
        story = self._story(place)
        return f"{story} {try_of(self._fight, place.step.number)}".strip() if place and story else ""

    def _amendment(self, found: Amendment) -> list[str]:
        """If the entry that it names is a secret, they still learn what it changed in front of them."""
        entry, own = found.entry, found.revisions.get(found.entry.number)
        added, was, now = (self._story(each) for each in (own.now if own else None, found.named.was, found.named.now))
        parts = [added]
        if was != now or entry.change.how != "insert":
            parts.append(now and f"Now: {now}")
        if was != now:
            parts.append(was and f"{f'Entry {found.named.number} was' if found.added else 'Was'}: {was}")
        later = ((each, self._story(each.now)) for each in found.later)
        retold = (f"Entry {each.number} now: {text}" for each, text in later if text and text != self._story(each.was))
        parts += islice(retold, MOST_RETOLD)
        if dropped := [str(each) for each in found.dropped if self._story(found.revisions[each].was)]:
            parts.append(f"Also dropped: {listed(dropped)}.")
        rolls = [
            f"entry {n} ({in_brief(dice)})" if dice else f"entry {n}" for n, dice in self._new_rolls(found).items()
        ]
        parts.append(f"The engine threw new dice in {', '.join(rolls)}." if rolls else "")
        effects = self._boards.effects(self._across(found))
        if not (any(parts) or effects):
            return []
        is_named = added if found.added else was or now
        return [
            heading(entry) if is_named else "Earlier play is amended.",
            *parts,
            try_of(self._fight, entry.number) if is_named else "",
            "Later play stands." if entry.change.only else "",
            net_change_in_words(effects) if effects else "",
            closed_in_words(replace(entry, closes=tuple(each for each in entry.closes if self._knows(each.about)))),
        ]

    def _knows(self, number: int) -> bool:
        return bool(self._story(place_in(self._past.entry(number), number)))

    def _new_rolls(self, found: Amendment) -> dict[int, list[ShownDice]]:
        """The entries in view that have new dice, each with those that the party threw."""
        scenes = ((each, self._scene(each.now)) for each in found.new_rolls if each.now)
        return {
            each.number: _own_dice(each.new_dice, scene) for each, scene in scenes if any(w.said.text for w in scene)
        }

    def _first(self, place: Place) -> FirstRuling | None:
        scene, story = self._scene(place), self._story(place)
        rulings = [each for each in _rulings(scene) if each.sums]
        return FirstRuling(story, _own_dice(throws(place.step), scene), rulings) if story else None

    def _story(self, place: Place | None) -> str:
        return _in_lines(place.step, self._scene(place)) if place else ""

    def _is_as_played(self, entry: Entry, now: Place) -> bool:
        """Whether neither it nor any play before it has been amended."""
        if not (isinstance(entry, Played) and now.holder == entry.number and now.play):
            return False
        return now.play.course.begins_with(play_after(self._past, entry.number).course)

    def _scene(self, place: Place) -> list[Witnessed]:
        if self._last_scene is None or self._last_scene[0] != place:
            self._last_scene = place, list(self._witness(place))
        return self._last_scene[1]

    def _witness(self, place: Place, state: AnyState | None = None) -> Iterator[Witnessed]:
        step, state = place.step, state or self._before(place)
        actors = [subject(command) for command in step.instruction.commands]
        ours = bool(actors) and all(map(self._sight(state, state).shows, actors))
        for event in step.events:
            before, state = state, as_far_as_it_fits(state, event, step.number)
            sight = self._sight(before, state, ours=ours)
            yield Witnessed(event, sight, said(event, sight))
        if (
            place.play is None
            and step.number not in self._latest
            and isinstance(self._past.entry(place.holder), Played)
        ):
            self._latest = {step.number: state, **dict(islice(self._latest.items(), 1))}

    def _before(self, place: Place) -> AnyState:
        """Entries are mostly read in order, and each more than once."""
        holder = self._past.entry(place.holder)
        if place.play is None and isinstance(holder, Played) and holder.follows in self._latest:
            return self._latest[holder.follows]
        return place.state_before(self._past)

    def _across(self, found: Amendment) -> Sight:
        return self._sight(found.before.state, found.after.state)

    def _sight(self, before: AnyState, after: AnyState, *, ours: bool = False) -> Sight:
        return Sight(before, after, self._secrets, ours=ours)

    def _last_sheet(self, who: str) -> Sheet | None:
        """None for someone whose coming was undone: he was never there."""
        for step in standing(self._past, self._fight):
            if CombatantLeft(who) in step.events and (place := locate(self._past, self._fight.play, step.number)):
                combatant = place.state_before(self._past).combatants.get(who)
                return combatant.sheet if combatant else None
        return None


def _in_lines(step: Step, scene: Iterable[Witnessed]) -> str:
    """A volley has a line for each attacker."""
    to_come = {subject(each) for each in step.instruction.commands} if is_volley(step) else set()
    lines: list[list[tuple[Event, str]]] = [[]]
    for each in scene:
        if each.said.text and subject(each.event) in to_come:
            to_come.remove(subject(each.event))
            lines.append([])
        lines[-1].append((each.event, each.said.text))
    return "\n".join(filter(None, map(together, lines)))


def _rulings(scene: Sequence[Witnessed]) -> list[Ruling]:
    told = (each for each in scene if each.said.text or each.said.sums)
    return [Ruling(each.said.text, each.said.sums, getattr(each.event, "rule", "")) for each in told]


def _own_dice(dice: Sequence[ShownDice], scene: Sequence[Witnessed]) -> list[ShownDice]:
    """Those of a purpose for which only the party threw."""

    def ours(throw: ShownDice) -> bool:
        kinds = THROWS.get(_PURPOSE.sub("", throw.purpose), ())
        events = [each for each in scene if type(each.event) in kinds]
        told = all(each.said.text and each.said.dice and each.sight.shows(subject(each.event)) for each in events)
        return bool(events) and told

    return [throw for throw in dice if not throw.spare and ours(throw)]
