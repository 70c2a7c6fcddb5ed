"""The shape of a whole fight: where its Turns, knockouts and disputes fall, and how everyone's health went."""

from bisect import bisect_right
from typing import Literal

from phasekeeper.domain.entries import Amended, Disputed, Entry
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.timeline import Fight

Landmark = Literal["turn", "amendment", "dispute", "knockout"]


class Health:
    """One combatant's first gauge, kept only where it changes."""

    def __init__(self, full: int) -> None:
        self.full = full
        self.falls: list[int] = []
        self.entries: list[int] = []
        self.values: list[int | None] = []

    def at(self, number: int) -> int | None:
        """None while he is not in the fight."""
        index = bisect_right(self.entries, number)
        return self.values[index - 1] if index else None

    def note(self, number: int, value: int | None) -> None:
        if self.at(number) != value:
            self.entries.append(number)
            self.values.append(value)


class Outline:
    def __init__(self) -> None:
        self.turns: list[int] = []  # the first entry of each Turn or round
        self.landmarks: dict[int, Landmark] = {}
        self.health: dict[str, Health] = {}
        self.bands: dict[str, list[str]] = {}  # each group, and each one who has none, with its members
        self._turn = 0
        self._state: AnyState | None = None

    def add(self, entry: Entry, fight: Fight) -> None:
        """Take in the next entry, with the fight just after it."""
        state, number = fight.state, entry.number
        ruleset = RULESETS[state.rules]
        if (turn := ruleset.moment(state).time[0]) > self._turn:
            self._turn = turn
            self.turns.append(number)
            self.landmarks[number] = "turn"
        if isinstance(entry, Amended):
            self.landmarks[number] = "amendment"
        if isinstance(entry, Disputed):
            self.landmarks[number] = self.landmarks[entry.about] = "dispute"
        before = self._state.combatants if self._state else {}
        for who in before.keys() - state.combatants.keys():
            self.health[who].note(number, None)
        for who, combatant in state.combatants.items():
            if before.get(who) is not combatant:
                gauge = ruleset.gauges(state, who)[0]
                if who not in self.health:
                    self.health[who] = Health(gauge.full)
                    self.bands.setdefault(combatant.sheet.group or who, []).append(who)
                health, now = self.health[who], min(gauge.now, 0) if ruleset.is_down(state, who) else max(gauge.now, 1)
                if now <= 0 < (health.at(number) or 0):
                    self.landmarks[number] = "knockout"
                    health.falls.append(number)
                health.note(number, now)
        self._state = state
