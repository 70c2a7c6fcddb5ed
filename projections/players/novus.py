"""What the players are told of a Novus fight. Declarations are made aloud, so a foe's are told, without their AP."""

from msgspec.structs import replace

from phasekeeper.domain.novus import (
    aid,
    attack,
    boons,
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
from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Other, Run, Wait, Walk
from phasekeeper.domain.novus.clock import ActionCarried, CameUp, CameUpAlongside, Declared, RoundBegan, WaveBegan
from phasekeeper.domain.novus.state import CONDITIONS, DECLARING, FIRST_WAVE, Fighter, NovusState
from phasekeeper.domain.novus.values import ARMOR_RATING
from phasekeeper.domain.plural import counted
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.novus import order
from phasekeeper.projections.novus.phrases import PLAIN_MOVES, phrase
from phasekeeper.projections.players.sentences import Said, confides, looks, naming, tells, throws_for, using, withholds
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import listed, sentence
from phasekeeper.projections.view import Board, Row, StripCell

SOMETHING = "something else"  # in place of an action in the GM's own words


def time(state: NovusState, sight: Sight) -> str:
    return order.time(state)


def strip(state: NovusState, board: Board, sight: Sight) -> list[StripCell]:
    """That more attacks are to come is not said beforehand: they may be those of someone hidden."""
    return [tick for wave, tick in enumerate(board.strip) if wave <= FIRST_WAVE or tick.now]


def tags(state: NovusState, row: Row, sight: Sight) -> list[str]:
    return []


def without_notes(state: NovusState) -> NovusState:
    return replace(state, combatants={who: _plainly(each) for who, each in state.combatants.items()})


def for_lines(state: NovusState, sight: Sight) -> NovusState:
    return state


def _plainly(fighter: Fighter) -> Fighter:
    plain = (
        replace(each, action=Other(each.action.ap, SOMETHING)) if isinstance(each.action, Other) else each
        for each in fighter.plan
    )
    expiry = {name: last for name, last in fighter.expiry.items() if name in CONDITIONS}
    labels = {name: label for name, label in fighter.labels.items() if name in CONDITIONS}
    return replace(fighter, plan=tuple(plain), expiry=expiry, labels=labels)


def _targets(action: Attack | Cast, sight: Sight) -> str:
    names = (action.target, action.second) if isinstance(action, Attack) else (action.target,)
    seen = listed(filter(sight.sees, dict.fromkeys(names)))
    return f"{seen}'s {action.part}" if seen and isinstance(action, Attack) and action.part else seen


def _means(action: Attack, who: str, sight: Sight) -> str:
    move = "" if action.move in PLAIN_MOVES else naming(action.move, who, sight)
    return using(action.weapon, who, sight) + (move and f" ({move})")


def _phrase(action: Action, who: str, sight: Sight) -> str:
    match action:
        case Attack():
            targets = _targets(action, sight)
            return f"an attack{targets and f' on {targets}'}{_means(action, who, sight)}"
        case Cast():
            targets = _targets(action, sight)
            return f"{(sight.shows(who) and sight.words(action.spell)) or 'a spell'}{targets and f' at {targets}'}"
        case Guard():
            at = f" at {action.target}" if action.target and sight.sees(action.target) else ""
            return (
                (naming(action.move, who, sight) or ("a Move" if action.target else "a defence"))
                + at
                + using(action.weapon, who, sight)
            )
        case Draw() | Load():
            verb = "drawing" if isinstance(action, Draw) else "loading"
            return f"{verb} {naming(action.weapon, who, sight) or 'a weapon'}"
        case Wait() if not sight.shows(who):
            return "a delay"
        case Other():
            return SOMETHING
    return phrase(action)


def _declared(event: Declared, sight: Sight) -> str:
    return f"{event.who} declares {listed(_phrase(each, event.who, sight) for each in event.actions) or 'nothing'}."


def _cancelled(event: reactions.ActionsCancelled, sight: Sight) -> str:
    actions = listed(_phrase(each.action, event.who, sight) for each in event.withdrawn)
    return actions and f"{event.who} cancels {actions}."


def _committed(event: plan.ActionPointsCommitted, sight: Sight) -> Said:
    what = _phrase(event.planned.action, event.who, sight)
    return Said(
        f"{event.who} reacts with {what}." if event.planned.done else "", [event.cost] if sight.shows(event.who) else []
    )


def _taken(event: plan.ActionTaken, sight: Sight) -> str:
    match action := event.action:
        case Attack():
            targets = _targets(action, sight)
            return f"{event.who} attacks{targets and f' {targets}'}{_means(action, event.who, sight)}."
        case Cast():
            return f"{event.who} casts {_phrase(action, event.who, sight)}."
        case Guard() if action.target:
            return f"{event.who} uses {_phrase(action, event.who, sight)}."
        case Walk() | Run():
            return f"{event.who} {'runs' if isinstance(action, Run) else 'moves'}."
    return ""


def _attack_rolled(event: attack.AttackRolled, sight: Sight) -> Said | str:
    if not sight.sees(event.target):
        return ""
    outcome = f"against {event.target}: {'hit' if event.hit else 'miss'}."
    if sight.shows(event.who):
        return Said(f"{event.total.total} {outcome}", [event.ab, event.total])
    return Said(f"Rolled {outcome}", [event.defense] if sight.shows(event.target) else [])


def _tried(who: str, what: str, total: Sum, success: bool, sight: Sight) -> Said:
    """The number to reach is never given: it is made from the other side's figures."""
    outcome = "success" if success else "failure"
    if sight.shows(who):
        return Said(f"{who}'s {what}, {total.total}: {outcome}.", [total])
    return Said(f"{who}'s {what}: {outcome}.")


def _earned(event: attack.PointsEarned, sight: Sight) -> str:
    """The players must know their points, but not the margin that earned them."""
    target = event.blow.action.target
    return sentence(event) if sight.shows(event.who) and (not target or sight.sees(target)) else ""


def _damage_taken(event: health.DamageTaken, sight: Sight) -> Said | str:
    """Its terms hold the margin over DEF and the attacker's Base Damage."""
    if not sight.shows(event.who):
        return looks(event, sight)
    armour = tuple(term for term in event.damage.terms if term.rule == ARMOR_RATING and term.value < 0)
    return Said(f"{event.who} takes {event.damage.total or 'no'} damage.", [Sum("Armour", armour)] if armour else [])


def _bought(event: boons.BoonBought, sight: Sight) -> str:
    points = counted(event.points, "Boon Point") if sight.shows(event.who) else "Boon Points"
    return f"{event.who} spends {points} on {SOMETHING if event.boon == boons.OTHER else event.boon}."


def _effect(event: effects.EffectBegan, sight: Sight) -> str:
    """What their own Move does to a foe is no secret: it is on their card."""
    is_theirs = sight.shows(event.who) or (event.by and sight.shows(event.by))
    return sight.words(sentence(event)) if is_theirs else ""


def _grip(event: weapons.GripChanged, sight: Sight) -> str:
    return sentence(replace(event, weapon=naming(event.weapon, event.who, sight) or "something"))


withholds(moves.MoveAdded, CameUpAlongside, initiative.InitiativeShared, reactions.Delayed)
withholds(correction.Restored, attack.PartHit, boons.ArmorUsedUp)

tells(joining.Joined, lambda e, _: f"{e.who} joins.")
confides(joining.SheetReplaced)
confides(overrule.ValueSet)
confides(moves.MoveLearned)
confides(initiative.InitiativeRolled)

tells(RoundBegan, lambda e, _: f"Round {e.round}.")
tells(WaveBegan, lambda e, _: "All have declared." if e.wave == FIRST_WAVE else "")
# The gaps in the order of declaring would give away the place of someone hidden.
tells(CameUp, lambda e, _: "" if e.wave == DECLARING else sentence(e))
tells(Declared, _declared)
tells(ActionCarried, lambda e, sight: f"{e.who} goes on with {_phrase(e.planned.action, e.who, sight)}.")

tells(plan.ActionPointsCommitted, _committed)
tells(plan.ActionTaken, _taken)
tells(plan.ActionGivenUp, lambda e, sight: f"{e.who} gives up {_phrase(e.action, e.who, sight)}.")
tells(plan.AttackGranted, lambda e, _: f"{e.who} attacks again.")
confides(effects.BoostGained)
tells(effects.EffectBegan, _effect)
confides(effects.EffectEnded)
tells(reactions.ActionsCancelled, _cancelled)
tells(weapons.GripChanged, _grip)
confides(weapons.LoadChanged)

confides(roll.NovaRolled)
confides(roll.FateSpent)
tells(roll.SaveRolled, lambda e, sight: _tried(e.who, f"{e.stat.title()} Save", e.total, e.success, sight))
confides(attack.AttackRolled, _attack_rolled)
tells(attack.BlockRolled, lambda e, sight: _tried(e.who, "Block", e.total, e.blocked, sight))
confides(attack.SpellRolled, lambda e, sight: _tried(e.who, "spell", e.total, e.success, sight))
tells(attack.PointsEarned, _earned)
confides(spells.SpellPointsSpent)
tells(boons.BoonBought, _bought)
tells(snags.SnagSuffered, lambda e, _: f"{e.who} suffers a Snag: {e.snag}.")
confides(snags.FateInvoked)

tells(health.DamageTaken, _damage_taken)
confides(health.BloodLost, looks)
confides(health.Healed, looks)
confides(health.BleedingChanged, lambda e, _: f"{e.who} {'bleeds' if e.rate else 'stops bleeding'}.")
tells(
    expiry.ExpirySet,
    lambda e, sight: sight.words(sentence(e)) if sight.shows(e.who) and e.condition in CONDITIONS else "",
)
confides(aid.AidRolled, lambda e, sight: _tried(e.who, "First Aid", e.total, e.success, sight))

throws_for(attack.AttackRolled, "attack", "fate")
throws_for(attack.SpellRolled, "attack", "fate")
throws_for(attack.BlockRolled, "block")
throws_for(roll.SaveRolled, "save")
throws_for(aid.AidRolled, "aid")
throws_for(initiative.InitiativeRolled, "initiative")
