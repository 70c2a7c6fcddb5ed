"""Actions and Moves in a few words."""

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Other, Run, Stand, Wait, Walk
from phasekeeper.domain.novus.catalogue import BASIC_MELEE, BASIC_SHOT, BRAWL, Move
from phasekeeper.domain.novus.effects import PROTECTING
from phasekeeper.domain.novus.gear import UNARMED
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import Effect
from phasekeeper.projections.sentences import listed

PLAIN_MOVES = (BASIC_MELEE.name, BASIC_SHOT.name, BRAWL.name)


def weapon_and_move(attack: Attack) -> str:
    return attack.weapon if attack.move in PLAIN_MOVES else f"{attack.weapon} ({attack.move})"


def offer_name(sheet: NovusSheet, action: Attack | Cast) -> str:
    """An attack among others on offer, where a dagger's throw must be told from its stab."""
    if isinstance(action, Cast):
        return action.spell
    if action.move == BRAWL.name and action.weapon != UNARMED.name:
        return f"{action.weapon} ({action.move})"
    thrown = action.move == BASIC_SHOT.name and sheet.weapon(action.weapon).thrown
    return weapon_and_move(action) + (", thrown" if thrown else "")


def targets(attack: Attack) -> str:
    names = f"{attack.target} and {attack.second}" if attack.second else attack.target
    return f"{names}'s {attack.part}" if attack.part else names


def modified(action: Action) -> str:
    """The GM's modifiers on it, for the end of a sentence."""
    modifiers = action.modifiers if isinstance(action, Attack | Cast) else ()
    return f" ({', '.join(f'{each.value:+} {each.label}' for each in modifiers)})" if modifiers else ""


def phrase(action: Action) -> str:
    """What is declared, as it reads after the word "declares"."""
    match action:
        case Attack():
            distance = f" at {action.range} ft" if action.range else ""
            manner = f", shifting {action.defensive} AB to DEF" if action.defensive else ""
            what = "a split attack" if action.split else "an attack"
            return f"{what} on {targets(action)} with {weapon_and_move(action)}{distance}{manner}"
        case Cast():
            return (action.spell or "a spell") + (f" at {action.target}" if action.target else "")
        case Guard():
            return (
                action.move
                + (f" at {action.target}" if action.target else "")
                + (f" with {action.weapon}" if action.weapon else "")
            )
        case Walk() | Run():
            return "a run" if isinstance(action, Run) else "a move"
        case Draw():
            return f"drawing {action.weapon}"
        case Load():
            return f"loading {action.weapon}" + (" with two" if action.arrows > 1 else "")
        case Stand():
            return "standing up"
        case Wait():
            return f"a delay to {action.until}"
        case Other():
            return f"“{action.text}”"


def brief(action: Action) -> str:
    """A word or two, which name no target."""
    match action:
        case Attack():
            return action.weapon if action.move in PLAIN_MOVES else action.move
        case Cast():
            return action.spell or "cast"
        case Guard():
            return action.move.removeprefix("Basic ")
        case Other():
            return action.text
        case Walk():
            return "move"
        case Wait():
            return "delay"
    return type(action).__name__.lower()


def ap_text(move: Move) -> str:
    """As a card prints it."""
    return (f"BMA{move.ap:+}" if move.ap else "BMA") if move.bma else str(move.ap)


def value_name(on: str) -> str:
    return {"actions": "all actions", "ip": "initiative"}.get(on, on.upper() if len(on) <= 3 else on)


def change_text(on: str, by: int) -> str:
    return f"{value_name(on)} {by:+}"


def lasting(effect: Effect) -> str:
    """As it reads after the change, with a space before it."""
    parts = (
        effect.against and f" against {effect.against}",
        effect.waiting and " from next round",
        effect.next_attack and (" for the next attack" if effect.on not in PROTECTING else " until next attacked"),
        effect.last is not None and f" to the end of round {effect.last}",
    )
    return "".join(part for part in parts if isinstance(part, str))


def resistances(sheet: NovusSheet) -> str:
    parts = (
        sheet.immune and f"immune to {listed(sheet.immune)}",
        sheet.resists and f"half damage from {listed(sheet.resists)}",
    )
    text = "; ".join(part for part in parts if isinstance(part, str))
    unless = f", unless {' or '.join(sheet.overcome_by)}" if text and sheet.overcome_by else ""
    return (text + unless).capitalize()
