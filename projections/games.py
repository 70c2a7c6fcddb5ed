"""Each game's view. Importing one enters its game's sentences."""

from typing import Any

from phasekeeper.domain.games import PerGame
from phasekeeper.domain.state import State
from phasekeeper.projections.view import View

_HERO = "projections.hero.view:VIEW"
VIEWS = PerGame[View[Any]](hero5=_HERO, hero6=_HERO, novus="projections.novus.view:VIEW")


def view_of(state: State[Any]) -> View[Any]:
    return VIEWS[state.rules]
