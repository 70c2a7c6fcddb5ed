"""What the players are told of a HERO fight."""

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.hero import (
    actions,
    adjustment,
    attack,
    blow,
    cast,
    charges,
    commitments,
    defence,
    effects,
    endurance,
    grab,
    haymaker,
    hazards,
    health,
    initiative,
    knockback,
    levels,
    negative,
    overrule,
    phase,
    powers,
    presence,
    recovery,
    skill,
    speed,
    switches,
    to_hit,
    volley,
)
from phasekeeper.domain.hero.clock import CameUp, PhaseLost, SegmentBegan, TurnEnded
from phasekeeper.domain.hero.maneuvers import STRIKE
from phasekeeper.domain.hero.state import Fighter, HeroState
from phasekeeper.domain.hero.values import RECOVERY
from phasekeeper.domain.messages import Event
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero.sentences import amounts
from phasekeeper.projections.players.sentences import (
    Said,
    confides,
    looks,
    named_in,
    tells,
    throws_for,
    using,
    withholds,
)
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import listed, sentence
from phasekeeper.projections.view import Board, Row, Tick


def clock(state: HeroState, board: Board, sight: Sight) -> tuple[str, list[Tick]]:
    """While someone hidden acts, the clock stays at the last Phase that the players saw."""
    tick, everyone = state.tick, state.combatants.values()
    if state.acting and not sight.sees(state.acting):
        tick = max(speed.OPENING, *(each.came_up * sight.sees(each.name) for each in everyone))
    segment, party = speed.segment_of(tick), [each for each in everyone if sight.shows(each.name)]
    strip = [
        Tick(str(n), state.started and n == segment, any(speed.has_phase(each, tick - segment + n) for each in party))
        for n in range(1, 13)
    ]
    time = f"Turn {(tick - 1) // 12 + 1} · Segment {segment}" if state.started else "Not started"
    return time, [*strip, Tick("+rec")]


def tags(state: HeroState, row: Row) -> list[str]:
    stance = state[row.name].stance
    return [*(["holding"] * (row.standing == "holding")), *([stance.maneuver] if stance else [])]


def without_notes(fighter: Fighter) -> Fighter:
    return fighter


def _attack_made(event: attack.AttackMade, sight: Sight) -> str:
    targets = listed(filter(sight.sees, event.targets))
    maneuver = "" if event.maneuver == STRIKE.name else f" ({event.maneuver})"
    return f"{event.who} attacks{targets and f' {targets}'}{using(event.attack, event.who, sight)}{maneuver}."


def _attack_rolled(event: attack.AttackRolled, sight: Sight) -> Said | str:
    """The roll needed is never given: with one CV known, it is the other."""
    if not sight.sees(event.target):
        return ""
    outcome = f"against {event.target}: {'hit' if event.hit else 'miss'}."
    if not sight.shows(event.who):
        return Said(f"Rolled {outcome}", [event.dcv] * sight.shows(event.target))
    thrown = "Called" if event.roll is None else f"Rolled {event.roll}"
    return Said(f"{thrown} {outcome}", [event.ocv])


def _damage_rolled(event: blow.DamageRolled, sight: Sight) -> Said | str:
    if not (sight.shows(event.who) and sight.sees(event.target)):
        return ""
    return Said(f"{event.damage} does {amounts(stun=event.stun, body=event.body) or 'nothing'}.", [event.classes])


def _damage_taken(event: blow.DamageTaken, sight: Sight) -> Said | str:
    """Between the party and a foe, damage is given as rolled or as taken, never both."""
    if not sight.shows(event.who):
        return looks(event, sight)
    defences = (
        Sum(f"Off {value.label}", tuple(t for t in value.terms if t.value < 0 and t.rule[:4] == "DEF-"))
        for value in (event.stun, event.body)
    )
    taken = amounts(stun=event.stun.total, body=event.body.total) or "no damage"
    return Said(f"{event.who} takes {taken}.", [value for value in defences if value.terms])


def _awaited(event: blow.DamageAwaited, sight: Sight) -> str:
    return f"Roll {event.hit.damage}." if sight.shows(event.hit.who) and sight.sees(event.hit.target) else ""


def _blocked(event: defence.BlockRolled, sight: Sight) -> Said | str:
    outcome = "blocked" if event.blocked else "failed"
    if sight.shows(event.who):
        return Said(f"{event.who} Blocks with a roll of {event.roll}: {outcome}.", [event.ocv])
    return f"{event.who} Blocks: {outcome}." if sight.sees(event.attacker) else ""


def _stance(event: phase.StanceTaken, sight: Sight) -> str:
    if event.blocking:
        return f"{event.who} stands ready to Block{using(event.attack, event.who, sight)}."
    return "" if event.maneuver == RECOVERY else f"{event.who} uses {event.maneuver}."


def _came_up(event: CameUp, sight: Sight) -> str:
    _, segment = RULESETS[sight.after.rules].moment(sight.after).time
    return f"{event.who} is up in Segment {segment}."


def _phase_lost(event: PhaseLost, sight: Sight) -> str:
    return f"{event.who} spends the Phase recovering." if event.to == "stunned" else ""


def _cursed(event: negative.NegativeLevelsImposed, sight: Sight) -> str:
    """How many levels got past a foe's Power Defense would say how much of it he has."""
    return f"{event.target} is at -{event.levels.total} {event.lowers.upper()}." if sight.shows(event.target) else ""


def _seen(event: Event, sight: Sight) -> str:
    """The GM's sentence, for an event that has no figure of a foe's in it."""
    return sentence(event) if all(map(sight.sees, named_in(event))) else ""


def _half(full: bool) -> str:
    return "Full" if full else "Half"


# A Segment in which only someone hidden acts would give him away, and a tie with the party, a foe's DEX.
withholds(SegmentBegan, speed.TieRolled, phase.PhaseBegan, phase.PhaseEnded, phase.TimeSpent)

tells(cast.Joined, lambda e, _: f"{e.who} joins.")
confides(cast.SheetReplaced)
confides(overrule.VitalSet)
confides(overrule.CharacteristicSet)

tells(TurnEnded, lambda e, _: f"Turn {e.turn} ends.")
tells(CameUp, _came_up)
confides(PhaseLost, _phase_lost)
confides(speed.PhasesShifted)

confides(actions.Moved, lambda e, _: f"{e.who} makes a {_half(e.full)} Move.")
tells(actions.Acted, lambda e, _: f"{e.who} takes a {_half(e.full)} Phase action.")
confides(actions.ActionHeld, lambda e, _: f"{e.who} holds.")
confides(actions.HoldLost)
confides(phase.StanceTaken, _stance)
confides(defence.Aborted, lambda e, _: f"{e.who} Aborts.")
confides(defence.BlockRolled, _blocked)
confides(skill.SkillRolled)

confides(levels.LevelsAssigned)
confides(levels.LevelsLapsed)
confides(levels.LevelsSwitchedOff)
confides(negative.NegativeLevelsImposed, _cursed)
confides(negative.PowerReleased)

tells(attack.AttackMade, _attack_made)
confides(attack.AttackRolled, _attack_rolled)
tells(blow.DamageAwaited, _awaited)
confides(blow.DamageRolled, _damage_rolled)
confides(blow.DamageTaken, _damage_taken)

tells(health.KnockedOut, lambda e, _: f"{e.who} is Knocked Out.")
tells(health.CameRound, lambda e, _: f"{e.who} comes round.")
confides(health.Bled)
confides(health.PhaseCutShort)
confides(endurance.EndSpent)
confides(endurance.StunBurned, looks)
confides(recovery.RecoveryBegun, lambda e, _: f"{e.who} takes a Recovery." if e.rule == recovery.REC_ACTION else "")
confides(recovery.Recovered, looks)
confides(recovery.RecoverySpoiled)

# What anyone can see happen.
for plain in (attack.AimTaken, grab.Shoved, volley.DiveMet, hazards.CameDown, commitments.HaymakerLost):
    tells(plain, _seen)
tells(haymaker.HaymakerBegun, lambda e, _: sentence(e))
tells(haymaker.HaymakerLanded, _seen)
tells(blow.LocationStruck, _seen)
tells(volley.TargetCovered, lambda e, sight: sentence(e) if sight.sees(e.hit.target) else "")
tells(
    knockback.KnockbackRolled,
    lambda e, _: f"{e.who} is knocked {'back' if e.distance else 'down'}." * (e.result.total >= 0),
)
confides(grab.GripTaken, lambda e, sight: f"{e.who} holds {e.target}." if sight.sees(e.target) else "")
confides(defence.Dived, lambda e, _: f"{e.who} Dives For Cover.")
confides(presence.PresenceRolled, lambda e, _: f"{e.who} makes a Presence Attack.")
confides(health.MinionHit, looks)
for own in (
    *(attack.Pushed, to_hit.ActivationRolled, volley.BurstLanded, volley.PowerLanded, charges.ChargesUsed),
    *(charges.Reloaded, commitments.AimLost, commitments.CoverEnded, grab.StrengthContested, blow.EffectRolled),
    *(powers.Flashed, powers.Entangled, powers.EntangleStruck, adjustment.Adjusted, adjustment.AdjustmentFaded),
    *(effects.VitalShifted, presence.PresenceFelt, defence.PunchRolledWith, switches.DefenseSwitched),
    *(actions.DefenseManeuverMade, levels.UseWithdrawn, speed.SpeedChosen, speed.SpeedTookEffect),
    *(initiative.Hastened, initiative.ContestRolled, initiative.PutAhead),
):
    confides(own)
tells(initiative.ContestDecided, _seen)
# The labels of effects and hazards are the GM's own words. A share of one's own blow would give its size away.
withholds(effects.EffectBegan, effects.EffectEnded, hazards.HazardMet, blow.RecoilFelt, haymaker.HaymakerDiceKept)
withholds(knockback.KnockbackPutOff, grab.GripUsed, commitments.GripEnded, health.BondsRemoved)

throws_for(attack.AttackRolled, "attack")
throws_for(blow.DamageRolled, "damage", "stundie")
throws_for(defence.BlockRolled, "block")
throws_for(skill.SkillRolled, "skill")
throws_for(endurance.StunBurned, "burn")
