"""The sums of an attack or a spell before it is rolled."""

from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.novus.actions import Attack, Cast, Guard
from phasekeeper.domain.novus.chances import chance, mean_over
from phasekeeper.domain.novus.moves import MOVE_DAMAGE, has_range, is_shot
from phasekeeper.domain.novus.plan import cost
from phasekeeper.domain.novus.spells import casting_bonus, ctn, spell_damage
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.novus.values import (
    ARMOR_RATING,
    armor,
    attack_bonus,
    base_damage,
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
    scaled: bool = True
    unarmored_by: str = ""  # the Move that ignores armour
    increment: Sum | None = None  # of a weapon that has one, even in melee
    shot: bool = False
    ctn: Sum | None = None
    block: Sum | None = None  # the AB of a Block that it must get past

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
        scaled = Term("over DEF", margin, MOVE_DAMAGE) if self.scaled else Term("no Scaled Damage", 0, MOVE_DAMAGE)
        ignored = [Term(f"{self.unarmored_by} ignores armour", 0, MOVE_DAMAGE)] if self.unarmored_by else []
        return Sum("Damage", (*self.base.terms, scaled, *ignored)).plus(Term("AR", -self.ar.total, ARMOR_RATING))

    @property
    def expected(self) -> Fraction:
        """The mean damage of one arrow or blow, with misses and Blocks as 0, and without Boons."""
        if self.defense is None:
            return Fraction(0)
        flat = self.damage(0).total
        offset = flat + self.ab.total - self.defense.total
        mean = mean_over(max(self.need, -offset), offset) if self.scaled else self.chance * max(0, flat)
        return mean * (1 - self.block_chance)


def block_bonus(state: NovusState, fighter: Fighter) -> Sum | None:
    if fighter.blocked or exposure(fighter):
        return None
    for guard in (each.action for each in fighter.plan if isinstance(each.action, Guard)):
        move = state.move(guard.move)
        if move.effects.does == "block" and guard.weapon and fighter.grip(guard.weapon) == "in hand":
            return wielding(state, fighter, fighter.sheet.weapon(guard.weapon), move)
    return None


def odds(state: NovusState, who: str, action: Attack | Cast, cause: int = 0) -> Odds:
    fighter, sheet = state[who], state[who].sheet
    ap = cost(state, fighter, action)
    if isinstance(action, Cast):
        bonus, tn = casting_bonus(state, fighter, action), ctn(sheet, action)
        if sheet.spell(action.spell).base_damage is None or not action.target:
            return Odds(bonus, ap, ctn=tn)
        foe = state[action.target]
        return Odds(bonus, ap, defense(state, foe), spell_damage(sheet, action), armor(foe), ctn=tn)
    foe, weapon, move = state[action.target], sheet.weapon(action.weapon), state.move(action.move)
    shot, effects = is_shot(move, weapon, action.range), move.effects
    return Odds(
        ab=attack_bonus(state, fighter, action, cause),
        ap=ap,
        defense=defense(state, foe),
        base=base_damage(sheet, weapon, move),
        ar=Sum("AR", ()) if effects.ignores_armor else armor(foe, action.part),
        scaled=effects.scaled,
        unarmored_by=move.name if effects.ignores_armor else "",
        increment=increment(sheet, weapon, move) if has_range(weapon) else None,
        shot=shot,
        block=None if shot else block_bonus(state, foe),
    )
