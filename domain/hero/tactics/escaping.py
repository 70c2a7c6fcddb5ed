"""How someone who is held tries to get free."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.hero.advantages import points_of
from phasekeeper.domain.hero.maneuvers.escape import ESCAPE, Escape, strength_of_hold
from phasekeeper.domain.hero.maneuvers.grab import Grip
from phasekeeper.domain.hero.maneuvers.strength import strength_of
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.entangle import Bonds
from phasekeeper.domain.hero.tactics.attacks import Choice, martial

OUTMATCHED = 15  # STR


def escapes(state: HeroState, who: str, choices: Sequence[Choice]) -> Iterator[Escape]:
    """The best first. There is none if he does better to fight on as he is, given his `choices` of attack."""
    fighter, best = state[who], next((each.option.attack for each in choices if each.worth), None)
    grip, bonds = Grip.find(state, on=who), Bonds.find(state, on=who)
    if not (grip or bonds) or (best and best.kind == "mental"):
        return
    maneuver = max(martial(fighter.sheet, "escape") or [ESCAPE], key=lambda each: each.strength)
    strength = strength_of(fighter, maneuver).total
    if grip and best and strength_of_hold(state, grip).total >= strength + OUTMATCHED:
        return
    options = (each.option for each in choices if not grip and each.option.maneuver == STRIKE)
    points = {each.attack.name: points_of(each.attack, state.edition) for each in options if each.end <= fighter.end}
    for name in sorted(points, key=points.__getitem__, reverse=True):
        if points[name] > strength:
            yield Escape(who, attack=name)
    yield Escape(who, maneuver.name)
