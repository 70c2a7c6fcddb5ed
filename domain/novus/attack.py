"""Rolling an attack or a spell, and what it does."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.health import hurt
from phasekeeper.domain.novus.odds import ATTACK_BLOCK, BLOCK_STOPS, Odds, odds
from phasekeeper.domain.novus.plan import ActionTaken, show_effect
from phasekeeper.domain.novus.roll import roll, save
from phasekeeper.domain.novus.spells import SPELL_CAST, SPELL_POINTS, SpellPointsSpent, spell_points
from phasekeeper.domain.novus.state import LAME, MAIMED, Blow, Injury, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.novus.values import ARMOR_RATING, ATTACK_CALLED, range_penalty
from phasekeeper.domain.novus.weapons import WEAPON_DISARM, GripChanged, handling, held_weapon, is_useless
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("Novus", "Attack and defence")
ATTACK_ROLL = _chapter.rule(
    "ATTACK-ROLL",
    "An attack is made on someone else, and hits if the dice plus AB reach the target's DEF.",
    reading="A called total includes the whole AB, range and situation too. If an amendment changes the AB, "
    "the total moves with it.",
)
ATTACK_DOUBLE = _chapter.rule(
    "ATTACK-DOUBLE",
    "A Double Shot is one roll, set against the target of each arrow. Its Boons and Snags are the first arrow's.",
    basis="house",
)
_spoils = Chapter("Novus", "Boons and Snags")
BOON_POINTS = _spoils.rule(
    "BOON-POINTS",
    "A hit earns a Boon Point for each full 10 over DEF, and one more if it came unnoticed out of hiding, with no "
    "range penalty. They are spent at once or lost.",
    gm="Vetoing a Boon that does not fit, and the book's costlier Boons, bought with `boon other`.",
)
SNAG_POINTS = _spoils.rule(
    "SNAG-POINTS",
    "A miss earns a Snag Point for each full 10 that it falls short. They are spent at once or lost.",
    basis="unconfirmed",
    reading="The book's table does not name its Snags, so the names are ours.",
    gm="Which Snag it is.",
)


class AttackRolled(NovusEvent, frozen=True):
    who: str
    target: str
    ab: Sum
    total: Sum
    defense: Sum
    hit: bool
    rule: str
    increment: Sum | None = None


class SpellRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = SPELL_CAST
    who: str
    spell: str
    bonus: Sum
    total: Sum
    ctn: Sum
    success: bool


class BlockRolled(NovusEvent, frozen=True):
    rule: ClassVar[str] = ATTACK_BLOCK
    who: str
    ab: Sum
    total: Sum
    tn: Sum
    blocked: bool

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, blocked=True)


class PartHit(NovusEvent, frozen=True):
    rule: ClassVar[str] = ATTACK_CALLED
    who: str
    part: BodyPart
    damage: int
    hits: int = 1

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        injuries = state.combatants[self.who].injuries
        old = injuries.get(self.part, Injury())
        new = Injury(old.hits + self.hits, old.damage + self.damage, entry)
        return state.changing(self.who, injuries=injuries | {self.part: new})


class PointsEarned(NovusEvent, frozen=True):
    """Boon or Snag Points, or neither: Fate can still buy one."""

    who: str
    blow: Blow
    points: Sum

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return replace(state, blows=state.blows | {self.who: self.blow})


def self_attack(who: str) -> tuple[str, str]:
    return ATTACK_ROLL, f"{who} is the one attacking. Name another target."


def make(decision: NovusDecision, who: str, index: int, action: Attack | Cast, *, fate: int = 0) -> None:
    """Roll the action at this place in his plan, as it has been changed since it was declared."""
    cause = decision.state[who].plan[index].cause
    sums = odds(decision.state, who, action, cause)
    let_go(decision, who)
    decision.record(ActionTaken(who, index, action))
    if isinstance(action, Cast):
        _cast(decision, who, action, sums, fate)
        return
    total = roll(decision, who, "attack", sums.ab, fate=fate)
    loosed = decision.state  # both arrows fly at once, so the first cannot leave him helpless for the second
    _strike(decision, who, action, sums, total)
    if loosed.move(action.move).effects.arrows > 1:
        other = replace(action, target=action.second if action.second in loosed.combatants else action.target)
        _land(decision, who, other, replace(odds(loosed, who, other), ab=sums.ab), total, ATTACK_DOUBLE)
    decision.record(*handling(decision.state, decision.state[who], action))
    show_effect(decision, action.move)


def let_go(decision: NovusDecision, who: str) -> None:
    """Say so if his last roll has Boon Points that he is about to lose."""
    if (blow := decision.state.blows.get(who)) and (points := blow.boons + blow.head_boons):
        decision.record(PointedOut(BOON_POINTS, f"{who} lets {counted(points, 'Boon Point')} go."))


def _cast(decision: NovusDecision, who: str, cast: Cast, sums: Odds, fate: int) -> None:
    assert sums.ctn
    fighter, spell = decision.state[who], decision.state[who].sheet.spell(cast.spell)
    decision.record(
        SpellPointsSpent(who, spell_points(fighter.sheet, cast).at_most(fighter.sp, "more than are left", SPELL_POINTS))
    )
    total = roll(decision, who, "attack", sums.ab, fate=fate)
    short = sums.ctn.total - total.total
    decision.record(SpellRolled(who, spell.name, sums.ab, total, sums.ctn, short <= 0))
    if short > 0:
        _miss(decision, who, cast, short)
        return
    works = True
    if sums.defense:
        works = _strike(decision, who, cast, sums, total)
    if works and spell.save and cast.target:
        works = not save(decision, cast.target, spell.save, sum_of("TN", Term(spell.name, spell.save_tn, SPELL_CAST)))
    if works and spell.text:
        decision.record(PointedOut(SPELL_CAST, f"{spell.name}: {spell.text}"))


def _strike(decision: NovusDecision, who: str, action: Attack | Cast, sums: Odds, total: Sum) -> bool:
    assert sums.defense
    margin = total.total - sums.defense.total
    if not _land(decision, who, action, sums, total, ATTACK_ROLL):
        _miss(decision, who, action, max(0, -margin) if isinstance(action, Attack) else 0)
        return False
    points, head = sum_of("Boon Points", Term(f"{margin} over DEF", margin // 10, BOON_POINTS)), 0
    if isinstance(action, Attack):
        unseen = action.sneak and not range_penalty(decision.state, decision.state[who].sheet, action)
        foe = decision.state[action.target]
        if action.part == "head":
            head = max(0, foe.injuries["head"].damage - 1) // max(1, foe.sheet.bonus("con") + 5)
        points = points.plus(Term("unnoticed", int(unseen), BOON_POINTS), Term("to the head", head, ATTACK_CALLED))
        if decision.state.move(action.move).effects.disarms:
            disarm(decision, action.target, Term(f"{margin} over DEF", margin // 5, WEAPON_DISARM))
    blow = Blow(action, True, points.total - head, head, spare_ar=max(0, -sums.damage(margin).total))
    decision.record(PointsEarned(who, blow, points))
    return True


def _miss(decision: NovusDecision, who: str, action: Attack | Cast, short: int) -> None:
    points = Sum("Snag Points", ()).plus(Term(f"{short} short", short // 10, SNAG_POINTS))
    decision.record(PointsEarned(who, Blow(action, snags=points.total), points))


def _land(decision: NovusDecision, who: str, action: Attack | Cast, sums: Odds, total: Sum, rule: str) -> bool:
    assert sums.defense
    margin = total.total - sums.defense.total
    increment = sums.increment if sums.shot else None
    decision.record(AttackRolled(who, action.target, sums.ab, total, sums.defense, margin >= 0, rule, increment))
    if margin < 0 or (sums.block and _blocks(decision, action.target, sums.block, sums.block_tn)):
        return False
    wound(decision, action, sums.damage(margin).at_least(0, ARMOR_RATING))
    return True


def _blocks(decision: NovusDecision, who: str, ab: Sum, tn: Sum) -> bool:
    total = roll(decision, who, "block", ab)
    blocked = total.total >= tn.total
    decision.record(BlockRolled(who, ab, total, tn, blocked))
    if blocked:
        decision.record(PointedOut(BLOCK_STOPS, "The blow is stopped."))
    return blocked


def wound(decision: NovusDecision, action: Attack | Cast, damage: Sum, *, hits: int = 1) -> None:
    hurt(decision, action.target, damage)
    if isinstance(action, Attack) and action.part:
        decision.record(PartHit(action.target, action.part, damage.total, hits))
        if is_useless(decision.state[action.target], action.part):
            put_condition(decision, action.target, LAME if action.part == "leg" else MAIMED, ATTACK_CALLED)


def disarm(decision: NovusDecision, who: str, harder: Term) -> None:
    if (weapon := held_weapon(decision.state[who])) is None:
        decision.record(PointedOut(WEAPON_DISARM, f"{who} holds nothing to drop."))
    elif not save(decision, who, "str", sum_of("TN", Term("base", 15, WEAPON_DISARM), harder)):
        decision.record(GripChanged(who, weapon, "dropped", WEAPON_DISARM))
