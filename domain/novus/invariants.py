"""What must hold after every step of a Novus fight."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.novus.actions import Attack, Draw, Guard, Load
from phasekeeper.domain.novus.state import BLEEDING, ROUND_AP, Fighter, NovusState


def faults(state: NovusState, changed: Sequence[Fighter], *, lenient: bool) -> Iterator[str]:
    if state.acting is not None and not (state.started and state.acting in state.combatants):
        yield f"{state.acting} would be acting outside the fight"
    for fighter in changed:
        who, sheet = fighter.name, fighter.sheet
        if fighter.committed > ROUND_AP and not lenient:
            yield f"{who} would spend more AP than a round has"
        if min(fighter.sp, sheet.fate, sheet.points, fighter.bleeding) < 0:
            yield f"{who} would spend points that are not there"
        if bool(fighter.bleeding) != (BLEEDING in fighter.conditions):
            yield f"{who} would be bleeding and not bleeding"
        if not fighter.expiry.keys() <= fighter.conditions.keys():
            yield f"{who} would wait for the end of a condition that is over"
        for planned in fighter.plan:
            if planned.ap < 0 or planned.owed < 0:
                yield f"an action would give {who} AP back"
            weapon = planned.action.weapon if isinstance(planned.action, Attack | Guard | Draw | Load) else ""
            if weapon and all(each.name != weapon for each in sheet.every_weapon):
                yield f"{who} would plan to use {weapon}, which is not on the sheet"
