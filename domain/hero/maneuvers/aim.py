"""Set, and Brace, which goes with it."""

from phasekeeper.domain.hero.attack.legality import MAN_FITS
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import Intent, Query
from phasekeeper.domain.hero.model.sheet import FULL, MANEUVERS, RANGED, Maneuver
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.time.phase import end_phase, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Term

MAN_SET = MANEUVERS.rule(
    "MAN-SET",
    "Set: a Full Phase spent aiming gives +1 OCV with Ranged attacks on that target. It is lost on attacking "
    "someone else, or on being Stunned, Knocked Out or knocked back.",
    gm="Losing sight of the target: `release aim`.",
)
MAN_BRACE = MANEUVERS.rule(
    "MAN-BRACE", "Brace takes no time and halves DCV. It cancels up to 2 points of range penalty, and goes with Set."
)

SET = Maneuver("Set", MAN_SET, ocv=1, takes=FULL, kinds=RANGED)


class Aim(Ongoing, frozen=True):
    kind, rank = "aim", 2
    maker_breaks, target_breaks = (Signal.DISABLED, Signal.ATTACKED, Signal.KNOCKED_DOWN), (Signal.LEFT,)

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        return self.on not in others and super().is_broken(signal, who, others)

    def end(self, decision: HeroDecision) -> None:
        decision.record(AimLost(self.by))


class AimLost(FighterEvent, frozen=True):
    rule = MAN_SET

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Aim.find(state, by=self.who))


class AimTaken(FighterEvent, frozen=True):
    rule = MAN_SET
    target: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Aim.find(state, by=self.who), new=Aim(self.who, self.target, entry))


class TakeAim(FighterCommand, frozen=True):
    target: str
    attack: str | None = None

    def decide(self, decision: HeroDecision) -> None:
        sheet = decision.state[self.who].sheet
        ranged = (attack for attack in sheet.attacks if attack.kind == "ranged")
        attack = sheet.attack(self.attack) if self.attack else next(ranged, None)
        spend_time(decision, Intent(self.who), FULL)
        if attack is None or attack.kind != "ranged":
            decision.forbid(MAN_FITS, f"Set helps only a Ranged attack. {self.who} needs one to aim.")
        decision.record(AimTaken(self.who, decision.state[self.target].name))
        end_phase(decision, Intent(self.who, (SET,), attack))


class Aiming(Mechanic):
    called_by, combines = (Aim.kind,), True
    maneuvers = (Maneuver("Brace", MAN_BRACE, kinds=RANGED, halves_dcv=True, range_mod=2), SET)

    def terms(self, state: HeroState, query: Query) -> None:
        shot = query.attacking
        if shot and query.foe and shot.attack.kind == "ranged" and SET not in shot.maneuvers:
            aims = Aim.every(state, by=query.fighter.name, on=query.foe.name)
            query.terms += [Term("Set", 1, MAN_SET, aim.cause) for aim in aims]
