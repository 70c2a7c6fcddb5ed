"""What the players are told of HERO's powers. A comparison with a foe's figure gives only its outcome."""

from phasekeeper.domain.hero.model.state import HeroState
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
from phasekeeper.projections.players.sentences import Said, confides, looks, naming, tells, throws_for, withholds
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import sentence


def _healed(event: healing.Healed, sight: Sight) -> str:
    """Without the sum, which holds the healer's roll."""
    return sight.words(sentence(event)) if sight.shows(event.who) else looks(event, sight)


def _mind_met(event: mental.MindMet, sight: Sight) -> str:
    return f"It {'takes' if event.took_hold else 'does not take'} hold of {event.who}." if sight.sees(event.by) else ""


def _broke_out(event: breakout.BreakoutRolled, sight: Sight) -> Said | str:
    outcome = "free" if event.success else "still held"
    if sight.shows(event.who):
        return f"{event.who}'s Breakout Roll: rolled {event.roll}, needed {event.need.total}: {outcome}."
    return f"{event.who} tries to break out: {outcome}." if sight.sees(event.by) else ""


def _dispelled(event: dispel.DispelMet, sight: Sight) -> str:
    power = naming(event.power, event.who, sight) or "power"
    return f"{event.who}'s {power} {'is Dispelled' if event.works else 'holds'}."


def _label(label: str, sight: Sight, otherwise: str) -> str:
    """What is in place, by its name unless its maker is hidden or the name gives a figure of his."""
    states = (each for each in (sight.after, sight.before) if isinstance(each, HeroState))
    zone = next(filter(None, (zones.Zone.find(each, label=label) for each in states)), None)
    if zone is None or not sight.sees(zone.by) or not naming(zone.attack, zone.by, sight):
        return otherwise
    return label


def _crossed(event: zones.Crossed, sight: Sight) -> str:
    label = _label(event.label, sight, "")
    return sentence(event) if label else ""


def _wall_struck(event: wall.WallStruck, sight: Sight) -> str:
    """What a wall takes would tell the dice of the blow, or its own defence."""
    if event.falls:
        return f"It breaks through {_label(event.label, sight, 'a wall')}."
    return f"{_label(event.label, sight, 'A wall')} stops it."


def _reflected(event: deflection.CatchEnded, sight: Sight) -> str:
    return f"{event.who} Reflects it at {event.target}." if event.target and sight.sees(event.target) else ""


withholds(tally.Tallied, mental.MindHeld, suppress.SuppressionBegan, bleeding.WoundChanged, bleeding.BleedingThrown)

tells(healing.Healed, _healed)
withholds(succor.SuccorBegan)
confides(succor.SuccorEnded)
confides(suppress.SuppressionEnded)
confides(dispel.DispelMet, _dispelled)
confides(transform.TransformMet)

confides(mental.MindMet, _mind_met)
confides(mental.MindFreed, maker="by")
confides(breakout.BreakoutRolled, _broke_out, maker="by")
confides(breakout.HoldFed)

tells(zones.ZonePlaced, lambda e, sight: _label(e.label, sight, "") and sentence(e))
tells(zones.ZoneEnded, lambda e, sight: _label(e.label, sight, "") and sentence(e))
tells(zones.Crossed, _crossed)
tells(wall.WallStruck, _wall_struck)
tells(wall.WallMet, lambda e, sight: f"{_label(e.label, sight, 'A wall')} keeps it from {e.who}.")
confides(deflection.AttackCaught)
tells(deflection.CatchEnded, _reflected)

confides(susceptibility.Exposed)
confides(susceptibility.ExposureEnded)
tells(falls.Fell, lambda e, _: sentence(e))
confides(falls.FallBroken, lambda e, _: sentence(e) if e.wholly else "")
confides(wounds.PartHurt, lambda e, _: f"{e.who}'s {e.part} is {'Impaired' if e.segments else 'Disabled'}.")
confides(wounds.Concussed)
confides(bleeding.BloodLost, looks)
confides(bleeding.WoundTried)

throws_for(breakout.BreakoutRolled, "breakout")
throws_for(bleeding.BloodLost, "bleeding")
throws_for(bleeding.WoundTried, "reopening")
throws_for(wounds.PartHurt, "impairing")
