"""The sums of an attack or a spell before it is rolled."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Attack, Cast, Guard
from phasekeeper.domain.novus.catalogue import Effects
from phasekeeper.domain.novus.chances import chance, mean_of, mean_over
from phasekeeper.domain.novus.moves import MOVE_DAMAGE, has_range, is_shot
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.resistance import Resistance, resistance_to
from phasekeeper.domain.novus.spells import casting_bonus, ctn, spell_damage
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.novus.values import (
    ARMOR_RATING,
    armor,
    attack_bonus,
    base_damage,
    changes,
    defense,
    exposure,
    increment,
    wielding,
)
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("Novus", "Attack and defence")
ATTACK_BLOCK = _chapter.rule(
    "ATTACK-BLOCK", "A Block is a roll with the blocker's own AB, against 10 plus the attacker's AB."
)
BLOCK_STOPS = _chapter.rule(
    "BLOCK-STOPS",
    "A Block is rolled once a round, against the first melee attack that would hit, and stops it altogether. "
    "It takes a weapon in hand, and someone who can defend himself.",
    basis="house",
)


class Odds(Struct, frozen=True):
    ab: Sum
    ap: Sum
    defense: Sum | None = None  # a spell that deals no damage does not meet DEF
    base: Sum = Sum("Base Damage", ())
    ar: Sum = Sum("AR", ())
    increment: Sum | None = None  # of a weapon that has one, even in melee
    shot: bool = False
    ctn: Sum | None = None
    block: Sum | None = None  # the AB of a Block that it must get past
    name: str = ""  # of the Move or the spell
    effects: Effects = Effects()
    resistance: Resistance | None = None

    @property
    def need(self) -> int:
        """On the dice."""
        return max(each.total for each in (self.defense, self.ctn) if each) - self.ab.total

    @property
    def chance(self) -> Fraction:
        """Of the roll itself."""
        return chance(self.need)

    @property
    def block_tn(self) -> Sum:
        return sum_of("TN", Term("base", 10, ATTACK_BLOCK), Term("the attacker's AB", self.ab.total, ATTACK_BLOCK))

    @property
    def block_chance(self) -> Fraction:
        return chance(self.block_tn.total - self.block.total) if self.block else Fraction(0)

    def damage(self, margin: int) -> Sum:
        """What a hit deals. It is below 0 where armour is to spare."""
        effects = self.effects
        if effects.harmless:
            return Sum("Damage", (Term(f"{self.name} deals none", 0, MOVE_DAMAGE),))
        scaled = Term("over DEF", margin, MOVE_DAMAGE) if effects.scaled else Term("no Scaled Damage", 0, MOVE_DAMAGE)
        ignored = [Term(f"{self.name} ignores armour", 0, MOVE_DAMAGE)] if effects.ignores_armor else []
        dealt = Sum("Damage", (*self.base.terms, scaled, *ignored))
        if effects.halved:
            dealt = dealt.at_most(dealt.total // 2, f"{self.name} deals half", MOVE_DAMAGE)
        if self.resistance:
            dealt = self.resistance.lessen(dealt)
        return dealt.plus(Term("AR", -self.ar.total, ARMOR_RATING))

    @property
    def expected(self) -> Fraction:
        """The mean damage of one arrow or blow, with misses and Blocks as 0, and without Boons."""
        if self.defense is None or self.effects.harmless:
            return Fraction(0)
        flat, over = self.damage(0).total, self.ab.total - self.defense.total
        if not self.effects.scaled:
            mean = self.chance * max(0, flat)
        elif self.effects.halved or self.resistance:
            mean = mean_of(self.need, lambda dice: max(0, self.damage(dice + over).total))
        else:
            mean = mean_over(max(self.need, -flat - over), flat + over)
        return mean * (1 - self.block_chance)


def blocking(state: NovusState, fighter: Fighter) -> Guard | None:
    """The Block that he still has ready."""
    if fighter.blocked or exposure(fighter):
        return None
    for guard in (each.action for each in fighter.plan if isinstance(each.action, Guard)):
        if state.move(guard.move).effects.does == "block" and guard.weapon and fighter.grip(guard.weapon) == "in hand":
            return guard
    return None


def block_bonus(state: NovusState, fighter: Fighter) -> Sum | None:
    guard = blocking(state, fighter)
    return wielding(fighter, fighter.sheet.weapon(guard.weapon), state.move(guard.move)) if guard else None


def odds(state: NovusState, who: str, action: Attack | Cast, cause: int = 0) -> Odds:
    fighter, sheet = state[who], state[who].sheet
    ap = costs(state, fighter, [action] * (max(1, action.split) if isinstance(action, Attack) else 1))[0]
    if isinstance(action, Cast):
        spell = sheet.spell(action.spell)
        bonus = casting_bonus(fighter, action)
        found = Odds(bonus, ap, ctn=ctn(sheet, action), name=spell.name, effects=spell.effects)
        if spell.base_damage is None or not action.target:
            return found
        return _against(found, state, who, action, spell_damage(sheet, action))
    weapon, move = sheet.weapon(action.weapon), state.move(action.move)
    shot = is_shot(move, weapon, action.range)
    found = Odds(
        ab=attack_bonus(state, fighter, action, cause),
        ap=ap,
        increment=increment(sheet, weapon, move) if has_range(weapon) else None,
        shot=shot,
        block=None if shot else block_bonus(state, state[action.target]),
        name=move.name,
        effects=move.effects,
    )
    return _against(found, state, who, action, base_damage(sheet, weapon, move))


def _against(found: Odds, state: NovusState, who: str, action: Attack | Cast, base: Sum) -> Odds:
    foe, effects = state[action.target], found.effects
    ar = (
        Sum("AR", ()) if effects.ignores_armor else armor(foe, action.part if isinstance(action, Attack) else None, who)
    )
    return replace(
        found,
        defense=defense(state, foe, who),
        base=base.plus(*changes(state[who], "damage", foe.name)),
        ar=ar.plus(Term(found.name, -min(effects.pierce, ar.total), MOVE_DAMAGE)),
        resistance=resistance_to(state, who, action),
    )
