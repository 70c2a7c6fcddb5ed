"""Novus's events in plain sentences."""

from phasekeeper.domain.novus import (
    aid,
    attack,
    boons,
    clock,
    correction,
    effects,
    expiry,
    health,
    initiative,
    joining,
    moves,
    overrule,
    plan,
    reactions,
    roll,
    snags,
    spells,
    weapons,
)
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Other, Run, Walk
from phasekeeper.domain.novus.resistance import DAMAGE_RESISTED
from phasekeeper.domain.novus.results import MOVE_RESULT
from phasekeeper.domain.novus.state import DECLARING, FIRST_WAVE
from phasekeeper.domain.plural import counted
from phasekeeper.projections.novus.moves import NOT_SET_UP
from phasekeeper.projections.novus.phrases import (
    change_text,
    lasting,
    modified,
    phrase,
    targets,
    value_name,
    weapon_and_move,
)
from phasekeeper.projections.sentences import listed, only_at_the_table, only_turns, silent, tells
from phasekeeper.projections.volley import harms

_FIELDS = {"max_hp": "full HP", "fate": "Fate Points", "points": "Character Points", "sp": "Spell Points"}
_FIELDS |= {"hp": "HP", "def": "DEF", "ar": "AR", "training": "Combat Training", "initiative": "initiative"}


def _committed(event: plan.ActionPointsCommitted) -> str:
    """The declaration has already said what for, unless it came after the declarations."""
    planned = event.planned
    if planned.done:
        return f"{event.who} spends {planned.ap} AP on {phrase(planned.action)}."
    return f"It costs {event.cost.total} AP: {planned.ap} now and {planned.owed} later." if planned.owed else ""


def _taken(event: plan.ActionTaken) -> str:
    match action := event.action:
        case Attack():
            return f"{event.who} attacks {targets(action)} with {weapon_and_move(action)}{modified(action)}."
        case Cast():
            return f"{event.who} casts {phrase(action)}{modified(action)}."
        case Guard() if action.target:
            return f"{event.who} uses {phrase(action)}."
        case Walk() | Run():
            return f"{event.who} {'runs' if isinstance(action, Run) else 'moves'} for {action.ap} AP."
        case Other():
            return f"{event.who} spends {action.ap} AP: {action.text}."
    return ""


def _declared(event: clock.Declared) -> str:
    return f"{event.who} declares {listed(phrase(each) + modified(each) for each in event.actions) or 'nothing'}."


def _attack_rolled(event: attack.AttackRolled) -> str:
    arrow = f"The second arrow, at {event.target}: " if event.rule == attack.ATTACK_DOUBLE else ""
    return f"{arrow}{event.total.total} against DEF {event.defense.total}: {'hit' if event.hit else 'miss'}."


def _against(total: int, tn: int, success: bool) -> str:
    return f"{total} against {tn}: {'success' if success else 'failure'}."


def _earned(event: attack.PointsEarned) -> str:
    points = event.points.total
    return f"{counted(points, 'Boon Point' if event.blow.hit else 'Snag Point')}." if points else ""


def _grip(event: weapons.GripChanged) -> str:
    return {
        "in hand": f"{event.who} takes up {event.weapon}.",
        "dropped": f"{event.who} drops {event.weapon}.",
        "broken": f"{event.who}'s {event.weapon} breaks.",
    }.get(event.grip, "")


def _boost(event: effects.BoostGained) -> str:
    return f"{event.who} has {change_text(event.boost.to, event.boost.value)} in round {event.boost.round}."


def _began(event: effects.EffectBegan) -> str:
    return f"{event.who} has {change_text(event.on, event.value)}{lasting(event.effect)} ({event.label})."


def _damage(event: health.DamageTaken) -> str:
    """A resistance is named, and so is the GM's word for a wound that nobody dealt."""
    terms = event.damage.terms
    why = "; ".join(term.label for term in terms if term.rule in (DAMAGE_RESISTED, overrule.HP_GM, MOVE_RESULT))
    return f"{event.who} takes {event.damage.total or 'no'} damage{why and f' ({why})'}."


def _expiry(event: expiry.ExpirySet) -> str:
    label = f" ({event.label})" if event.label else ""
    if event.round is None:
        return label and f"That lasts until it is lifted{label}."
    return f"That lasts to the end of round {event.round}{label}."


def _added(event: moves.MoveAdded) -> str:
    warning = "" if event.move.is_set_up else f", but its effect is {NOT_SET_UP}"
    return "" if event.kept else f"{event.move.name} is added to the Moves{warning}."


def _bought(event: boons.BoonBought) -> str:
    what = f": {event.text}" if event.boon == boons.OTHER else f" on {event.boon}"
    return f"{event.who} spends {counted(event.points, 'Boon Point')}{what}."


silent(correction.Restored)
silent(clock.CameUpAlongside, attack.PartHit, boons.ArmorUsedUp, reactions.Delayed)
tells(initiative.InitiativeShared, lambda e: f"{e.who} takes the group's initiative.")

tells(joining.Joined, lambda e: f"{e.who} joins.")
tells(joining.SheetReplaced, lambda e: f"{e.who}'s sheet is changed.")
tells(
    overrule.ValueSet,
    lambda e: f"The GM sets {e.who}'s {_FIELDS.get(e.field, e.field.title())} from {e.was} to {e.value}.",
)
tells(moves.MoveAdded, _added)
tells(moves.MoveLearned, lambda e: f"{e.who} learns {e.move} for {e.skill}, paying {counted(e.paid, 'point')}.")

tells(initiative.InitiativeRolled, lambda e: f"{e.who} has initiative {e.initiative.total}.")
tells(clock.RoundBegan, lambda e: f"Round {e.round}.")
tells(clock.WaveBegan, lambda e: "All have declared." if e.wave == FIRST_WAVE else "Further attacks.")
only_turns(clock.CameUp)
tells(clock.CameUp, lambda e: "" if e.in_group else f"{e.who} is {'to declare' if e.wave == DECLARING else 'up'}.")
only_at_the_table(clock.Declared, clock.WaveBegan)
tells(clock.Declared, _declared)
tells(clock.ActionCarried, lambda e: f"{e.who} pays {e.planned.ap} more AP for {phrase(e.planned.action)}.")
tells(plan.ActionPointsCommitted, _committed)
tells(plan.ActionTaken, _taken)
tells(plan.ActionGivenUp, lambda e: f"{e.who} gives up {phrase(e.action)}.")
tells(plan.AttackGranted, lambda e: f"{e.who} attacks again, at {e.attack.target}.")
tells(effects.BoostGained, _boost)
tells(effects.EffectBegan, _began)
tells(effects.EffectEnded, lambda e: f"{e.who}'s change to {value_name(e.on)} ends ({e.label}).")
tells(
    reactions.ActionsCancelled,
    lambda e: f"{e.who} cancels {listed(phrase(each.action) for each in e.withdrawn)}." if e.withdrawn else "",
)
tells(weapons.GripChanged, _grip)
tells(weapons.LoadChanged, lambda e: f"{e.who} loads {e.weapon}." if e.missiles else "")

tells(roll.NovaRolled, lambda e: f"A Nova! {e.who} gains a Fate Point.")
tells(roll.FateSpent, lambda e: f"{e.who} spends {counted(e.points, 'Fate Point')}.")
tells(roll.SaveRolled, lambda e: f"{e.who}'s {e.stat.title()} Save, {_against(e.total.total, e.tn.total, e.success)}")
tells(attack.AttackRolled, _attack_rolled)
tells(attack.BlockRolled, lambda e: f"{e.who}'s Block, {_against(e.total.total, e.tn.total, e.blocked)}")
tells(attack.SpellRolled, lambda e: f"Casting, {_against(e.total.total, e.ctn.total, e.success)}")
tells(attack.PointsEarned, _earned)
tells(spells.SpellPointsSpent, lambda e: f"{e.who} spends {counted(e.cost.total, 'Spell Point')}.")
tells(boons.BoonBought, _bought)
tells(snags.SnagSuffered, lambda e: f"{e.who} suffers a Snag: {e.snag}.")
tells(snags.FateInvoked, lambda e: "Fate grants a Boon Point." if e.on == "boon" else "Fate cancels a Snag Point.")

harms(health.DamageTaken, lambda e: {"damage": e.damage.total})
tells(health.DamageTaken, _damage)
tells(health.Healed, lambda e: f"{e.who} regains {e.gain.total} HP ({e.gain.terms[0].label}).")
tells(health.BloodLost, lambda e: f"{e.who} loses {e.loss.total} HP.")
tells(health.BleedingChanged, lambda e: f"{e.who} bleeds {e.rate} a round." if e.rate else f"{e.who} stops bleeding.")
tells(expiry.ExpirySet, _expiry)
tells(aid.AidRolled, lambda e: f"{e.who}'s First Aid for {e.target}, {_against(e.total.total, e.tn.total, e.success)}")
