"""What powers do, in plain sentences."""

from phasekeeper.domain.hero.health.vitals import VITALS
from phasekeeper.domain.hero.model.measures import duration, length
from phasekeeper.domain.hero.powers import (
    bleeding,
    breakout,
    deflection,
    dispel,
    falls,
    healing,
    mental,
    succor,
    suppress,
    susceptibility,
    tally,
    transform,
    wall,
    wounds,
    zones,
)
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero.blows import amounts, value_name
from phasekeeper.projections.sentences import silent, tells


def level_name(level: int) -> str:
    return f"EGO{level:+}" if level else "EGO"


def owned_by(maker: str, power: str) -> str:
    """Its maker may have left the fight."""
    return f"{maker}'s {power}" if maker else power


def _healed(event: healing.Healed) -> str:
    amount, name = event.amount, value_name(event.on)
    if event.rule != healing.HEAL:
        return f"{event.who} regenerates {amount.total} {name}."
    why = ""
    if any(term.rule == healing.HEAL_AGAIN for term in amount.terms):
        why = ", counting only what beats an earlier Healing"
    elif not amount.total and amount.terms[0].value and event.on in VITALS:
        why = ", having lost none"
    return f"{event.who} regains {amount.total or 'no'} {name}{why}."


def _with_terms(value: Sum) -> str:
    """As in "34 (39 rolled, -5 Mental Defense)"."""
    first, *rest = value.terms
    others = "".join(f", {term.value:+} {term.after_value}" for term in rest if term.value)
    return f"{value.total} ({first.value} {first.label}{others})" if others else str(value.total)


def _mind_met(event: mental.MindMet) -> str:
    outcome = "it takes hold" if event.took_hold else "nothing happens"
    return f"{_with_terms(event.effect)} against {event.who}'s {_with_terms(event.needed)}: {outcome}."


def _broke_out(event: breakout.BreakoutRolled) -> str:
    outcome = "free" if event.success else "still held"
    roll = f"rolled {event.roll}, needed {event.need.total}"
    return f"{event.who}'s Breakout Roll against {event.attack}: {roll}: {outcome}."


def _fed(event: breakout.HoldFed) -> str:
    return f"{event.who} {'sustains' if event.on else 'no longer sustains'} {event.attack} on {event.target}."


def _dispelled(event: dispel.DispelMet) -> str:
    outcome = "Dispelled" if event.works else "nothing happens"
    power = f"{event.who}'s {event.power}"
    return f"{_with_terms(event.points)} against the {event.against.total} points of {power}: {outcome}."


def _transformed(event: transform.TransformMet) -> str:
    return f"That is {_with_terms(event.points)} of the {event.against.total} needed to Transform {event.who}."


def _crossed(event: zones.Crossed) -> str:
    place = "behind" if event.form.power == "wall" else "inside"
    return f"{event.who} is {'' if event.inside else 'no longer '}{place} {event.label}." if event.told else ""


def _wall_struck(event: wall.WallStruck) -> str:
    if event.falls:
        return f"It breaks through {event.label}."
    if event.body.total:
        return f"{event.label} stops it, takes {event.body.total} BODY, and has {event.left} left."
    return f"{event.label} stops it."


def _part_hurt(event: wounds.PartHurt) -> str:
    return (
        f"{event.who}'s {event.part} is {f'Impaired for {duration(event.segments)}' if event.segments else 'Disabled'}."
    )


def _bled(event: bleeding.BloodLost) -> str:
    return f"{event.who} bleeds {event.dice.total}d6, and loses {amounts(stun=sum(event.faces), body=event.body)}."


def _wound_tried(event: bleeding.WoundTried) -> str:
    outcome = "opens again" if event.roll < event.under.total else "holds"
    return f"{event.who}'s wound {outcome}: rolled {event.roll}, against {event.under.total}."


silent(tally.Tallied, mental.MindHeld, suppress.SuppressionBegan, succor.SuccorBegan, bleeding.WoundChanged)

tells(healing.Healed, _healed)
tells(suppress.SuppressionEnded, lambda e: f"{e.who} stops Suppressing.")
tells(succor.SuccorEnded, lambda e: f"{e.who} stops keeping {e.label} up.")
tells(dispel.DispelMet, _dispelled)
tells(transform.TransformMet, _transformed)

tells(mental.MindMet, _mind_met)
tells(mental.MindFreed, lambda e: f"{owned_by(e.by, e.attack)} on {e.who} ends.")
tells(breakout.BreakoutRolled, _broke_out)
tells(breakout.HoldFed, _fed)

tells(zones.ZonePlaced, lambda e: f"{e.label} is in place.")
tells(zones.ZoneEnded, lambda e: f"{e.label} is gone.")
tells(zones.Crossed, _crossed)
tells(wall.WallStruck, _wall_struck)
tells(wall.WallMet, lambda e: f"{e.label} keeps it from {e.who}.")
tells(deflection.AttackCaught, lambda e: f"{e.who} may `reflect` it.")
tells(deflection.CatchEnded, lambda e: e.target and f"{e.who} Reflects {e.attack} at {e.target}.")

tells(susceptibility.Exposed, lambda e: f"{e.who} is exposed to {e.to.name}.")
tells(susceptibility.ExposureEnded, lambda e: f"{e.who} is no longer exposed to {e.to}.")
tells(falls.Fell, lambda e: f"{e.who} falls {length(e.distance, e.edition)}.")
tells(falls.FallBroken, lambda e: f"{e.who} lands unhurt." if e.wholly else "That halves the damage.")
tells(wounds.PartHurt, _part_hurt)
tells(wounds.Concussed, lambda e: f"{e.who} loses {e.stun} more STUN." if e.stun else "")
tells(bleeding.BloodLost, _bled)
tells(bleeding.WoundTried, _wound_tried)
tells(bleeding.BleedingThrown, lambda e: f"The dice for {e.who}'s Bleeding are kept until Segment 1.")
