"""What must hold after every step of a Novus fight."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.novus.actions import weapon_in
from phasekeeper.domain.novus.catalogue import CHANGEABLE
from phasekeeper.domain.novus.state import BLEEDING, Fighter, NovusState


def faults(state: NovusState, changed: Sequence[Fighter], *, lenient: bool) -> Iterator[str]:
    if state.acting is not None and not (state.started and state.acting in state.combatants):
        yield f"{state.acting} would be acting outside the fight"
    for fighter in changed:
        who, sheet = fighter.name, fighter.sheet
        if fighter.committed > fighter.most_ap and not lenient:
            yield f"{who} would spend more AP than a round has"
        if min(fighter.sp, sheet.fate, sheet.points, fighter.bleeding) < 0:
            yield f"{who} would spend points that are not there"
        if bool(fighter.bleeding) != (BLEEDING in fighter.conditions):
            yield f"{who} would be bleeding and not bleeding"
        if not fighter.expiry.keys() | fighter.labels.keys() <= fighter.conditions.keys():
            yield f"{who} would wait for the end of a condition that is over"
        yield from _effect_faults(state, fighter)
        for planned in fighter.plan:
            if planned.ap < 0 or planned.owed < 0:
                yield f"an action would give {who} AP back"
            weapon = weapon_in(planned.action)
            if weapon and all(each.name != weapon for each in sheet.every_weapon):
                yield f"{who} would plan to use {weapon}, which is not on the sheet"


def _effect_faults(state: NovusState, fighter: Fighter) -> Iterator[str]:
    who = fighter.name
    for effect in fighter.effects:
        if effect.on not in CHANGEABLE:
            yield f"an effect would change something that {who} does not have"
        if effect.last is not None and effect.last < state.round + effect.waiting:
            yield f"{who} would keep an effect whose time is over"
        if effect.against and effect.against not in state.combatants:
            yield f"{who} would have an effect against someone who is not there"
    names = [(each.label, each.on, each.against, each.waiting) for each in fighter.effects if not each.is_boost]
    if len(set(names)) < len(names):
        yield f"{who} would have the same effect twice"
