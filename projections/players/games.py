"""Each game's part of the players' view. Importing a part enters its events in the allow-list."""

from typing import Any, Protocol

from phasekeeper.domain.state import State
from phasekeeper.projections.players import hero, novus
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.view import Board, Row, StripCell


class PlayersView(Protocol):
    def time(self, state: Any, sight: Sight) -> str:
        """The clock, told so that it gives away nobody hidden."""

    def strip(self, state: Any, board: Board, sight: Sight) -> list[StripCell]:
        """The same, and it gives away no foe's speed."""

    def tags(self, state: Any, row: Row, sight: Sight) -> list[str]:
        """What anyone can see of a foe, besides his conditions."""

    def without_notes(self, state: Any) -> State[Any]:
        """The state with none of the GM's own words that the game keeps on anyone."""

    def for_lines(self, state: Any, sight: Sight) -> State[Any]:
        """The state that the lines of a card are written from. They would spell out what a foe has on the party."""


PLAYERS_VIEWS: dict[str, PlayersView] = {"hero5": hero, "hero6": hero, "novus": novus}


def players_view_of(state: State[Any]) -> PlayersView:
    return PLAYERS_VIEWS[state.rules]
