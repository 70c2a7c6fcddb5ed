"""What the players are told of HERO attacks, and of what they do."""

from msgspec.structs import replace

from phasekeeper.domain.hero import rolls
from phasekeeper.domain.hero.attack import apply, areas, costs, declare, delayed, hazards, knockback, roll
from phasekeeper.domain.hero.attack.defences import DEF_KILLING, DEF_NORMAL, DMG_MENTAL
from phasekeeper.domain.hero.attack.locations import location_at
from phasekeeper.domain.hero.attack.protection import DEF_NEGATION, DEF_SECTIONAL
from phasekeeper.domain.hero.maneuvers import aim, block, cover, dive, escape, grab, haymaker, move_by, roll_with, sixth
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.powers import (
    adjustment,
    desolidification,
    entangle,
    flash,
    luck,
    negative_levels,
    other,
    presence,
)
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero.blows import amounts
from phasekeeper.projections.players.sentences import Said, confides, looks, naming, tells, throws_for, withholds
from phasekeeper.projections.players.sight import UNSEEN, Sight
from phasekeeper.projections.sentences import listed, sentence

_DEFENCES = (DEF_NORMAL, DEF_KILLING, DEF_SECTIONAL, DMG_MENTAL)


def _attack_made(event: declare.AttackMade, sight: Sight) -> str:
    targets = listed(filter(sight.sees, dict.fromkeys(event.targets)))
    maneuver = "" if event.maneuver == STRIKE.name else naming(event.maneuver, event.who, sight)
    manner = ", ".join(filter(None, (maneuver, event.location)))
    names = listed(filter(None, (naming(x, event.who, sight) for x in dict.fromkeys((event.attack, *event.others)))))
    if event.helps:
        return f"{event.who} uses {names or 'a power'}{targets and f' on {targets}'}."
    weapon = names and f" with {names}"
    return f"{event.who} attacks{targets and f' {targets}'}{weapon}{manner and f' ({manner})'}."


def _attack_rolled(event: roll.AttackRolled, sight: Sight) -> Said | str:
    """The roll needed is never given: with one CV known, it is the other."""
    if not sight.sees(event.target):
        return ""
    outcome = f"against {event.target}: {'hit' if event.hit else 'miss'}."
    if not sight.shows(event.who):
        return Said(f"Rolled {outcome}", [event.dcv] if sight.shows(event.target) else [])
    return Said(f"{'Called' if event.roll is None else f'Rolled {event.roll}'} {outcome}", [event.ocv])


def _is_negated(classes: Sum) -> bool:
    """Then the dice that are left would tell how much Damage Negation the foe has."""
    return any(term.rule == DEF_NEGATION for term in classes.terms)


def _awaited(event: apply.DamageAwaited, sight: Sight) -> str:
    hit = event.hit
    if not (sight.shows(hit.who) and sight.sees(hit.target)):
        return ""
    return "Roll the damage." if _is_negated(hit.classes) else f"Roll {hit.damage}."


def _dice_rolled(event: apply.DamageRolled | apply.EffectRolled, sight: Sight) -> Said | str:
    if not (sight.shows(event.who) and sight.sees(event.target)):
        return ""
    if isinstance(event, apply.DamageRolled) and _is_negated(event.classes):
        return Said(f"It does {amounts(stun=event.stun, body=event.body) or 'nothing'}.", dice=False)
    return Said(sentence(event), [event.classes])


def _damage_taken(event: apply.DamageTaken, sight: Sight) -> Said | str:
    """Between the party and a foe, damage is given as rolled or as taken, never both."""
    if not sight.shows(event.who):
        return looks(event, sight)
    defences = (
        Sum(f"Off {value.label}", tuple(term for term in value.terms if term.value < 0 and term.rule in _DEFENCES))
        for value in (event.stun, event.body)
    )
    return Said(sentence(event), [value for value in defences if value.terms])


def _blocked(event: block.BlockRolled, sight: Sight) -> Said | str:
    outcome = "blocked" if event.blocked else "failed"
    if sight.shows(event.who):
        return Said(f"{event.who} Blocks with a roll of {event.roll}: {outcome}.", [event.ocv])
    return f"{event.who} Blocks: {outcome}." if sight.sees(event.attacker) else ""


def _rolled_with(event: roll_with.PunchRolledWith, sight: Sight) -> Said | str:
    outcome = "half damage" if event.made else "failed"
    if sight.shows(event.who):
        return Said(f"{event.who} rolls with it, on a roll of {event.roll}: {outcome}.", [event.ocv])
    return f"{event.who} rolls with it: {outcome}."


def _knocked(event: knockback.KnockbackRolled, sight: Sight) -> str:
    """How far a foe flew would tell his Knockback Resistance."""
    if event.distance and not sight.shows(event.who):
        return f"{event.who} is knocked back."
    return sentence(event) if event.result.total >= 0 else ""


def _contested(event: escape.StrengthContested, sight: Sight) -> Said | str:
    if not (sight.sees(event.target) or sight.shows(event.who)):
        return ""
    other = event.target if sight.sees(event.target) else UNSEEN
    outcome = f"{event.who} pits STR against {other}, and {'wins' if event.won else 'loses'}."
    return Said(outcome, [event.strength] if sight.shows(event.who) else [])


def _cursed(event: negative_levels.NegativeLevelsImposed, sight: Sight) -> str:
    """How many levels got past a foe's Power Defense would say how much of it he has."""
    return sentence(event) if sight.shows(event.target) else ""


def _felt(event: Event, sight: Sight) -> str:
    """What is done to one of the party, without the sum that holds the attacker's roll."""
    return sentence(event) if sight.shows(subject(event)) else ""


def _upon(targets: tuple[str, ...], sight: Sight, wording: str) -> str:
    seen = listed(filter(sight.sees, targets))
    return seen and f"{wording} {seen}."


# The hits of a burst give the margin, and an Entangle's DEF the dice that made it.
withholds(roll.BurstLanded, entangle.Entangled, entangle.EntangleStruck)
withholds(knockback.KnockbackPutOff, grab.GrabUsed, escape.StrengthPaid, grab.GrabEnded, delayed.DiceKept)

tells(declare.AttackMade, _attack_made)
confides(declare.Pushed)
tells(aim.AimTaken, lambda e, sight: _upon((e.target,), sight, f"{e.who} takes aim at"))
confides(aim.AimLost)
confides(rolls.ActivationRolled)
confides(roll.AttackRolled, _attack_rolled)
tells(dive.DiveMet, lambda e, _: f"{e.who} has dived clear." if e.clear else "")
confides(other.PowerLanded)
confides(costs.ChargesUsed)
confides(costs.Reloaded, lambda e, _: f"{e.who} reloads.")
confides(block.BlockRolled, _blocked)
tells(roll_with.PunchRolledWith, _rolled_with)
confides(dive.Dived, lambda e, _: f"{e.who} Dives For Cover: {'clear' if e.made else 'too slow'}.")

tells(haymaker.HaymakerBegun, lambda e, _: f"It will land at the end of Segment {e.segment}.")
tells(haymaker.HaymakerLanded, lambda e, sight: _upon(e.targets, sight, f"{e.who}'s Haymaker falls on"))
tells(haymaker.HaymakerLost, lambda e, _: f"{e.who}'s Haymaker is lost.")
tells(cover.TargetCovered, lambda e, sight: _upon((e.hit.target,), sight, f"{e.who} Covers"))
tells(cover.CoverEnded, lambda e, _: sentence(e))

confides(grab.Grabbed, lambda e, sight: _upon((e.target,), sight, f"{e.who} holds"))
confides(escape.StrengthContested, _contested)
confides(sixth.Shoved, lambda e, sight: _upon((e.target,), sight, f"{e.who} shoves"))

tells(apply.DamageAwaited, _awaited)
tells(apply.LocationStruck, lambda e, _: f"It strikes {e.who}'s {location_at(e.roll).name}.")
confides(apply.DamageRolled, _dice_rolled)
confides(apply.EffectRolled, _dice_rolled)
confides(apply.EffectAltered)
confides(areas.ShareMet)
tells(areas.AreaStrayed, lambda e, sight: sentence(e) if sight.shows(e.who) else "It lands wide.")
confides(move_by.RecoilFelt)
confides(apply.DamageTaken, _damage_taken)
tells(knockback.KnockbackRolled, _knocked)
confides(hazards.CameDown, lambda e, _: sentence(replace(e, flies_on=0)))
tells(hazards.HazardMet, lambda e, sight: _upon(e.targets, sight, "The GM deals damage to"))

tells(desolidification.PassedThrough, lambda e, _: sentence(e))
confides(desolidification.SlippedFree)
tells(flash.Flashed, _felt)
tells(adjustment.Adjusted, _felt)
confides(adjustment.AdjustmentFaded)
confides(negative_levels.NegativeLevelsImposed, _cursed)
confides(negative_levels.PowerReleased)
confides(luck.LuckRolled)
confides(presence.PresenceRolled, lambda e, _: f"{e.who} makes a Presence Attack.")
confides(presence.PresenceFelt, lambda e, sight: sentence(e) if sight.sees(e.by) else "")

throws_for(roll.AttackRolled, "attack")
throws_for(apply.DamageRolled, "damage", "stundie")
throws_for(apply.EffectRolled, "damage")
throws_for(luck.LuckRolled, "luck")
throws_for(presence.PresenceRolled, "damage")
throws_for(block.BlockRolled, "block")
throws_for(roll_with.PunchRolledWith, "block")
throws_for(rolls.ActivationRolled, "activation", "armor")
