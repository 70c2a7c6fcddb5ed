"""The attacks that fit a combatant's Action Points, ranked against one target."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Modifier
from phasekeeper.domain.novus.declare import faults, with_readying
from phasekeeper.domain.novus.odds import Odds, odds
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import ROUND_AP, NovusState


class Choice(Struct, frozen=True):
    actions: tuple[Action, ...]  # the attack, after any drawing and loading that it needs
    attack: Attack | Cast
    odds: Odds
    ap: int
    defense: int  # what its Move does to the attacker's DEF
    expected: Fraction

    @property
    def per_round(self) -> Fraction:
        """An attack that takes more than a round is worth its share of one."""
        return self.expected * ROUND_AP / max(self.ap, ROUND_AP)


def _candidates(
    state: NovusState, who: str, target: str, distance: int, modifiers: tuple[Modifier, ...]
) -> Iterator[Attack | Cast]:
    sheet = state[who].sheet
    for weapon in sheet.every_weapon:
        for move in state.catalogue:
            yield Attack(target, weapon.name, move.name, distance, modifiers=modifiers)
    for spell in sheet.spells:
        if spell.base_damage is not None:
            yield Cast(spell.name, target, distance, modifiers=modifiers)


def advise(
    state: NovusState, who: str, target: str, distance: int = 0, modifiers: tuple[Modifier, ...] = ()
) -> list[Choice]:
    """Every legal attack, the most damage a round first."""
    found = []
    for attack in _candidates(state, who, target, distance, modifiers):
        actions = with_readying(state, who, [attack])
        if next(faults(state, who, actions), None):
            continue
        sums, move = odds(state, who, attack), state.move(attack.move) if isinstance(attack, Attack) else None
        ap = sum(each.total for each in costs(state, state[who], actions))
        arrows, defense = (move.effects.arrows, move.defense) if move else (1, 0)
        found.append(Choice(tuple(actions), attack, sums, ap, defense, sums.expected * arrows))
    return sorted(found, key=lambda each: (-each.per_round, -each.odds.chance, each.ap, -each.defense))
