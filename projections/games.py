"""Each game's view."""

from typing import Any

from phasekeeper.domain.state import State
from phasekeeper.projections.hero.view import HeroView
from phasekeeper.projections.novus.view import NovusView
from phasekeeper.projections.view import View

VIEWS: dict[str, View[Any]] = {"hero5": HeroView(), "hero6": HeroView(), "novus": NovusView()}


def view_of(state: State[Any]) -> View[Any]:
    return VIEWS[state.rules]
