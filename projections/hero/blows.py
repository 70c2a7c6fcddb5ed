"""Attacks, and what they do, in plain sentences."""

from phasekeeper.domain.hero import rolls
from phasekeeper.domain.hero.attack import apply, areas, costs, declare, delayed, hazards, knockback, roll
from phasekeeper.domain.hero.attack.locations import location_at
from phasekeeper.domain.hero.attack.protection import DEFENCE_NAMES
from phasekeeper.domain.hero.health import effects
from phasekeeper.domain.hero.health.endurance import EndSpent
from phasekeeper.domain.hero.maneuvers import aim, cover, dive, escape, grab, haymaker, move_by, sixth
from phasekeeper.domain.hero.maneuvers.escape import GRAB_ESCAPE
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.powers import adjustment, desolidification, entangle, flash, luck, other, presence
from phasekeeper.domain.hero.time.speed import segment_of
from phasekeeper.domain.plural import counted
from phasekeeper.projections.sentences import listed, only_at_the_table, silent, tells
from phasekeeper.projections.volley import harms, minor

_DIRECTIONS = (
    "beyond",
    "beyond and to the right",
    "short and to the right",
    "short",
    "short and to the left",
    "beyond and to the left",
)


def _dice_kept(event: delayed.DiceKept) -> str:
    if event.dice:
        return "Its dice are kept until then."
    return "Its damage is rolled when it lands." if event.awaited else ""


def amounts(**values: int) -> str:
    """Those that are not 0, as in "12 STUN and 3 BODY"."""
    return listed(f"{value} {name.upper()}" for name, value in values.items() if value)


def value_name(key: str) -> str:
    """Of a characteristic, a defence or, if it has a capital, a power."""
    if not key.islower():
        return key
    return DEFENCE_NAMES.get(key) or (key.upper() if len(key) <= 4 else key.replace("_", " ").title())


def _attack_made(event: declare.AttackMade) -> str:
    manner = ", ".join(filter(None, ("" if event.maneuver == STRIKE.name else event.maneuver, event.location)))
    whom = listed(dict.fromkeys(event.targets)) or "an area"
    attacks = listed(dict.fromkeys((event.attack, *event.others)))
    deed = f"uses {attacks} on {whom}" if event.helps else f"attacks {whom} with {attacks}"
    return f"{event.who} {deed}{f' ({manner})' if manner else ''}."


def _attack_rolled(event: roll.AttackRolled) -> str:
    outcome = "hit" if event.hit else "miss"
    if event.roll is None:
        whose = f"{event.target}'s " if event.one_of_many else ""
        return f"The call hits {event.dcv.label} {event.called}, against {whose}{event.dcv.total}: {outcome}."
    return f"Rolled {event.roll}{f' at {event.target}' if event.one_of_many else ''}, needed {event.need}: {outcome}."


def _damage_rolled(event: apply.DamageRolled) -> str:
    times = f" ×{event.multiplier}" if event.multiplier else ""
    return f"{event.damage}{times} does {amounts(stun=event.stun, body=event.body) or 'nothing'}."


def _effect_rolled(event: apply.EffectRolled) -> str:
    both = "" if event.body is None else amounts(stun=event.count, body=event.body)
    return f"{event.damage} comes to {both or event.count}."


def _strayed(event: areas.AreaStrayed) -> str:
    return f"It lands {length(event.distance, event.edition)} {_DIRECTIONS[event.direction - 1]}."


def _share_met(event: areas.ShareMet) -> str:
    if not (event.damage.thrown or event.damage.pips):
        return f"None of it reaches {event.who}."
    return f"{event.damage} of it reaches {event.who}{', in proportion to the call' * event.in_proportion}."


def _values_changed(event: effects.ValuesChanged) -> str:
    changes = listed(f"{by:+} {value_name(on)}" for on, by in event.changes)
    return changes and f"{event.label} gives {event.who} {changes}."


def _knocked(event: knockback.KnockbackRolled) -> str:
    if event.distance:
        return f"{event.who} is knocked back {length(event.distance, event.edition)}."
    return f"{event.who} is knocked down." if event.result.total >= 0 else "No Knockback."


def _came_down(event: hazards.CameDown) -> str:
    if event.flies_on:
        return f"{event.who} goes through something solid, and flies {length(event.flies_on, event.edition)} more."
    return f"{event.who} hits {'something solid' if event.wall else 'the ground'}."


def _contested(event: escape.StrengthContested) -> str:
    won, lost = ("breaks free", "is still held") if event.rule == GRAB_ESCAPE else ("wins", "loses")
    outcome = won if event.won else lost
    return f"{event.who} rolls {event.body} BODY against {event.target}'s {event.resisted}, and {outcome}."


def _entangle_struck(event: entangle.EntangleStruck) -> str:
    left = f"has {event.left} left" if event.left else "breaks"
    return f"The Entangle on {event.who} takes {event.body.total} BODY, and {left}."


def _effect_began(event: effects.EffectBegan) -> str:
    until = {
        "never": "",
        "segment": f" to the end of Turn {(event.at - 1) // 12 + 1}, Segment {segment_of(event.at)}",
        "phase start": " until the next Phase",
        "phase end": f" for {counted(event.phases, 'Phase')}",
    }[event.ends]
    if event.value:
        return f"{event.who} takes {event.value:+} {value_name(event.on)} from {event.label}{until}."
    return f"{event.label} on {event.who} lasts{until or ' until it is lifted'}."


def _slipped(event: desolidification.SlippedFree) -> str:
    what = {"grab": "Grab", "cover": "Cover"}.get(event.kind, event.attack)
    whose = f"{event.by}'s" if event.by else "The"
    return f"{whose} {what} on {event.target} ends, as {event.who} is desolid."


def _adjusted(event: adjustment.Adjusted) -> str:
    return f"{counted(event.gained.total, 'point')}: {event.who} is at {event.value:+} {value_name(event.on)}."


harms(apply.DamageTaken, lambda e: {"STUN": e.stun.total, "BODY": e.body.total})
minor(knockback.KnockbackRolled, lambda e: e.result.total < 0)
for kind in (apply.DamageRolled, costs.ChargesUsed, EndSpent):
    minor(kind)

silent(knockback.KnockbackPutOff, grab.GrabUsed, escape.StrengthPaid, grab.GrabEnded)

tells(declare.AttackMade, _attack_made)
tells(declare.Pushed, lambda e: f"{e.who} Pushes by {e.points}." if e.points else "The Push fails.")
tells(aim.AimTaken, lambda e: f"{e.who} takes aim at {e.target}.")
tells(aim.AimLost, lambda e: f"{e.who} is no longer Set.")
tells(
    rolls.ActivationRolled,
    lambda e: f"{e.power}: rolled {e.roll}, needed {e.need}: {'it works' if e.works else 'it fails'}.",
)
tells(roll.AttackRolled, _attack_rolled)
tells(roll.BurstLanded, lambda e: f"{e.hits} of {e.shots} shots hit.")
tells(dive.DiveMet, lambda e: f"{e.who} has dived clear." if e.clear else "")
tells(other.PowerLanded, lambda e: f"{e.attack} takes effect on {e.target}{e.note and f' ({e.note})'}.")
tells(costs.ChargesUsed, lambda e: f"{e.pool} has {counted(e.left, 'Charge')} left.")
tells(costs.Reloaded, lambda e: f"{e.who} reloads {e.pool}.")

tells(haymaker.HaymakerBegun, lambda e: f"It will land at the end of Segment {e.segment}.")
tells(delayed.DiceKept, _dice_kept)
tells(haymaker.HaymakerLanded, lambda e: f"{e.who}'s Haymaker falls on {listed(e.targets)}.")
tells(haymaker.HaymakerLost, lambda e: f"{e.who}'s Haymaker is lost.")
tells(cover.TargetCovered, lambda e: f"{e.who} has {e.hit.target} Covered.")
tells(cover.CoverEnded, lambda e: f"{e.who} {'deals the blow' if e.fired else 'no longer has anyone Covered'}.")

tells(grab.Grabbed, lambda e: f"{e.who} holds {e.target} with STR {e.strength.total}.")
tells(escape.StrengthContested, _contested)
tells(sixth.Shoved, lambda e: f"{e.target} is shoved {e.metres} m.")

only_at_the_table(apply.DamageAwaited)
tells(apply.DamageAwaited, lambda e: f"Roll {e.hit.damage}.")
tells(apply.LocationStruck, lambda e: f"It strikes the {location_at(e.roll).name}.")
tells(apply.DamageRolled, _damage_rolled)
tells(apply.EffectRolled, _effect_rolled)
tells(apply.EffectAltered, lambda e: f"Against {e.who} that is {e.effect.total}.")
tells(areas.AreaStrayed, _strayed)
tells(areas.ShareMet, _share_met)
tells(move_by.RecoilFelt, lambda e: f"{e.who}'s share is {amounts(stun=e.stun.total, body=e.body.total) or 'nothing'}.")
tells(apply.DamageTaken, lambda e: f"{e.who} takes {amounts(stun=e.stun.total, body=e.body.total) or 'no damage'}.")
tells(knockback.KnockbackRolled, _knocked)
tells(hazards.CameDown, _came_down)
tells(hazards.HazardMet, lambda e: f"The GM deals damage to {listed(e.targets)}{e.label and f' ({e.label})'}.")

tells(desolidification.PassedThrough, lambda e: f"It passes through {e.who}, who is desolid.")
tells(desolidification.SlippedFree, _slipped)
tells(
    flash.Flashed, lambda e: "" if e.segments.total else f"{e.who} shrugs off the Flash{e.sense and f' to {e.sense}'}."
)
tells(entangle.Entangled, lambda e: f"The Entangle on {e.who} has {e.body} BODY and {e.defense} DEF.")
tells(entangle.EntangleStruck, _entangle_struck)
tells(adjustment.Adjusted, _adjusted)
tells(adjustment.AdjustmentFaded, lambda e: f"The {e.label} on {e.who} fades to {e.value:+} {value_name(e.on)}.")
tells(effects.EffectBegan, _effect_began)
tells(effects.ValuesChanged, _values_changed)
tells(effects.EffectEnded, lambda e: f"{e.label} on {e.who} ends.")
tells(effects.VitalShifted, lambda e: f"{e.who} has {e.value} {e.vital.upper()}.")
tells(
    luck.LuckRolled,
    lambda e: f"{e.who}'s {'Unluck' if e.unlucky else 'Luck'}: {e.dice.total}d6 gives {counted(e.points, 'point')}.",
)
tells(presence.PresenceRolled, lambda e: f"{e.who}'s Presence Attack: {e.damage} comes to {e.total}.")
tells(
    presence.PresenceFelt,
    lambda e: f"{e.who} is {e.effect or 'unmoved'}." if e.effect in ("", presence.STEPS[0]) else "",
)
