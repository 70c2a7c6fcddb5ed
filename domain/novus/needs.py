"""What a Move needs of the moment: a Block before it, a run-up, a foe on the ground."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.novus.actions import Action, Attack, Guard, Run, Walk
from phasekeeper.domain.novus.catalogue import Needs
from phasekeeper.domain.novus.state import PRONE, Fighter, NovusState
from phasekeeper.domain.rulebook import Chapter

MOVE_NEEDS = Chapter("Novus", "Combat Moves").rule(
    "MOVE-NEEDS",
    "A Move may need to follow a Block or a move, need a prone foe, or be barred while Fighting Defensively.",
    basis="house",
    reading="It follows a Block that stopped a blow in this round or the last, and may be declared together with the "
    "Block. The move is declared before it, in the same round. The need must still be met when the Move is resolved.",
    excuses=True,
)

MOMENTS: dict[Needs, str] = {
    "after block": "must follow a Block that stopped a blow",
    "after moving": "must follow a move or a run",
    "prone foe": "needs a prone foe",
    "not defensive": "is barred while Fighting Defensively",
}


def unmet(
    state: NovusState, fighter: Fighter, action: Action, earlier: Sequence[Action] | None = None
) -> Iterator[str]:
    """`earlier` are the actions that are being declared before it. Without them, it is about to be resolved."""
    if not isinstance(action, Attack | Guard):
        return
    move = state.move(action.move)
    for need in move.effects.every_need:
        if need in MOMENTS and not _is_met(state, fighter, action, need, earlier):
            yield f"{move.name} {MOMENTS[need]}."


def _is_met(
    state: NovusState, fighter: Fighter, action: Attack | Guard, need: Needs, earlier: Sequence[Action] | None
) -> bool:
    if need == "after block":
        guards = (state.move(each.move) for each in earlier or () if isinstance(each, Guard))
        has_blocked = fighter.parried is not None and fighter.parried >= state.round - 1
        return has_blocked or any(each.effects.does == "block" for each in guards)
    if need == "after moving":
        return earlier is None or any(isinstance(each, Walk | Run) for each in earlier)
    if need == "prone foe":
        return action.target not in state.combatants or PRONE in state[action.target].conditions
    return not (isinstance(action, Attack) and action.defensive)
