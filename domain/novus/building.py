"""Building a declaration an action at a time, as a panel or a seat does."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Run, Stand, Walk
from phasekeeper.domain.novus.catalogue import BASIC_DODGE
from phasekeeper.domain.novus.declare import after, faults, with_readying
from phasekeeper.domain.novus.moves import move_faults, takes_weapon
from phasekeeper.domain.novus.state import PRONE, ROUND_AP, NovusState
from phasekeeper.domain.novus.weapons import hands_full


def guards(state: NovusState, who: str, target: str = "") -> Iterator[Guard]:
    """His Moves that are not attacks, each with the first weapon that serves. With a target, those that take one."""
    fighter = state[who]
    at_hand = sorted(
        fighter.sheet.every_weapon, key=lambda each: each.is_natural or bool(hands_full(fighter, each.name))
    )
    for move in sorted(state.catalogue, key=lambda each: each.name != BASIC_DODGE.name):
        if move.effects.does != "attack" and move.effects.touch_target == bool(target):
            for weapon in at_hand if takes_weapon(move) else [None]:
                if not any(move_faults(fighter.sheet, move, weapon)):
                    yield Guard(move.name, weapon.name if weapon else "", target)
                    break


def _is_block(state: NovusState, action: Action) -> bool:
    return isinstance(action, Guard) and state.move(action.move).effects.does == "block"


def unaimed(state: NovusState, who: str, picked: Sequence[Action]) -> Iterator[Action]:
    """What he could add that needs no target, whether or not he has the AP."""
    fighter = after(state, who, picked)
    if PRONE in fighter.conditions and Stand() not in picked:
        yield Stand()
    has_block = any(_is_block(state, each) for each in picked)  # only one is rolled in a round
    yield from (
        each for each in guards(state, who) if each not in picked and not (has_block and _is_block(state, each))
    )
    yield from (Walk(), Run())
    for weapon in fighter.sheet.weapons:
        if fighter.grip(weapon.name) not in ("in hand", "broken"):
            yield Draw(weapon.name)
        elif fighter.loads.get(weapon.name) == 0:
            yield Load(weapon.name)
    yield from (Cast(spell.name) for spell in fighter.sheet.spells if not spell.targeted)


def adding(state: NovusState, who: str, picked: Sequence[Action], action: Action) -> tuple[Action, ...]:
    """The whole declaration with one more action, and with what that needs: a draw, a load, or splitting the AB."""
    last = picked[-1] if picked else None
    if isinstance(last, Walk | Run) and type(last) is type(action) and last.ap < max(ROUND_AP, state[who].round_ap):
        return (*picked[:-1], replace(last, ap=last.ap + 1))
    whole = tuple(with_readying(state, who, [*picked, action]))
    if isinstance(action, Attack) and any(isinstance(each, Attack) and each.weapon == action.weapon for each in picked):
        split = (*picked, replace(action, split=1))
        if any(faults(state, who, whole)) and not any(faults(state, who, split)):
            return split
    return whole
