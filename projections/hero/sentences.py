"""HERO's events in plain sentences."""

from phasekeeper.domain.hero import (
    actions,
    attack,
    blow,
    cast,
    clock,
    defence,
    endurance,
    health,
    levels,
    negative,
    overrule,
    phase,
    recovery,
    skill,
    speed,
)
from phasekeeper.domain.hero.maneuvers import STRIKE
from phasekeeper.domain.hero.state import FULL, Use
from phasekeeper.domain.hero.values import RECOVERY
from phasekeeper.projections.sentences import listed, silent, tells


def use_name(use: Use) -> str:
    return use if use == "damage" else use.upper()


def amounts(**values: int) -> str:
    """Those that are not 0, as in "12 STUN and 3 BODY"."""
    return listed(f"{value} {name.upper()}" for name, value in values.items() if value)


def _assigned(event: levels.LevelsAssigned) -> str:
    purchases = (
        f"{name}: {', '.join(f'{count} {use_name(use)}' for use, count in uses.items()) or 'none'}"
        for name, uses in event.split.items()
    )
    return f"{event.who} sets {'; '.join(purchases)}."


def _attack_made(event: attack.AttackMade) -> str:
    maneuver = "" if event.maneuver == STRIKE.name else f" ({event.maneuver})"
    return f"{event.who} attacks {listed(event.targets)} with {event.attack}{maneuver}."


def _attack_rolled(event: attack.AttackRolled) -> str:
    outcome = "hit" if event.hit else "miss"
    if event.roll is None:
        return f"The call hits {event.dcv.label} {event.called}, against {event.dcv.total}: {outcome}."
    return f"Rolled {event.roll}, needed {event.need}: {outcome}."


def _damage_rolled(event: blow.DamageRolled) -> str:
    times = f" ×{event.multiplier}" if event.multiplier else ""
    return f"{event.damage}{times} does {amounts(stun=event.stun, body=event.body) or 'nothing'}."


def _stance(event: phase.StanceTaken) -> str:
    if event.blocking:
        return f"{event.who} stands ready to Block{f' with {event.attack}' if event.attack else ''}."
    return "" if event.maneuver == RECOVERY else f"{event.who}'s {event.maneuver} gives {event.dcv:+} DCV."


def _aborted(event: defence.Aborted) -> str:
    return f"{event.who} Aborts, giving up {f'the Phase in Segment {event.segment}' if event.segment else event.costs}."


def _phase_lost(event: clock.PhaseLost) -> str:
    return {
        "abort": f"{event.who}'s Phase went on the Abort.",
        "stunned": f"{event.who} spends the Phase recovering.",
        "stun-lock": f"{event.who} was hurt again, and stays Stunned.",
        "unconscious": "",
    }[event.to]


def _moved(event: actions.Moved) -> str:
    distance = f' of {event.distance}"' if event.distance else ""
    return f"{event.who} makes a {'Full' if event.full else 'Half'} Move{distance}."


def _tie(event: speed.TieRolled) -> str:
    first_with = {faces: who for who, faces in reversed(event.dice.items())}
    return f"DEX tie: {', then '.join(first_with[faces] for faces in sorted(first_with, reverse=True))}."


silent(phase.PhaseBegan, phase.PhaseEnded, phase.TimeSpent)

tells(cast.Joined, lambda e: f"{e.who} joins.")
tells(cast.SheetReplaced, lambda e: f"{e.who}'s sheet is changed.")
tells(overrule.VitalSet, lambda e: f"The GM sets {e.who}'s {e.vital.upper()} from {e.was} to {e.value}.")
tells(
    overrule.CharacteristicSet,
    lambda e: f"The GM changes {e.who}'s {e.characteristic.upper()} from {e.was} to {e.value}.",
)

tells(clock.SegmentBegan, lambda e: f"Segment {e.segment}.")
tells(clock.TurnEnded, lambda e: f"Turn {e.turn} ends.")
tells(clock.CameUp, lambda e: f"{e.who} is up.")
tells(clock.PhaseLost, _phase_lost)
tells(speed.TieRolled, _tie)
tells(speed.PhasesShifted, lambda e: f"{e.who} next acts in Segment {e.segment}.")

tells(actions.Moved, _moved)
tells(actions.Acted, lambda e: f"{e.who} takes a {'Full' if e.full else 'Half'} Phase: {e.text}.")
tells(actions.ActionHeld, lambda e: f"{e.who} holds a {'Full' if e.left == FULL else 'Half'} Phase.")
tells(actions.HoldLost, lambda e: f"{e.who}'s held action is lost.")
tells(phase.StanceTaken, _stance)
tells(defence.Aborted, _aborted)
tells(
    defence.BlockRolled,
    lambda e: f"{e.who} Blocks: rolled {e.roll}, needed {e.need}: {'blocked' if e.blocked else 'failed'}.",
)
tells(
    skill.SkillRolled,
    lambda e: (
        f"{e.who} tries {e.need.label}: rolled {e.roll}, needed {e.need.total}: "
        f"{'success' if e.success else 'failure'}."
    ),
)

tells(levels.LevelsAssigned, _assigned)
tells(levels.LevelsLapsed, lambda e: f"{e.who}'s {e.purchase} levels lapse unused.")
tells(levels.LevelsSwitchedOff, lambda e: f"{e.who}'s levels switch off{', bar those on DCV' * e.dcv_stays}.")
tells(negative.NegativeLevelsImposed, lambda e: f"{e.target} is at -{e.levels.total} {e.lowers.upper()}.")
tells(negative.PowerReleased, lambda e: f"{e.who}'s {e.attack} ends.")

tells(attack.AttackMade, _attack_made)
tells(attack.AttackRolled, _attack_rolled)
tells(blow.DamageAwaited, lambda e: f"Roll {e.hit.damage}.")
tells(blow.DamageRolled, _damage_rolled)
tells(
    blow.DamageTaken,
    lambda e: f"{e.who} takes {amounts(stun=e.stun.total, body=e.body.total) or 'no damage'}.",
)

tells(health.KnockedOut, lambda e: f"{e.who} is Knocked Out.")
tells(health.CameRound, lambda e: f"{e.who} comes round.")
tells(health.Bled, lambda e: f"{e.who} is dying, and loses 1 BODY.")
tells(health.PhaseCutShort, lambda e: f"{e.who} loses the rest of the Phase.")
tells(endurance.EndSpent, lambda e: f"{e.who} spends {e.cost.total} END.")
tells(endurance.StunBurned, lambda e: f"Short of END, {e.who} burns {e.stun} STUN.")
tells(recovery.RecoveryBegun, lambda e: f"{e.who} takes a Recovery.")
tells(recovery.Recovered, lambda e: f"{e.who} regains {amounts(stun=e.stun, end=e.end) or 'nothing'}.")
tells(recovery.RecoverySpoiled, lambda e: f"{e.who} was hurt, and loses the Recovery.")
