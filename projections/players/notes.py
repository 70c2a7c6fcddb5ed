"""A state less the GM's own words, which the players' board is drawn from."""

from msgspec.structs import replace

from phasekeeper.domain.games import AnyState
from phasekeeper.projections.players.games import players_view_of
from phasekeeper.projections.players.known import without_reminders


class WithoutNotes:
    """It goes through only those who have changed since it was last called."""

    def __init__(self) -> None:
        self._last: tuple[AnyState, AnyState] | None = None  # a state, and the same without notes

    def __call__(self, state: AnyState) -> AnyState:
        if self._last and self._last[0] is state:
            return self._last[1]
        was, kept = (each.combatants for each in self._last) if self._last else ({}, {})
        changed = {who: each for who, each in state.combatants.items() if was.get(who) is not each}
        plain = players_view_of(state).without_notes(without_reminders(replace(state, combatants=changed)))
        everyone = kept | plain.combatants
        self._last = state, replace(plain, combatants={who: everyone[who] for who in state.combatants})
        return self._last[1]
