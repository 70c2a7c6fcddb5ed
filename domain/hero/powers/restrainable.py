"""Powers that someone who is held cannot use."""

from collections.abc import Iterable, Sequence

from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.questions import Usage
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach

RESTRAINABLE = LIMITS.rule(
    "RESTRAINABLE",
    "Someone `grabbed` or `entangled` cannot use or switch on a power that is Restrainable, or that needs Gestures.",
    basis="unconfirmed",
    gm="Whether the hold leaves him free enough: `allow` says so. Whether one that is on already goes off.",
)


class Restrainable(Mechanic):
    called_by = ("restrainable",)

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        held = [each for each in ("grabbed", "entangled") if each in state[who].conditions]
        for each in (usage.ability for usage in usages if held and usage.ability.use.restrainable):
            yield RESTRAINABLE, f"{who} cannot use {each.name} while {held[0]}. Use something else, or `escape` first."
