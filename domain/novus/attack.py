"""Rolling an attack or a spell, and what it does."""

from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Rolled
from phasekeeper.domain.novus.effects import use_up
from phasekeeper.domain.novus.expiry import afflict
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.health import hurt
from phasekeeper.domain.novus.odds import ATTACK_BLOCK, BLOCK_STOPS, Odds, blocking, odds
from phasekeeper.domain.novus.plan import ActionTaken
from phasekeeper.domain.novus.resistance import DAMAGE_RESISTED, doubt
from phasekeeper.domain.novus.results import apply_results, bring_about, show_effect, source_of
from phasekeeper.domain.novus.roll import roll, save
from phasekeeper.domain.novus.spells import SPELL_CAST, SPELL_POINTS, SpellPointsSpent, spell_points
from phasekeeper.domain.novus.state import LAME, MAIMED, Blow, Injury, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.novus.values import ARMOR_RATING, ATTACK_CALLED, range_penalty
from phasekeeper.domain.novus.weapons import handling, is_useless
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
_points_chapter = Chapter("Novus", "Boons and Snags")
BOON_POINTS = _points_chapter.rule(
    "BOON-POINTS",
    "A hit earns a Boon Point for each full 10 over DEF, and one more if it came unnoticed out of hiding, with no "
    "range penalty. They are spent at once or lost.",
    gm="Vetoing a Boon that does not fit, and the book's costlier Boons, bought with `boon other`.",
)
SNAG_POINTS = _points_chapter.rule(
    "SNAG-POINTS",
    "A miss earns a Snag Point for each full 10 that it falls short. They are spent at once or lost.",
    basis="unconfirmed",
    reading="The book's table does not name its Snags, so the names are ours.",
    gm="Which Snag it is.",
)


class AttackRolled(NovusEvent, frozen=True):
    rolled_for = "attack"
    carries_out = True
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
    rolled_for = "attack"
    carries_out = True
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
        parried = state.round if self.blocked else state.combatants[self.who].parried
        return state.changing(self.who, blocked=True, parried=parried)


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


def roll_action(decision: NovusDecision, who: str, index: int, action: Rolled, *, fate: int = 0) -> None:
    """Roll the action at this place in his plan, as it has been changed since it was declared."""
    planned = decision.state[who].plan[index]
    point_out_unspent(decision, who)
    if isinstance(action, Guard):
        decision.record(ActionTaken(who, index, action))
        apply_results(decision, source_of(who, action), "use")
        return
    sums = odds(decision.state, who, action, planned.cause)
    decision.record(ActionTaken(who, index, action))
    if isinstance(action, Cast):
        _cast(decision, who, action, sums, fate)
        return
    total = roll(decision, who, "attack", sums.ab, fate=fate)
    loosed = decision.state  # both arrows fly at once, so the first cannot leave him helpless for the second
    hit = _strike(decision, who, action, sums, total)
    source = source_of(who, action, margin=_margin(sums, total))
    apply_results(decision, source, "hit" if hit else "miss", "use", again=not planned.extra)
    if sums.effects.arrows > 1:
        other = replace(action, target=action.second if action.second in loosed.combatants else action.target)
        second = replace(odds(loosed, who, other), ab=sums.ab)
        hit = _land(decision, who, other, second, total, ATTACK_DOUBLE)
        if other.target != action.target:
            use_up(decision, loosed[other.target], who, protecting=True)
            results = (each for each in sums.effects.every_result if hit and (each.when, each.on) == ("hit", "target"))
            bring_about(decision, source_of(who, other, margin=_margin(second, total)), *results)
    decision.record(*handling(decision.state, decision.state[who], action))
    show_effect(decision, action.move)


def _margin(sums: Odds, total: Sum) -> int:
    """Over DEF or, for a spell that does not meet DEF, over its CTN."""
    mark = sums.defense or sums.ctn
    return max(0, total.total - mark.total) if mark else 0


def point_out_unspent(decision: NovusDecision, who: str) -> None:
    """Say so if his last roll has Boon Points that he is about to lose."""
    if (blow := decision.state.blows.get(who)) and (points := blow.boon_points):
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
    source = source_of(who, cast, margin=_margin(sums, total))
    if short > 0:
        _miss(decision, who, cast, short)
        if sums.defense:
            use_up(decision, fighter, cast.target, protecting=False)
        apply_results(decision, source, "miss")
        return
    works = True
    if sums.defense:
        works = _strike(decision, who, cast, sums, total)
    if works and spell.save and cast.target:
        works = not save(decision, cast.target, spell.save, sum_of("TN", Term(spell.name, spell.save_tn, SPELL_CAST)))
    apply_results(decision, source, "hit" if works else "miss", "use")
    if works and spell.text:
        decision.record(PointedOut(SPELL_CAST, f"{spell.name}: {spell.text}"))


def _strike(decision: NovusDecision, who: str, action: Attack | Cast, sums: Odds, total: Sum) -> bool:
    assert sums.defense
    margin = total.total - sums.defense.total
    before = decision.state
    hit = _land(decision, who, action, sums, total, ATTACK_ROLL)
    use_up(decision, before[action.target], who, protecting=True)
    use_up(decision, before[who], action.target, protecting=False)
    if not hit:
        _miss(decision, who, action, max(0, -margin) if isinstance(action, Attack) else 0)
        return False
    points, head = sum_of("Boon Points", Term(f"{margin} over DEF", margin // 10, BOON_POINTS)), 0
    if isinstance(action, Attack):
        unseen = action.sneak and not range_penalty(decision.state, decision.state[who].sheet, action)
        foe = decision.state[action.target]
        if action.part == "head" and not sums.effects.harmless:
            head = max(0, foe.injuries["head"].damage - 1) // max(1, foe.sheet.bonus("con") + 5)
        points = points.plus(Term("unnoticed", int(unseen), BOON_POINTS), Term("to the head", head, ATTACK_CALLED))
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
    guard = blocking(decision.state, decision.state[action.target])
    if margin < 0:
        return False
    if guard and sums.block and _blocks(decision, action.target, sums.block, sums.block_tn):
        apply_results(decision, source_of(action.target, guard, who), "block")
        return False
    if not sums.effects.harmless:
        wound(decision, action, sums.damage(margin).at_least(0, ARMOR_RATING))
        if remark := doubt(decision.state, who, action):
            decision.record(PointedOut(DAMAGE_RESISTED, remark))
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
            afflict(decision, action.target, LAME if action.part == "leg" else MAIMED, None, ATTACK_CALLED)
