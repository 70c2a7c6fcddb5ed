"""How everyone fights in a forecast, as far as the games agree: who is whose foe, and whom he goes for."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from math import sqrt
from typing import Any, ClassVar, Generic, Protocol

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import S
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import Sheet, State

FOES = "foes"
MOST_SHEETS = 60  # every one is weighed against every other
HARMLESS = 1e-6  # the threat of someone who can hurt nobody, so that he is still attacked in the end
WORTHWHILE = 0.25  # of the harm that he could do elsewhere
FLUKE = 6  # standard deviations


def side_of(sheet: Sheet) -> str:
    return sheet.side or FOES


def sides_in(state: State[Any]) -> list[str]:
    return list(dict.fromkeys(side_of(each.sheet) for each in state.combatants.values()))


def require_sides(state: State[Any]) -> None:
    if not (sides := sides_in(state)):
        raise BadInput("Nobody is here to fight. Bring someone in with `add NAME` or `join ROSTER`.")
    if not sides[1:]:
        raise BadInput(
            f"Everyone is on the side {sides[0]}, so nobody has a foe. "
            "Give some of them another `side` in their roster, or with `edit NAME side SIDE`."
        )
    twins_in(state)


def twins_in(state: State[Any]) -> dict[str, str]:
    """For each combatant, the first whose sheet is the same but for its name and wounds."""
    firsts: list[tuple[Sheet, str]] = []
    found = {}
    for who, each in state.combatants.items():
        sheet = replace(each.sheet, name="", hidden=False, wounds={}, notes=())
        found[who] = next((first for other, first in firsts if other == sheet), who)
        firsts += [(sheet, who)] if found[who] == who else []
        if len(firsts) > MOST_SHEETS:
            raise BadInput(f"At most {MOST_SHEETS} different sheets can be weighed. Leave some out, or use `count`.")
    return found


class Matchup(Struct, frozen=True):
    """Someone's best attack on one foe."""

    attack: str
    how: str  # its maneuver or Move, and the levels on it
    chance: float  # that it hits
    damage: dict[str, float]  # the mean that a hit takes off each gauge
    stuns: float | None  # the chance that the attack Stuns, in a game where damage does
    fells: float  # the chance that one hit drops him
    to_drop: float | None  # the mean Phases or rounds, if he gets nothing back; None if it cannot hurt him
    exact: bool = True


class Trial(Protocol[S]):
    """One playing of the fight."""

    state: S

    def attempt(self, command: Command) -> bool:
        """Play a command, unless the rules refuse it."""

    def note(self, who: str, *abilities: str) -> None:
        """That he has used these."""


class Tactic(Generic[S]):
    """What it remembers follows from the state that it starts with, and so not from the fights that it has played."""

    period: ClassVar[str]  # what a fight's length is counted in
    tick: ClassVar[str]  # and what its clock counts
    ticks: ClassVar[int]  # in one period
    action: ClassVar[str]  # what `to_drop` counts
    limit: ClassVar[int]  # the periods after which a fight is undecided
    assumes: ClassVar[tuple[str, ...]]

    def __init__(self, start: S, spread: Collection[str]) -> None:
        """`spread` are the sides that spread their fire."""
        self.start = start
        self.twins = twins_in(start)
        self.sides = {who: side_of(each.sheet) for who, each in start.combatants.items()}
        self._spread = spread
        self._members = {
            side: [who for who in self.sides if self.sides[who] == side] for side in dict.fromkeys(self.sides.values())
        }
        self._foes = {side: [who for who in self.sides if self.sides[who] != side] for side in self._members}
        self._first = 0  # the side that is attacked first, of those that are as much of a threat
        self._priorities: dict[tuple[str, int], list[tuple[str, float, float]]] = {}
        self._threats: dict[tuple[str, str], float] = {}

    def begin(self, number: int) -> None:
        """Before the fight of this number. With three sides or more, each takes its turn to be ganged up on."""
        self._first = number % len(self._members) if len(self._members) > 2 else 0

    def act(self, trial: Trial[S]) -> None:
        """Play all that is due before play passes on."""
        raise NotImplementedError

    def clock(self, state: S) -> int:
        raise NotImplementedError

    def is_down(self, combatant: Any) -> bool:
        raise NotImplementedError

    def is_dead(self, combatant: Any) -> bool:
        raise NotImplementedError

    def health(self, combatant: Any) -> float:
        """What he has left, as a share of what it takes to drop him when he is whole."""
        raise NotImplementedError

    def harm(self, who: str, target: str) -> float:
        """The share of the target's health that he usually takes in a period."""
        raise NotImplementedError

    def could_fall(self, state: S, who: str, periods: int) -> bool:
        """Whether his foes have any real chance to drop him in the time."""
        raise NotImplementedError

    def abilities(self, who: str) -> Iterable[str]:
        """What he has that he must choose to use."""
        raise NotImplementedError

    def left_to_gm(self, who: str) -> tuple[str, ...]:
        """What his sheet has that the engine does not play."""
        return ()

    def bearing(self, state: S, who: str) -> Hashable:
        """What, besides his sheet and gauges, his matchups depend on."""
        raise NotImplementedError

    def matchup(self, who: str, target: str) -> Matchup | None:
        """At the start. None if he has no attack that he may make."""
        raise NotImplementedError

    def foes(self, who: str) -> Sequence[str]:
        return self._foes[self.sides[who]]

    def allies(self, who: str) -> Sequence[str]:
        """With himself."""
        return self._members[self.sides[who]]

    def targets(self, state: S, who: str) -> list[str]:
        """His standing foes, the one that he would rather attack first."""
        combatants, twin = state.combatants, self.twins[who]
        if (key := (twin, self._first)) not in self._priorities:
            sides = list(self._members)
            foes = sorted(self.foes(who), key=lambda foe: (sides.index(self.sides[foe]) - self._first) % len(sides))
            harms = {foe: self.harm(twin, self.twins[foe]) for foe in foes}
            self._priorities[key] = [(foe, harm, harm * self._threat(foe, twin)) for foe, harm in harms.items()]
        ranks = {}
        for foe, _, priority in self._priorities[key]:
            if not ((each := combatants[foe]).conditions and self.is_down(each)):
                ranks[foe] = priority / self.health(each)
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if ranked and self.sides[who] in self._spread:
            harms = {foe: harm for foe, harm, _ in self._priorities[key] if foe in ranks}
            enough = WORTHWHILE * max(harms.values())
            worthwhile = [foe for foe, harm in harms.items() if harm >= enough]
            place = [ally for ally in self.allies(who) if ally == who or not self.is_down(combatants[ally])].index(who)
            ranked.sort(key=worthwhile[place % len(worthwhile)].__ne__)
        return ranked

    def _threat(self, foe: str, who: str) -> float:
        """The harm that a foe would do to the side of `who`."""
        if (key := (self.twins[foe], self.sides[who])) not in self._threats:
            self._threats[key] = HARMLESS + sum(self.harm(key[0], self.twins[each]) for each in self.allies(who))
        return self._threats[key]


def could_lose(left: float, mean: float, most: float, periods: int, regained: float = 0) -> bool:
    """Whether blows of at `most` each, and `mean` a period, could take all that is `left` by anything but a fluke."""
    return any(
        count * mean - (count - 1) * regained + FLUKE * sqrt(count * mean * most) >= left
        for count in range(1, periods + 1)
    )


def mean_tries(chances: dict[int, float], needed: int) -> float | None:
    """How many tries it takes on average to add up to `needed`, given the chance of each amount that one adds."""
    gains = [(amount, share) for amount, share in chances.items() if amount > 0 and share > 0]
    if not (gaining := sum(share for _, share in gains)):
        return None
    tries = [0.0]  # by how much is still needed
    for left in range(1, max(needed, 1) + 1):
        tries.append((1 + sum([share * tries[left - amount] for amount, share in gains if amount < left])) / gaining)
    return tries[-1]
