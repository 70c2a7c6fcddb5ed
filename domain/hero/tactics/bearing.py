"""A fighter as he is weighed: with what lasts, and without what will have passed in a Phase or two."""

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.maneuvers.grab import GRABBED, GRABBING
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.state import (
    DEAD,
    DYING,
    NEVER,
    PRONE,
    STUNNED,
    UNCONSCIOUS,
    Effect,
    Fighter,
    HeroState,
    Phase,
)
from phasekeeper.domain.hero.powers.entangle import ENTANGLED
from phasekeeper.domain.hero.powers.switches import KeptOn
from phasekeeper.domain.hero.powers.wounds import WOUNDED
from phasekeeper.domain.messages import NO_ENTRY, EntryNumber

SOME_ENTRY = EntryNumber(1)  # for a condition's cause, since a rule may take no entry for no condition
PASSING = {PRONE, STUNNED, UNCONSCIOUS, DYING, DEAD, GRABBED, GRABBING, ENTANGLED, WOUNDED}
PASSING |= {name for name, condition in CONDITIONS.items() if "until his Phase" in condition.does}


class Bearing(Struct, frozen=True, cache_hash=True):
    conditions: tuple[str, ...] = ()
    switched: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    powers: tuple[KeptOn, ...] = ()


PLAIN_BEARING = Bearing()


def bearing_of(state: HeroState, fighter: Fighter) -> Bearing:
    if not (fighter.switched or fighter.effects or fighter.sheet.powers) and PASSING.issuperset(fighter.conditions):
        return PLAIN_BEARING
    kept = KeptOn.every(state, by=fighter.name) if fighter.sheet.powers else ()
    return Bearing(
        tuple(sorted(fighter.conditions.keys() - PASSING)),
        tuple(sorted(fighter.switched)),
        tuple(replace(each, cause=NO_ENTRY, at=0, points=0) for each in fighter.effects),
        tuple(replace(each, by="", on="", cause=NO_ENTRY, paid=0) for each in kept),
    )


def facing(start: HeroState, bearings: dict[str, Bearing]) -> HeroState:
    """With these bearings and nothing else afoot, and the first of them about to act."""
    state = replace(start, started=True, acting=next(iter(bearings)), pending=(), ongoing=())
    for who, bearing in bearings.items():
        state = replace(state, ongoing=(*state.ongoing, *(replace(each, by=who, on=who) for each in bearing.powers)))
        state = state.changing(
            who,
            conditions=dict.fromkeys(bearing.conditions, SOME_ENTRY),
            switched=dict.fromkeys(bearing.switched, NO_ENTRY),
            effects=bearing.effects,
            end=state[who].sheet["end"],
            charges_used={},
            levels={},
            on_skill=0,
            phase=Phase(),
            came_up=NEVER,
            stance=None,
            haste=None,
        )
    return state
