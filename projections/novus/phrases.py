"""Actions and Moves in a few words."""

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Other, Run, Stand, Wait, Walk
from phasekeeper.domain.novus.catalogue import BASIC_MELEE, BASIC_SHOT, BRAWL, Move
from phasekeeper.domain.novus.sheet import NovusSheet

PLAIN_MOVES = (BASIC_MELEE.name, BASIC_SHOT.name, BRAWL.name)


def weapon_and_move(attack: Attack) -> str:
    return attack.weapon if attack.move in PLAIN_MOVES else f"{attack.weapon} ({attack.move})"


def offer_name(sheet: NovusSheet, action: Attack | Cast) -> str:
    """An attack among others on offer, where a dagger's throw must be told from its stab."""
    if isinstance(action, Cast):
        return action.spell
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
            return f"an attack on {targets(action)} with {weapon_and_move(action)}{distance}"
        case Cast():
            return (action.spell or "a spell") + (f" at {action.target}" if action.target else "")
        case Guard():
            return action.move + (f" with {action.weapon}" if action.weapon else "")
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


def effect_text(move: Move) -> str:
    effects = move.effects
    parts = (
        effects.needs and f"Needs {'a bow' if effects.needs == 'bow' else 'an edge'}.",
        effects.does == "block" and "Blocks one melee attack.",
        effects.damage and f"Base Damage {effects.damage:+}.",
        not effects.scaled and "No Scaled Damage.",
        effects.ignores_armor and "Ignores armour.",
        effects.braced and "Its AB only cancels range penalties.",
        effects.disarms and "The foe makes a Str Save or drops the weapon.",
        effects.arrows > 1 and "Two arrows at once.",
        move.text,
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)
