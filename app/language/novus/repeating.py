"""`again`: someone's last declaration, made to fit the present."""

from phasekeeper.domain.novus.actions import Action, Attack, Draw, Load, Rolled, Stand
from phasekeeper.domain.novus.declare import faults, with_readying
from phasekeeper.domain.novus.plan import AP_ROUND, AP_SPAN
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.rulebook import BadInput


def fits(state: NovusState, who: str, actions: list[Action]) -> bool:
    return all(rule not in (AP_ROUND, AP_SPAN) for rule, _ in faults(state, who, actions))


def again(state: NovusState, who: str) -> list[Action]:
    """His last declaration, with the drawing and loading that it needs now and none that it does not.

    Where those leave no room for the attack they are declared alone, and the next `again` is the attack.
    """
    last = state[who].last
    readied = {each.weapon if isinstance(each, Draw | Load) else "" for each in last}
    if last and readied <= {each.weapon for each in state[who].last_attack if isinstance(each, Attack)}:
        last = state[who].last_attack
    if not last:
        raise BadInput(f"{who} has declared nothing yet that could be repeated. Name the actions.")
    attacks = any(isinstance(each, Attack) for each in last)
    needless = (Stand, Draw, Load) if attacks else ()
    actions = [each for each in last if not isinstance(each, needless)]
    for each in actions:
        if isinstance(each, Rolled) and each.target and each.target not in state.combatants:
            raise BadInput(f"{each.target} has left the fight. Declare afresh.")
    whole = with_readying(state, who, actions)
    readying: list[Action] = [each for each in whole if isinstance(each, Draw | Load)]
    return readying if attacks and readying and not fits(state, who, whole) else whole
