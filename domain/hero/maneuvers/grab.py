"""Grab, and what is done to someone who is held."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import NO_KNOCKBACK
from phasekeeper.domain.hero.attack.declare import AttackMade
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.maneuvers.strength import wrestling_strength
from phasekeeper.domain.hero.mechanic import Mechanic, announce, end_all
from phasekeeper.domain.hero.model.conditions import MODIFIERS, Condition, having
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack, Query
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, PUNCH, Attack, HeroSheet, Maneuver
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.powers.desolidification import may_matter
from phasekeeper.domain.hero.powers.kept_up import CONSTANT
from phasekeeper.domain.hero.powers.switches import pay_or_stop
from phasekeeper.domain.hero.values import offset
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach
from phasekeeper.domain.terms import Sum, Term

MAN_GRAB = MANEUVERS.rule(
    "MAN-GRAB",
    "Grab: -1 OCV and -2 DCV, and a hit holds the target. Grab By, made while moving past, is -3 and -4 "
    'and adds 1 STR for each 5" or 10 m of velocity.',
    gm="Which limbs are held, and -5 STR for holding with one hand.",
)
GRAB_HOLD = MANEUVERS.rule(
    "GRAB-HOLD",
    "Straight after a Grab, a squeeze or a throw does STR damage and needs no roll. In a later Phase it is "
    "an attack. A throw ends the hold, as does his being Stunned or Knocked Out.",
    reading="The free one cannot be aimed. Neither does Knockback, and Knockback to either of the two ends the hold. "
    "So does a third party's throw or Shove.",
    gm="How far the victim is thrown, and into what.",
)
MOD_GRABBED = MODIFIERS.rule(
    "MOD-GRABBED",
    "Someone `grabbed` has half DCV, -3 OCV against the grabber and half OCV against others; if he is 20 STR "
    "stronger, only -2 DCV and -3 OCV against others. Someone `grabbing` has half DCV in place of the Grab's "
    "modifier, and half OCV against anyone but his victim.",
    reading="Someone grabbed cannot move, dive or attack on the move, unless he is that much stronger.",
)

GRABBED, GRABBING = "grabbed", "grabbing"
OUTMATCHED = 20
SQUEEZE = Maneuver("Squeeze", GRAB_HOLD, kinds=HTH)
HURL = Maneuver("Hurl", GRAB_HOLD, kinds=HTH, falls="target")


class Grip(Ongoing, frozen=True):
    kind, rank, gives = "grab", 1, (GRABBING, GRABBED)
    family = "hold"
    maker_breaks, target_breaks = (Signal.DISABLED, Signal.KNOCKED_BACK), (Signal.KNOCKED_BACK, Signal.LEFT)
    bonus: int  # the STR that the maneuver adds to the hold, or all of it if an `attack` holds
    tick: Tick
    weak: bool = False  # he is 20 STR or more stronger than the hold
    squeezed: bool = False  # the free squeeze or throw is used
    shrugged: bool = False  # the free try with Casual STR is used
    attack: str = ""  # what holds him, if it is not his own STR
    form: Attack | None = None  # what it was made with, if that could matter

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return ((self.attack, 0),) if self.attack else ()

    @property
    def touching(self) -> bool:
        return not self.attack

    def serves(self, maneuver: Maneuver) -> bool:
        return maneuver.rule == GRAB_HOLD

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.attacks if each.name == self.attack]

    @property
    def figures(self) -> dict[str, str]:
        return {"Grab": f"by {self.by}"}

    def made_with(self, state: HeroState) -> Attack | None:
        return self.form or (state[self.by].sheet.attack(self.attack) if self.attack else PUNCH)

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        if signal is Signal.DISPLACED:
            return who in (self.by, self.on) and {self.by, self.on}.isdisjoint(others)
        if signal is Signal.RESTED:  # a power is not kept up through a Recovery
            return who == self.by and bool(self.attack)
        return Ongoing.is_broken(self, signal, who, others)

    def end(self, decision: HeroDecision) -> None:
        decision.record(GrabEnded(self.on, self.by))
        put_condition(decision, self.by, GRABBING, MAN_GRAB, on=bool(Grip.find(decision.state, by=self.by)))
        put_condition(decision, self.on, GRABBED, MAN_GRAB, on=False)


class Grabbed(FighterEvent, frozen=True):
    rule = MAN_GRAB
    target: str
    strength: Sum
    bonus: int = 0
    weak: bool = False
    attack: str = ""
    form: Attack | None = None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        grip = Grip(self.who, self.target, entry, self.bonus, state.tick, self.weak, attack=self.attack, form=self.form)
        return state.replacing(Grip.find(state, on=self.target), new=grip)


class GrabUsed(FighterEvent, frozen=True):
    rule = GRAB_HOLD
    target: str
    free: bool = False

    @property
    def follows_on(self) -> bool:
        return self.free

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        grip = Grip.find(state, on=self.target)
        return state.replacing(grip, new=grip and replace(grip, squeezed=True))


class GrabEnded(FighterEvent, frozen=True):
    rule = MAN_GRAB
    by: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Grip.find(state, on=self.who))


class Grabbing(Mechanic):
    called_by = ("grab", GRABBED, GRABBING)
    conditions = {GRABBED: Condition(MOD_GRABBED, unmarked=MAN_GRAB), GRABBING: Condition(MOD_GRABBED, ("half DCV",))}
    maneuvers = (
        Maneuver("Grab", MAN_GRAB, ocv=-1, dcv=-2, kinds=HTH, damage="none", effect="grab"),
        Maneuver("Grab By", MAN_GRAB, ocv=-3, dcv=-4, kinds=HTH, damage="none", effect="grab", velocity=5),
    )

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        if prepared.maneuver.effect != "grab":
            return
        fighter, strength = prepared.fighter, wrestling_strength(prepared)
        end_all(decision, [each for each in Grip.every(decision.state, on=target) if each.by != fighter.name])
        weak = decision.state[target]["str"] >= strength.total + OUTMATCHED
        attack = prepared.attack.name if prepared.strength else ""
        form = prepared.attack if may_matter(decision.state, prepared.attack, fighter.name, target) else None
        bonus = strength.total - fighter["str"] * (not attack)
        decision.record(Grabbed(fighter.name, target, strength, bonus, weak, attack, form))
        put_condition(decision, target, GRABBED, MAN_GRAB)
        put_condition(decision, fighter.name, GRABBING, MAN_GRAB)

    def stance(self, state: HeroState, prepared: PreparedAttack, taken: StanceTaken) -> StanceTaken:
        own = sum(each.dcv for each in prepared.lasting if each.effect == "grab") * (
            GRABBING in state[taken.who].conditions
        )
        return replace(taken, dcv=taken.dcv - own, set_aside=own)

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        grip = Grip.find(state, on=intent.who)
        if intent.moves and GRABBED in state[intent.who].conditions and not (grip and grip.weak):
            yield MOD_GRABBED, f"{intent.who} is grabbed and cannot move. Type `escape` first."

    def upkeep(self, decision: HeroDecision, who: str) -> Iterable[Term]:
        used = {each.attack for each in decision.events if isinstance(each, AttackMade) and each.who == who}
        for name in {
            each.attack: None for each in Grip.every(decision.state, by=who) if each.attack not in {"", *used}
        }:
            attack = decision.state[who].sheet.attack(name)
            pay_or_stop(
                decision, who, attack, Term(f"keeping {name} up", power_end(attack, decision.state.edition), CONSTANT)
            )
        return ()

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal in Grip.target_breaks:  # also one that was marked by hand
            put_condition(decision, who, GRABBED, MAN_GRAB, on=False)

    def terms(self, state: HeroState, query: Query) -> None:
        fighter, foe = query.fighter, query.foe
        grip, grabbed = Grip.find(state, on=fighter.name), having(fighter, GRABBED)
        weak = bool(grip and grip.weak)
        if query.of == "dcv":
            query.stance -= fighter.stance.set_aside if fighter.stance and GRABBING in fighter.conditions else 0
            query.terms += having(fighter, GRABBED, -2 * weak)
            query.halvings += [] if weak else grabbed
        elif query.of == "ocv":
            query.halvings += having(fighter, GRABBING) if foe and not _holds(state, fighter, foe) else []
            steps = (foe is not None and not _holds(state, foe, fighter)) + (not weak)
            query.halvings += grabbed if steps == 2 else []
            for penalty in having(fighter, GRABBED, -3) if steps == 1 else ():
                query.terms += offset(fighter, GRABBED, penalty, query.attack)


class UsingAHold(Mechanic):
    called_by = (GRAB_HOLD,)
    maneuvers = (SQUEEZE, HURL)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        fighter, targets = prepared.fighter, prepared.declared.targets
        if prepared.maneuver.rule == GRAB_HOLD:
            prepared.form = replace(prepared.attack, limitations=(*prepared.attack.limitations, NO_KNOCKBACK))
            grip = Grip.find(state, by=fighter.name, on=targets[0]) if targets and not fighter.phase else None
            if grip and grip.tick == state.tick and not grip.squeezed:
                prepared.carries_on, prepared.sure, prepared.paid = True, GRAB_HOLD, not prepared.how.push

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        fighter, main = prepared.fighter, prepared.maneuver
        if main.rule != GRAB_HOLD:
            return
        holding = holds_with(state, fighter.name, prepared.declared.targets)
        if prepared.attack.name.casefold() != (holding or PUNCH.name).casefold():
            yield GRAB_HOLD, f"A {main.name} is done with {holding or 'STR'} alone. Leave `with` out."
        elif not fighter.phase and (prepared.how.location or prepared.shots > 1):
            yield GRAB_HOLD, f"The free {main.name} is one, and is not aimed. Make it a plain one."
        for target in prepared.declared.targets:
            if not Grip.find(state, by=fighter.name, on=state[target].name):
                yield GRAB_HOLD, f"{fighter.name} is not holding {target}. Attack `as Grab` first."

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        if prepared.maneuver.rule == GRAB_HOLD:
            decision.record(GrabUsed(prepared.fighter.name, target, free=prepared.fighter.phase is None))
        if prepared.maneuver == HURL:
            end_all(decision, Grip.every(decision.state, on=target))
            put_condition(decision, target, GRABBED, MAN_GRAB, on=False)
            announce(decision, Signal.MOVED, target)
            announce(decision, Signal.DISPLACED, target, prepared.fighter.name)


def holds_with(state: HeroState, who: str, targets: Iterable[str]) -> str:
    """The attack by which he holds one of these, unless it is by his own STR."""
    return next((each.attack for each in Grip.every(state, by=who) if each.on in targets), "")


def _holds(state: HeroState, grabber: Fighter, victim: Fighter) -> bool:
    """A Grab that the GM marked by hand does not say who holds whom, so the two marks are taken as a pair."""
    if grip := Grip.find(state, on=victim.name):
        return grip.by == grabber.name
    return GRABBED in victim.conditions and GRABBING in grabber.conditions
