"""HERO's events in plain sentences."""

from phasekeeper.domain.hero import correction, danger_sense, joining, rolls, skills
from phasekeeper.domain.hero.attack import volley
from phasekeeper.domain.hero.health import endurance, overrule, rest, vitals
from phasekeeper.domain.hero.levels import assigning, lapsing
from phasekeeper.domain.hero.maneuvers import block, dive, haste, roll_with
from phasekeeper.domain.hero.model import stance
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.model.sheet import FULL, Edition
from phasekeeper.domain.hero.model.state import Use
from phasekeeper.domain.hero.powers import entangle, kept_up, negative_levels, switches
from phasekeeper.domain.hero.time import abort, actions, clock, initiative, phase, recovery, speed
from phasekeeper.domain.hero.values import RECOVERY
from phasekeeper.domain.plural import counted
from phasekeeper.projections.hero import limits  # noqa: F401 (it enters its events)
from phasekeeper.projections.hero.blows import amounts
from phasekeeper.projections.sentences import listed, only_turns, silent, tells

MOST_TIED = 6  # who are named; the order of play shows any more
_UPKEEP = (kept_up.CONSTANT, switches.DEF_SWITCH, switches.POWER_ON)


def use_name(use: Use, edition: Edition = 5) -> str:
    return use if use == "damage" else use.upper().replace("ECV", "ECV" if edition == 5 else "MCV")


def _assigned(event: assigning.LevelsAssigned) -> str:
    purchases = (
        f"{name}: {', '.join(f'{count} {use_name(use, event.edition)}' for use, count in uses.items()) or 'none'}"
        for name, uses in event.split.items()
    )
    return f"{event.who} sets {'; '.join(purchases)}."


def _stance(event: stance.StanceTaken) -> str:
    if event.blocking:
        how = f"{event.ward and f' for {event.ward}'}{f' with {event.attack}' if event.attack else ''}"
        manner = "" if event.maneuver == "Block" else f" ({event.maneuver}, {event.dcv:+} DCV)"
        return f"{event.who} stands ready to Block{how}{manner}."
    changes = ([f"gives {event.dcv:+} DCV"] if event.dcv else []) + (["halves DCV"] if event.halves_dcv else [])
    return f"{event.who}'s {event.maneuver} {listed(changes)}." if changes and event.maneuver != RECOVERY else ""


def _aborted(event: abort.Aborted) -> str:
    cost = {"this": "this Phase", "held": "the held action", "next": "the next Phase"}[event.costs]
    return f"{event.who} Aborts, giving up {f'the Phase in Segment {event.segment}' if event.segment else cost}."


def _phase_lost(event: clock.PhaseLost) -> str:
    return {
        "abort": f"{event.who}'s Phase went on the Abort.",
        "stunned": f"{event.who} spends the Phase recovering from being Stunned.",
        "stun-lock": f"{event.who} was hurt again, and stays Stunned.",
        "unconscious": "",
        "haymaker": f"{event.who}'s Phase goes on the Haymaker.",
        "surprise": f"{event.who} is taken by surprise, and loses the Phase.",
        "awe": f"{event.who} stands in awe, and loses the Phase.",
        "hold": f"{event.who}'s Phase went on the held action.",
    }[event.because]


def _moved(event: actions.Moved) -> str:
    distance = f" of {length(event.distance, event.edition)}" if event.distance else ""
    return f"{event.who} makes a {'Full' if event.full else 'Half'} Move{distance}{event.mode and f' by {event.mode}'}."


def _held(event: actions.ActionHeld) -> str:
    awaits = f" ({event.awaits})" if event.awaits else ""
    return f"{event.who} holds a {'Full' if event.left == FULL else 'Half'} Phase{awaits}."


def _end_spent(event: endurance.EndSpent) -> str:
    upkeep = [term.label for term in event.cost.terms if term.rule in _UPKEEP]
    return f"{event.who} spends {event.cost.total} END{f' {listed(upkeep)}' if upkeep else ''}."


def _tie(event: speed.TieRolled) -> str:
    first_with = {faces: who for who, faces in reversed(event.dice.items())}
    names = [first_with[faces] for faces in sorted(first_with, reverse=True)]
    if len(names) > MOST_TIED:
        return f"DEX tie among {len(names)}: {names[0]} goes first."
    return f"DEX tie: {', then '.join(names)}."


silent(phase.PhaseBegan, phase.PhasePutOff, phase.PhaseEnded, phase.TimeSpent, entangle.BondsRemoved)

silent(correction.Restored, rest.HitsForgotten, rest.WearUndone, volley.WaitEnded)
tells(rest.WearCarried, lambda e: f"{e.who}'s {e.count.name} is as the last fight left it.")
tells(volley.AttackPutOff, lambda e: f"{e.who} holds on for that damage.")

tells(joining.Joined, lambda e: f"{e.who} joins.")
tells(joining.SheetReplaced, lambda e: f"{e.who}'s sheet is changed.")
tells(overrule.VitalSet, lambda e: f"The GM sets {e.who}'s {e.vital.upper()} from {e.was} to {e.value}.")
tells(
    overrule.CharacteristicSet,
    lambda e: f"The GM changes {e.who}'s {e.characteristic.upper()} from {e.was} to {e.value}.",
)

tells(clock.SegmentBegan, lambda e: f"Segment {e.segment}.")
tells(clock.TurnEnded, lambda e: f"Turn {e.turn} ends.")
only_turns(clock.CameUp)
tells(clock.CameUp, lambda e: f"{e.who} is up.")
tells(clock.PhaseLost, _phase_lost)
tells(speed.TieRolled, _tie)
tells(speed.PhasesShifted, lambda e: f"{e.who} next acts in Segment {e.segment}.")

tells(speed.SpeedChosen, lambda e: f"{e.who} will be at SPD {e.spd} from the next Turn.")
tells(speed.SpeedTookEffect, lambda e: f"{e.who} is {f'now at SPD {e.spd}' if e.spd else 'back at full SPD'}.")
tells(haste.Hastened, lambda e: f"{e.who} goes early in Segment {e.segment} ({e.haste.how} {e.haste.bonus:+}).")
tells(initiative.ContestRolled, lambda e: f"{e.who} rolls {e.roll} against {e.need.total}.")
tells(initiative.ContestDecided, lambda e: f"{listed(e.targets)} {'act at once' if e.targets[1:] else 'goes first'}.")
tells(initiative.PutAhead, lambda e: f"{e.who} will act before {e.target}.")

tells(danger_sense.DangerMissed, lambda e: f"{e.who} does not sense it coming.")
tells(skills.DefenseManeuverMade, lambda e: f"{e.who} makes a Defense Maneuver.")
silent(switches.PowerKeptOn, kept_up.UpkeepMet)
tells(switches.PointsChosen, lambda e: f"{e.who} puts {e.points or 'all its'} points into {e.power}.")
tells(switches.PowerSwitched, lambda e: f"{e.who}'s {e.power} is {'on' if e.on else 'off'}.")
tells(switches.DefenseSwitched, lambda e: f"{e.who}'s {e.defense} is {'on' if e.on else 'off'}.")
tells(
    dive.Dived,
    lambda e: f"{e.who} Dives For Cover: rolled {e.roll}, needed {e.need.total}: {'clear' if e.made else 'too slow'}.",
)
tells(
    roll_with.PunchRolledWith,
    lambda e: f"{e.who} rolls with it: rolled {e.roll}, needed {e.need}: {'half damage' if e.made else 'failed'}.",
)
tells(actions.Moved, _moved)
tells(actions.Acted, lambda e: f"{e.who} takes a {'Full' if e.full else 'Half'} Phase: {e.text}.")
tells(actions.ActionHeld, _held)
tells(actions.HoldLost, lambda e: f"{e.who}'s held action is lost.")
tells(stance.StanceTaken, _stance)
tells(abort.Aborted, _aborted)
tells(
    block.BlockRolled,
    lambda e: f"{e.who} Blocks: rolled {e.roll}, needed {e.need}: {'blocked' if e.blocked else 'failed'}.",
)
tells(
    rolls.SkillRolled,
    lambda e: (
        f"{e.who} tries {e.need.label}: rolled {e.roll}, needed {e.need.total}: "
        f"{'success' if e.success else 'failure'}."
    ),
)

tells(assigning.LevelsAssigned, _assigned)
tells(lapsing.LevelsLapsed, lambda e: f"{e.who}'s {e.purchase} levels lapse unused.")
tells(lapsing.UseWithdrawn, lambda e: f"{e.who}'s {e.purchase} levels come off {use_name(e.use)}.")
tells(lapsing.LevelsSwitchedOff, lambda e: f"{e.who}'s levels switch off{', bar those on DCV' if e.dcv_stays else ''}.")
tells(negative_levels.NegativeLevelsImposed, lambda e: f"{e.target} is at -{e.levels.total} {e.lowers.upper()}.")
tells(negative_levels.PowerReleased, lambda e: f"{e.who}'s {e.attack} ends.")

tells(vitals.KnockedOut, lambda e: f"{e.who} is Knocked Out.")
tells(vitals.MinionHit, lambda e: f"{e.who} can take {counted(e.left, 'more hit')}." if e.left else "")
tells(vitals.CameRound, lambda e: f"{e.who} comes round.")
tells(vitals.Bled, lambda e: f"{e.who} is dying, and loses 1 BODY.")
tells(vitals.PhaseCutShort, lambda e: f"{e.who} loses the rest of the Phase.")
tells(endurance.EndSpent, _end_spent)
tells(endurance.ReserveDrawn, lambda e: f"{e.who} draws {e.cost.total} END from {e.reserve}, leaving {e.left}.")
tells(endurance.StunBurned, lambda e: f"Short of END, {e.who} burns {e.stun} STUN.")
tells(recovery.RecoveryBegun, lambda e: f"{e.who} takes a Recovery.")
tells(recovery.Recovered, lambda e: f"{e.who} regains {amounts(stun=e.stun, end=e.end) or 'nothing'}.")
tells(recovery.RecoverySpoiled, lambda e: f"{e.who} was hurt, and loses the Recovery.")
