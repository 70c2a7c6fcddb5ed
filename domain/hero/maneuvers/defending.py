"""Dodge, and the commands that take up any defensive maneuver: in one's Phase, or by an Abort."""

from msgspec.structs import replace

from phasekeeper.domain.common import FIGHT_START, NOT_BEGUN
from phasekeeper.domain.hero.attack.legality import MAN_FITS
from phasekeeper.domain.hero.health.endurance import END_MANEUVER, spend_end
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.levels.assigning import assign
from phasekeeper.domain.hero.levels.coverage import deflections
from phasekeeper.domain.hero.levels.legality import Split, timing_faults
from phasekeeper.domain.hero.maneuvers.dive import roll_dive
from phasekeeper.domain.hero.maneuvers.roll_with import RollingWithAPunch
from phasekeeper.domain.hero.mechanic import Mechanic, announce, maneuver_called, permit, remark_on
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.conditions import MOD_SURPRISED
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Maneuver
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import FighterCommand, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.extra_time import EXTRA_TIME
from phasekeeper.domain.hero.powers.switches import switch_on
from phasekeeper.domain.hero.time.abort import ABORT, ABORT_WHEN, Aborted, abort_fault, is_surprised
from phasekeeper.domain.hero.time.phase import end_phase, spend_time
from phasekeeper.domain.hero.time.speed import phase_to_come, segment_of
from phasekeeper.domain.terms import Term

MAN_DODGE = MANEUVERS.rule(
    "MAN-DODGE", "Dodge: +3 DCV against HTH and Ranged attacks. It ends the Phase, and one may Abort to it."
)

DODGE = Maneuver("Dodge", MAN_DODGE, "dodge", dcv=3, kinds=HTH)


class Dodging(Mechanic):
    maneuvers = (DODGE,)


class Defend(FighterCommand, frozen=True):
    """A defensive maneuver in one's own Phase."""

    maneuver: str
    attack: str | None = None
    ward: str = ""  # whom he blocks for
    distance: int = 0  # of a dive
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        intent = _intent(decision.state, self)
        spend_time(decision, intent, intent.maneuvers[0].takes)
        _take_up(decision, self, intent)
        end_phase(decision, intent)


class Abort(FighterCommand, frozen=True):
    maneuver: str | None
    attack: str | None = None
    split: Split = {}
    ward: str = ""
    distance: int = 0
    modifiers: tuple[Modifier, ...] = ()
    raising: tuple[str, ...] = ()  # defences that he switches on

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        intent = _intent(state, self)
        if not state.started:
            for rule, message in timing_faults(state, fighter, self.split) if self.split else ():
                decision.forbid(rule, message)
            decision.forbid(FIGHT_START, NOT_BEGUN)
        require_able(decision, self.who)
        if fault := abort_fault(state, fighter):
            decision.forbid(ABORT_WHEN, fault)
        if is_surprised(fighter):
            decision.forbid(MOD_SURPRISED, f"{self.who} is surprised, and cannot Abort. `unmark` that if it is over.")
        if fighter.phase:
            decision.record(Aborted(self.who, "held" if fighter.phase.held else "this"))
        else:
            tick = phase_to_come(state, fighter)
            decision.record(Aborted(self.who, "next", segment_of(tick) if tick else 0))
        permit(decision, intent)
        announce(decision, Signal.ABORTED, self.who)
        if self.split:
            assign(decision, self.who, self.split, intent)
        for name in self.raising:
            if fighter.sheet.switchable(name).use.extra_time:
                decision.forbid(EXTRA_TIME, f"{name} is too slow for an Abort. Switch it on in a Phase.")
            switch_on(decision, self.who, name)
        _take_up(decision, self, intent)
        end_phase(decision, intent)


def _intent(state: HeroState, command: Defend | Abort) -> Intent:
    sheet = state[command.who].sheet
    maneuvers = (maneuver_called(command.maneuver, sheet),) if command.maneuver else ()
    attack = sheet.attack(command.attack) if command.attack else None
    intent = Intent(command.who, maneuvers, attack, moves=any(each.does == "dive" for each in maneuvers))
    return replace(intent, others=deflections(sheet)) if sheet.powers and intent.does == "block" else intent


def _take_up(decision: HeroDecision, command: Defend | Abort, intent: Intent) -> None:
    if not intent.maneuvers:
        return
    who, maneuver = command.who, intent.maneuvers[0]
    if maneuver.does in ("attack", "escape"):
        decision.forbid(ABORT, f"{maneuver.name} is no defence. Choose a Block or a Dodge.")
    if not decision.state[who].sheet.knows(maneuver):
        decision.forbid(MAN_FITS, f"{who} has not learnt {maneuver.name}. Choose a plain Block or Dodge.")
    if command.attack and maneuver.does == "dodge":
        decision.forbid(MAN_DODGE, "A Dodge is made with nothing. Leave `with` out, or Block.")
    ward = decision.state[command.ward].name if command.ward else ""
    stance = StanceTaken(who, maneuver.name, maneuver.rule, maneuver.dcv, attack=command.attack, ward=ward)
    modifiers = command.modifiers if maneuver.does == "roll" else ()
    decision.record(replace(stance, blocking=maneuver.does == "block", modifiers=modifiers))
    decision.record(*[remark_on(maneuver)] * bool(maneuver.note))
    if maneuver.does == "dive":
        roll_dive(decision, who, command.distance, command.modifiers)
    elif hit := next((each for each in decision.state.pending if each.target == who and not each.delayed), None):
        RollingWithAPunch().meets(decision, hit)
    spend_end(decision, who, Term(maneuver.name, int(not maneuver.martial), END_MANEUVER))
