"""Whom a panel's command is for."""

from phasekeeper.domain.common import require_started
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.projections.view import Board, Row
from phasekeeper.session import Session
from phasekeeper.tui.actors import members


def hero_state(session: Session) -> HeroState:
    if not isinstance(session.state, HeroState):
        raise TypeError("this panel is for HERO fights")
    return session.state


def actor(state: HeroState, selected: str | None) -> Fighter:
    """The selected combatant if he has a Phase to use, as a holder does; otherwise whoever is acting."""
    if selected and (state[selected].phase or state.acting is None):
        return state[selected]
    require_started(state)
    if state.acting is None:
        raise BadInput("Nobody is acting.")
    return state[state.acting]


def comrades(state: HeroState, fighter: Fighter) -> list[str]:
    """The minions of his group who have a Phase to use, himself among them."""
    return [name for name in members(state, fighter.sheet.group) if state[name].phase]


def foes_first(state: HeroState, fighter: Fighter, board: Board) -> list[Row]:
    """Everyone else's row, with the foes who are still standing at the top."""
    others = (row for row in board.rows if row.name != fighter.name)
    return sorted(others, key=lambda row: (fighter.sheet.is_friend(state[row.name].sheet), row.standing == "out"))
