"""The attacks that fit a combatant's Action Points, ranked against one target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Modifier
from phasekeeper.domain.novus.catalogue import BASIC_MELEE, BRAWL, Result
from phasekeeper.domain.novus.declare import faults, in_hands, with_readying
from phasekeeper.domain.novus.gear import UNARMED, BodyPart
from phasekeeper.domain.novus.moves import move_ap
from phasekeeper.domain.novus.odds import Odds, odds
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.results import source_of
from phasekeeper.domain.novus.state import ROUND_AP, NovusState
from phasekeeper.domain.novus.worth import takes_hold, worth


class Choice(Struct, frozen=True):
    actions: tuple[Action, ...]  # the attack, after any drawing and loading that it needs
    attack: Attack | Cast
    odds: Odds
    ap: int
    defense: int  # what its Move does to the attacker's DEF
    expected: Fraction
    later: Fraction  # the mean damage that its results add or set up
    set_up: bool  # otherwise its figures may be far from what its card says

    @property
    def rank(self) -> tuple[bool, Fraction, Fraction, int, int]:
        """Lower is better: the most damage a round, so an attack that takes longer is worth its share of one."""
        damage = (self.expected + self.later) * ROUND_AP / max(self.ap, ROUND_AP)
        return not self.set_up, -damage, -self.odds.chance, self.ap, -self.defense


def every_attack(
    state: NovusState,
    who: str,
    target: str,
    distance: int = 0,
    modifiers: tuple[Modifier, ...] = (),
    part: BodyPart | None = None,
) -> Iterator[Attack | Cast]:
    """Each weapon with each Move, legal or not, and each spell that takes a target."""
    sheet = state[who].sheet
    moves = [move for move in state.catalogue if move.effects.does == "attack"]
    for weapon in sheet.every_weapon:
        # For most claws and teeth, Brawl would be the Basic Melee Attack over again.
        twice = weapon.name != UNARMED.name and move_ap(BASIC_MELEE, weapon).total == BRAWL.ap
        offered = (move for move in moves if not (twice and move == BRAWL))
        yield from (Attack(target, weapon.name, move.name, distance, part, modifiers) for move in offered)
    yield from (Cast(spell.name, target, distance, modifiers=modifiers) for spell in sheet.spells if spell.targeted)


def weigh(state: NovusState, who: str, actions: Sequence[Action]) -> Choice:
    """A declaration whose last action is the attack."""
    attack = in_hands(state[who], actions)[-1]
    assert isinstance(attack, Attack | Cast)
    sums, move = odds(state, who, attack), state.move(attack.move) if isinstance(attack, Attack) else None
    ap = sum(each.total for each in costs(state, state[who], actions))
    arrows, defense = (move.effects.arrows, move.defense) if move else (1, 0)
    later = later_damage(state, who, attack, sums)
    return Choice(tuple(actions), attack, sums, ap, defense, sums.expected * arrows, later, not move or move.is_set_up)


def unsaved(state: NovusState, who: str, action: Attack | Cast) -> Fraction:
    """The chance that no Save escapes a spell that has been cast."""
    if isinstance(action, Cast) and (spell := state[who].sheet.spell(action.spell)).save and action.target:
        return takes_hold(state, source_of(who, action), Result("", save=spell.save, tn=spell.save_tn))
    return Fraction(1)


def later_damage(state: NovusState, who: str, action: Attack | Cast, sums: Odds) -> Fraction:
    lands = sums.chance * (1 - sums.block_chance) * unsaved(state, who, action)
    shares = {"hit": lands, "miss": 1 - lands, "use": sums.chance if sums.ctn else Fraction(1), "block": Fraction(0)}
    # What this attack uses up is not there for the next.
    state = state.changing(who, effects=tuple(each for each in state[who].effects if not each.next_attack))
    worths = (
        worth(state, source_of(who, action), each).dealt * shares[each.when] for each in sums.effects.every_result
    )
    return sum(worths, Fraction(0))


def advise(
    state: NovusState, who: str, target: str, distance: int = 0, modifiers: tuple[Modifier, ...] = ()
) -> list[Choice]:
    """Every legal attack, the best first. Those that are not set up come last, and their order means nothing."""
    plans = (with_readying(state, who, [each]) for each in every_attack(state, who, target, distance, modifiers))
    legal = (actions for actions in plans if not any(faults(state, who, actions)))
    return sorted((weigh(state, who, actions) for actions in legal), key=lambda each: each.rank)
