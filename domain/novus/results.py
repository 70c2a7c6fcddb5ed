"""What follows from a Move, a spell or a Boon besides its damage."""

from msgspec import Struct

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.novus.actions import Cast, Rolled
from phasekeeper.domain.novus.catalogue import ATTACKS, CHANGEABLE, DISARMED, Effects, Result, When
from phasekeeper.domain.novus.effects import EffectBegan
from phasekeeper.domain.novus.expiry import afflict, last_round
from phasekeeper.domain.novus.health import BleedingChanged, heal, hurt
from phasekeeper.domain.novus.moves import MOVE_EFFECT
from phasekeeper.domain.novus.plan import AttackGranted, plain_attack
from phasekeeper.domain.novus.resistance import DAMAGE_RESISTED
from phasekeeper.domain.novus.roll import save
from phasekeeper.domain.novus.state import BLEEDING, DEAD, DECLARING, Fighter, NovusDecision, NovusState
from phasekeeper.domain.novus.weapons import WEAPON_DISARM, GripChanged, held_weapon
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

MOVE_RESULT = Chapter("Novus", "Combat Moves").rule(
    "MOVE-RESULT",
    "A Move or a spell may have results when it is used, hits, misses or Blocks: a change to a value, a condition, "
    "bleeding, healing, a disarm or one more attack. A Save may escape one.",
    basis="house",
    reading="A change until the next attack lasts through the next one that it bears on: its bearer's, or for DEF and "
    "AR one made on him. Rounds are counted as in ROUND-EXPIRY. A change to AP or initiative begins with the next "
    "round. The same Move's change replaces itself, and results that ask for the same Save share one roll.",
)

_FOR_A_ROUND = ("ap", "initiative")  # this round's are settled before anything is resolved


class Source(Struct, frozen=True):
    """Whose results they are, and what they came of."""

    who: str
    action: Rolled
    target: str
    label: str
    rule: str = MOVE_RESULT
    margin: int = 0

    def bearer(self, result: Result) -> str:
        return self.who if result.on == "self" else self.target

    def other(self, result: Result) -> str:
        return self.target if result.on == "self" else self.who


def source_of(who: str, action: Rolled, target: str = "", margin: int = 0) -> Source:
    name = action.spell if isinstance(action, Cast) else action.move
    return Source(who, action, target or action.target, name, margin=margin)


def effects_of(state: NovusState, who: str, action: Rolled) -> Effects:
    return (state[who].sheet.spell(action.spell) if isinstance(action, Cast) else state.move(action.move)).effects


def ranks(state: NovusState, who: str, action: Rolled) -> int:
    sheet = state[who].sheet
    if isinstance(action, Cast):
        return sheet.casting.ranks
    if action.weapon:
        return skill.ranks if (skill := sheet.skill_with(sheet.weapon(action.weapon))) else 0
    return max((skill.ranks for skill in sheet.skills if skill.has(action.move)), default=0)


def save_tn(state: NovusState, source: Source, result: Result) -> Sum:
    rule = WEAPON_DISARM if result.what == DISARMED else source.rule
    return sum_of(
        "TN",
        Term("base", result.tn, rule),
        Term(f"{source.margin} over DEF", source.margin // 5 * (result.plus == "margin"), rule),
        Term("ranks", ranks(state, source.who, source.action) * (result.plus == "ranks"), rule),
    )


def in_vain(bearer: Fighter, result: Result) -> PointedOut | None:
    """Why a result can do nothing to him, if it cannot."""
    if result.what == DISARMED and held_weapon(bearer) is None:
        return PointedOut(WEAPON_DISARM, f"{bearer.name} holds nothing to drop.")
    if result.what in bearer.sheet.immune:
        return PointedOut(DAMAGE_RESISTED, f"{bearer.name} cannot be {result.what}.")
    return None


def apply_results(decision: NovusDecision, source: Source, *whens: When, again: bool = True) -> None:
    """Bring about the results of his Move or spell. One that was itself granted is not granted `again`."""
    every = effects_of(decision.state, source.who, source.action).every_result
    if not isinstance(source.action, Cast):
        every = tuple(each for each in every if not each.is_round_def)  # it has counted since the declaration
    bring_about(decision, source, *(each for each in every if each.when in whens and (again or each.what != ATTACKS)))


def bring_about(decision: NovusDecision, source: Source, *results: Result) -> None:
    saved: dict[object, bool] = {}
    for result in results:
        who = source.bearer(result)
        if who not in decision.state.combatants:
            continue
        if remark := in_vain(decision.state[who], result):
            decision.record(remark)
            continue
        asked = (who, result.save, result.tn, result.plus)
        if result.save and asked not in saved:
            saved[asked] = save(decision, who, result.save, save_tn(decision.state, source, result))
        if not saved.get(asked):
            _apply(decision, source, result, decision.state[who])


def _apply(decision: NovusDecision, source: Source, result: Result, bearer: Fighter) -> None:
    state, who, other = decision.state, bearer.name, source.other(result)
    if result.what in CHANGEABLE:
        waiting = result.what in _FOR_A_ROUND and state.wave != DECLARING
        last, spent = _last(state, bearer, result, waiting=waiting), result.until == "next attack"
        against = other if result.this_foe and other in state.combatants else ""
        decision.record(
            EffectBegan(
                who, source.label, result.what, result.by, source.rule, last, spent, against, waiting, source.who
            )
        )
    elif result.what == DISARMED:
        decision.record(GripChanged(who, held_weapon(bearer) or "", "dropped", WEAPON_DISARM))
    elif result.what == ATTACKS:
        if other in state.combatants and other != who and not state[other].fallen:
            decision.record(AttackGranted(who, plain_attack(state, who, source.action, other), source.rule))
    elif result.what not in ("hp", BLEEDING):
        afflict(decision, who, result.what, _last(state, bearer, result), source.rule)
    elif DEAD in bearer.conditions:
        return
    elif result.what == BLEEDING:
        if (rate := max(0, bearer.bleeding + result.by)) != bearer.bleeding:
            decision.record(BleedingChanged(who, rate))
    elif result.by > 0:
        heal(decision, who, Term(source.label, result.by, source.rule))
    else:
        hurt(decision, who, sum_of("Damage", Term(source.label, -result.by, source.rule)))


def _last(state: NovusState, bearer: Fighter, result: Result, *, waiting: bool = False) -> int | None:
    if result.rounds:
        return state.round + result.rounds if waiting else last_round(state, bearer, result.rounds)
    if result.until in (None, "next attack"):
        return None
    return state.round + (waiting or result.until == "end of next round")


def show_effect(decision: NovusDecision, name: str) -> None:
    move = decision.state.move(name)
    if not move.is_set_up:
        advice = "Its effect is not set up, so hold what happened against its card"
        decision.record(PointedOut(MOVE_EFFECT, f"{move.name}: {move.text} ({advice}.)"))
    elif move.text:
        decision.record(PointedOut(MOVE_EFFECT, f"{move.name}: {move.text}"))
