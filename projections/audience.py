"""A fight as one audience may know it. Whatever draws only on an `Audience` can be given to it."""

from collections.abc import Sequence
from typing import Protocol

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.play import Past
from phasekeeper.domain.timeline import Fight
from phasekeeper.projections import explanation, narration
from phasekeeper.projections.effects import Comparer
from phasekeeper.projections.explanation import Explanation, ReadsBack
from phasekeeper.projections.games import view_of
from phasekeeper.projections.memory import Memory
from phasekeeper.projections.narration import Told
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.projections.view import Board, Row


class Audience(Protocol):
    def told(self, entry: Entry) -> Told | None:
        """None if the audience learns nothing of the entry."""

    def explain(self, number: int) -> Explanation | None:
        """None exactly when `told` is."""

    def board(self, state: AnyState) -> Board:
        """For any state of this fight. A row whose numbers are withheld has no gauges."""

    def rows_since(self, before: AnyState, state: AnyState) -> Sequence[Row] | None:
        """Those of its rows that may have changed, or None if the whole board must be asked for."""

    def time(self, state: AnyState) -> str:
        """That board's clock."""

    def shows(self, state: AnyState, who: str) -> bool:
        """Whether his numbers may be given."""


class GameMaster:
    """The GM is told everything."""

    def __init__(self, past: Past, fight: Fight, reads_back: ReadsBack) -> None:
        self._reads_back = reads_back
        self._comparer = Comparer()
        self._memory = Memory()
        self._past = past
        self._fight = fight

    def told(self, entry: Entry) -> Told:
        return narration.told(entry, self._past, self._fight)

    def explain(self, number: int) -> Explanation:
        return explanation.explain(self._past, self._fight, number, self._reads_back, self._comparer)

    def board(self, state: AnyState) -> Board:
        return view_of(state).board(state, self._memory)

    def rows_since(self, before: AnyState, state: AnyState) -> Sequence[Row] | None:
        return view_of(state).rows_since(before, state, self._memory)

    def time(self, state: AnyState) -> str:
        return view_of(state).time(state)

    def shows(self, state: AnyState, who: str) -> bool:
        return True


def audience(past: Past, fight: Fight, reads_back: ReadsBack, *, players: bool) -> Audience:
    return Chronicle(past, fight) if players else GameMaster(past, fight, reads_back)
