"""What the players are told of a HERO fight: its time, and what people do with it."""

from msgspec.structs import replace

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.hero import correction, danger_sense, joining, rolls, skills
from phasekeeper.domain.hero.attack import volley
from phasekeeper.domain.hero.health import effects, endurance, overrule, rest, vitals
from phasekeeper.domain.hero.levels import assigning, lapsing
from phasekeeper.domain.hero.maneuvers import haste
from phasekeeper.domain.hero.maneuvers.grab import Grip
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model import stance
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.state import Effect, Fighter, HeroState
from phasekeeper.domain.hero.powers import entangle, kept_up, switches
from phasekeeper.domain.hero.powers.entangle import Bonds
from phasekeeper.domain.hero.powers.zones import Inside
from phasekeeper.domain.hero.time import abort, actions, initiative, phase, recovery, speed
from phasekeeper.domain.hero.time.clock import CameUp, PhaseLost, SegmentBegan, TurnEnded
from phasekeeper.projections.players import hero_blows, hero_limits, hero_powers  # noqa: F401 (they enter their events)
from phasekeeper.projections.players.sentences import confides, looks, naming, tells, throws_for, using, withholds
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.sentences import sentence
from phasekeeper.projections.view import Board, Row, StripCell


def _tick(state: HeroState, sight: Sight) -> int:
    """While someone hidden acts, the clock stays at the last Phase that the players saw."""
    if state.acting and not sight.sees(state.acting):
        return max([speed.OPENING, *(each.came_up for each in state.combatants.values() if sight.sees(each.name))])
    return state.tick


def time(state: HeroState, sight: Sight) -> str:
    tick = _tick(state, sight)
    return f"Turn {(tick - 1) // 12 + 1} · Segment {speed.segment_of(tick)}" if state.started else "Not started"


def strip(state: HeroState, board: Board, sight: Sight) -> list[StripCell]:
    tick = _tick(state, sight)
    segment, party = speed.segment_of(tick), [each for each in state.combatants.values() if sight.shows(each.name)]
    cells = [
        StripCell(
            str(n), state.started and n == segment, any(speed.has_phase(each, tick - segment + n) for each in party)
        )
        for n in range(1, 13)
    ]
    return [*cells, StripCell("+rec")]


def tags(state: HeroState, row: Row, sight: Sight) -> list[str]:
    stance = state[row.name].stance
    maneuver = naming(stance.maneuver, row.name, sight) if stance else ""
    return list(filter(None, ("holding" if row.standing == "holding" else "", maneuver)))


def without_notes(state: HeroState) -> HeroState:
    """An Entangle's figures go too, as they are those of whoever made it."""
    plain = {who: replace(x, effects=_known_effects(x)) for who, x in state.combatants.items() if x.effects}
    if not (plain or state.ongoing):
        return state
    return replace(state, combatants=state.combatants | plain).replacing(*Bonds.every(state))


def for_lines(state: HeroState, sight: Sight) -> HeroState:
    """Of what others have on the party, only the kinds named here are told. The rest show as conditions."""
    told = (each for each in state.ongoing if isinstance(each, Grip | Inside) or sight.shows(each.by))
    return replace(state, ongoing=tuple(told))


def _known_effects(fighter: Fighter) -> tuple[Effect, ...]:
    return tuple(each for each in fighter.effects if each.value or each.points or each.on in CONDITIONS)


def _came_up(event: CameUp, sight: Sight) -> str:
    _, segment = RULESETS[sight.after.rules].moment(sight.after).time
    return f"{event.who} is up in Segment {segment}."


def _phase_lost(event: PhaseLost, sight: Sight) -> str:
    return sentence(event) if event.because in ("stunned", "surprise", "awe") else ""


def _stance(event: stance.StanceTaken, sight: Sight) -> str:
    if event.blocking:
        return f"{event.who} stands ready to Block{using(event.attack, event.who, sight)}."
    maneuver = maneuvers_of(sight.after[event.who].sheet).get(event.maneuver)
    name = naming(maneuver.name, event.who, sight) if maneuver and maneuver.does == "dodge" else ""
    return name and f"{event.who} uses {name}."


def _own_stance(event: stance.StanceTaken, sight: Sight) -> str:
    return (sight.shows(event.who) and sight.words(sentence(event))) or _stance(event, sight)


def _effect(event: effects.EffectBegan | effects.EffectEnded, sight: Sight) -> str:
    """One that changes no value and gives no condition of the rules' is a reminder of the GM's."""
    lasting = (each for state in (sight.before, sight.after) for each in _known_effects(state[event.who]))
    known = any((each.label, each.on) == (event.label, event.on) for each in lasting)
    return sight.words(sentence(event)) if known and sight.shows(event.who) else ""


def _half(full: bool) -> str:
    return "Full" if full else "Half"


# A Segment in which only someone hidden acts would give him away, and a tie with the party, a foe's DEX.
withholds(SegmentBegan, speed.TieRolled, entangle.BondsRemoved)
withholds(phase.PhaseBegan, phase.PhasePutOff, phase.PhaseEnded, phase.TimeSpent)

tells(joining.Joined, lambda e, _: f"{e.who} joins.")
confides(joining.SheetReplaced)
confides(overrule.VitalSet)
confides(overrule.CharacteristicSet)
tells(effects.EffectBegan, _effect)
tells(effects.EffectEnded, _effect)
confides(effects.ValuesChanged)
confides(effects.VitalShifted, looks)

tells(TurnEnded, lambda e, _: f"Turn {e.turn} ends.")
tells(CameUp, _came_up)
confides(PhaseLost, _phase_lost)
confides(speed.PhasesShifted)
confides(speed.SpeedChosen)
confides(speed.SpeedTookEffect)
confides(haste.Hastened)
confides(initiative.ContestRolled)
confides(initiative.ContestDecided, lambda e, sight: sentence(e) if all(map(sight.sees, e.targets)) else "")
confides(initiative.PutAhead, lambda e, sight: sentence(e) if sight.sees(e.target) else "")

confides(actions.Moved, lambda e, _: f"{e.who} makes a {_half(e.full)} Move.")
tells(actions.Acted, lambda e, _: f"{e.who} takes a {_half(e.full)} Phase action.")
confides(actions.ActionHeld, lambda e, _: f"{e.who} holds.")
confides(actions.HoldLost)
confides(skills.DefenseManeuverMade)
confides(danger_sense.DangerMissed)
confides(switches.DefenseSwitched)
confides(switches.PowerSwitched)
confides(switches.PointsChosen)
withholds(switches.PowerKeptOn, kept_up.UpkeepMet)
tells(stance.StanceTaken, _own_stance)
confides(abort.Aborted, lambda e, _: f"{e.who} Aborts.")
confides(rolls.SkillRolled)

confides(assigning.LevelsAssigned)
confides(lapsing.LevelsLapsed)
confides(lapsing.LevelsSwitchedOff)
confides(lapsing.UseWithdrawn)

tells(vitals.KnockedOut, lambda e, _: f"{e.who} is Knocked Out.")
tells(vitals.CameRound, lambda e, _: f"{e.who} comes round.")
confides(vitals.Bled)
confides(vitals.MinionHit)
confides(vitals.PhaseCutShort)
confides(endurance.EndSpent)
confides(endurance.ReserveDrawn)
confides(endurance.StunBurned, looks)
confides(recovery.RecoveryBegun, lambda e, _: f"{e.who} takes a Recovery." if e.rule == recovery.REC_ACTION else "")
confides(recovery.Recovered, looks)
confides(recovery.RecoverySpoiled)

throws_for(rolls.SkillRolled, "skill")
throws_for(endurance.StunBurned, "burn")
withholds(correction.Restored)
withholds(rest.HitsForgotten, rest.WearUndone, rest.WearCarried, volley.AttackPutOff, volley.WaitEnded)
