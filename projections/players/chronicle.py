"""A fight's entries as the players may know them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.common import CombatantLeft
from phasekeeper.domain.entries import (
    Amended,
    Disputed,
    Entry,
    Opened,
    Played,
    Redone,
    Ruled,
    Undone,
    base_of,
    steps_of,
)
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.state import Sheet
from phasekeeper.domain.step import evolve
from phasekeeper.domain.timeline import STRUCK, Fight, Past, Place, locate, place_in, standing, state_after
from phasekeeper.projections.explanation import Explanation, Ruling, ShownDice, pleas, rules_of, throws
from phasekeeper.projections.narration import Told
from phasekeeper.projections.players import board
from phasekeeper.projections.players.sentences import THROWS, Said, said
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import together
from phasekeeper.projections.view import Board, Card

# "Diver 2: attack 3" is the third attack roll of one member of a group.
_PURPOSE = re.compile(r"^.*: | \d+$")


class Witnessed(Struct, frozen=True):
    event: Event
    sight: Sight
    said: Said


class Chronicle:
    """What the players know of a fight as it now stands. Make a new one when the fight moves on."""

    def __init__(self, past: Past, fight: Fight) -> None:
        self._past = past
        self._fight = fight
        self._latest: tuple[int, AnyState] = (fight.tip, fight.state)
        self._parted = lru_cache(maxsize=None)(self._last_sheet)

    def told(self, entry: Entry) -> Told | None:
        number, first = entry.number, self._as_recorded(entry)
        disputed = any(each.about == number for each in self._fight.disputes)
        text = "" if self._fight.moved.get(number) == STRUCK else first
        if isinstance(entry, Played) and number in self._fight.moved:
            text = self._story(locate(self._past, self._fight, number))
        if not text:
            return Told(number, first, "struck", disputed=disputed) if first else None
        if text != first:
            return Told(number, text, "amended", first, disputed)
        return Told(number, text, disputed=disputed, routine=isinstance(entry, Played) and entry.step.routine)

    def explain(self, number: int) -> Explanation | None:
        entry = self._past.entry(number)
        if (told := self.told(entry)) is None:
            return None
        now = locate(self._past, self._fight, number) if told.status != "struck" else None
        places = [now or place_in(entry, number)]
        if isinstance(entry, Amended):
            places.append(place_in(entry, entry.change.about))
        scenes = [(place, list(self._witness(place))) for place in places if place]
        rulings = [
            Ruling(each.said.text, each.said.sums, getattr(each.event, "rule", ""))
            for _, scene in scenes
            for each in scene
            if each.said.text or each.said.sums
        ]
        span = self._span(entry, [each for _, scene in scenes for each in scene])
        return Explanation(
            told=told,
            time=entry.time,
            typed="",
            dice=[throw for place, scene in scenes for throw in _own_dice(place, scene)],
            rulings=rulings,
            effects=board.effects(span) if span else [],
            rules=rules_of(rulings),
            pleas=[replace(each, text="") for each in pleas(self._past, self._fight, number)],
            amended_in=now.holder.number if now and told.status == "amended" else None,
        )

    def board(self, state: AnyState) -> Board:
        return board.board(self._sight(state, state))

    def card(self, state: AnyState, who: str) -> Card | None:
        return board.card(self._sight(state, state), who)

    def shows(self, state: AnyState, who: str) -> bool:
        return self._sight(state, state).shows(who)

    def _as_recorded(self, entry: Entry) -> str:
        """Whatever anyone typed is left out: a ruling's reasons are full of the foe's numbers."""
        match entry:
            case Opened():
                return f"A fight in {RULESETS[entry.rules].title}. {self._story(Place(entry, 0))}".strip()
            case Played():
                return self._story(Place(entry, 0))
            case Amended():
                return self._amendment(entry)
            case Undone():
                return self._of(entry.struck, "is struck out")
            case Redone():
                return self._of(entry.restored, "is brought back")
            case Disputed():
                return self._of(entry.about, "is disputed")
            case Ruled():
                return self._of(entry.about, "stands" if entry.verdict == "stands" else "was wrong, but play stands")
        return ""

    def _of(self, number: int, fate: str) -> str:
        return f"Entry {number} {fate}." if self.told(self._past.entry(number)) else ""

    def _amendment(self, entry: Amended) -> str:
        change, own = entry.change, self._story(place_in(entry, entry.number))
        heading = self._of(change.about, "is dropped" if change.how == "drop" else "is amended")
        if change.how in ("insert", "late"):
            own = own and f"{'Late, before' if change.how == 'late' else 'Inserted before'} entry {change.about}: {own}"
            heading = heading if change.how == "late" and not own else ""
        again = "" if change.how == "insert" or change.only else self._story(place_in(entry, change.about))
        return " ".join(filter(None, (heading, own, again and f"Now: {again}")))

    def _story(self, place: Place | None) -> str:
        return together((each.event, each.said.text) for each in self._witness(place)) if place else ""

    def _witness(self, place: Place) -> Iterator[Witnessed]:
        step, steps, state = place.step, steps_of(place.holder), self._before(place)
        actors = [subject(command) for command in step.instruction.commands]
        ours = bool(actors) and all(map(self._sight(state, state).shows, actors))
        for event in step.events:
            before, state = state, event.evolve(state, step.number)
            sight = self._sight(before, state, ours=ours)
            yield Witnessed(event, sight, said(event, sight))
        if place.index == len(steps) - 1:
            self._latest = (place.holder.number, state)

    def _before(self, place: Place) -> AnyState:
        tip, state = self._latest
        if tip == base_of(place.holder):  # reading in order, which is the usual way
            return evolve(state, steps_of(place.holder)[: place.index])
        return place.state_before(self._past)

    def _span(self, entry: Entry, scene: Sequence[Witnessed]) -> Sight | None:
        if isinstance(entry, Amended):
            return self._sight(state_after(self._past, entry.follows), state_after(self._past, entry.number))
        return self._sight(scene[0].sight.before, scene[-1].sight.after) if scene else None

    def _sight(self, before: AnyState, after: AnyState, *, ours: bool = False) -> Sight:
        return Sight(before, after, self._fight.state, self._parted, ours=ours)

    def _last_sheet(self, who: str) -> Sheet | None:
        """None for someone whose coming was undone: he was never there."""
        for step in standing(self._past, self._fight):
            if CombatantLeft(who) in step.events and (place := locate(self._past, self._fight, step.number)):
                combatant = place.state_before(self._past).combatants.get(who)
                return combatant.sheet if combatant else None
        return None


def _own_dice(place: Place, scene: Sequence[Witnessed]) -> list[ShownDice]:
    """Dice of a purpose for which only the party threw."""

    def ours(throw: ShownDice) -> bool:
        kinds = THROWS.get(_PURPOSE.sub("", throw.purpose), ())
        events = [each for each in scene if type(each.event) in kinds]
        told = all(each.said.text and each.said.dice and each.sight.shows(subject(each.event)) for each in events)
        return bool(events) and told

    return [throw for throw in throws(place.step) if not throw.spare and ours(throw)]
