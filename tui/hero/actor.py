"""Whom a panel's command is for, and how that is written before the verb."""

from phasekeeper.domain.common import require_started
from phasekeeper.domain.hero.state import Fighter, HeroState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.words import in_quotes, quote
from phasekeeper.session import Session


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
    group = fighter.sheet.group
    return [name for name, each in state.combatants.items() if group and each.sheet.group == group and each.phase]


def prefix(state: HeroState, fighter: Fighter, *, together: bool) -> str:
    if together:
        group = fighter.sheet.group
        return f"{group}*: " if quote(group) == group else f"{in_quotes(f'{group}*')}: "
    return "" if fighter.name == state.acting else f"{quote(fighter.name)}: "
