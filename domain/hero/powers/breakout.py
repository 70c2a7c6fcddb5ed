"""Breaking out of a mental power's hold."""

from bisect import bisect_right

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import AVLD, DOES_BODY, NO_KNOCKBACK
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.health.endurance import pay_for, power_end
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import HOUR, MINUTE, TURN
from phasekeeper.domain.hero.model.attack import Hit, Modifier, one_offs
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import duration
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.kept_up import CONSTANT, KeptUp
from phasekeeper.domain.hero.powers.mental import MIND_ILLUSION, MINDS, MentalHold
from phasekeeper.domain.hero.rolls import succeeds
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.hero.time.speed import segment_of
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import NothingToDo
from phasekeeper.domain.terms import Sum, Term, sum_of

BREAKOUT = MINDS.rule(
    "BREAKOUT",
    "The victim of a mental power has an EGO Roll to break out, at -1 for each full 5 by which the level was beaten. "
    "It takes no time, and comes as his next Phase begins. He has another after a Turn, at +1, and after a minute, 5 "
    "minutes, 20 minutes and an hour, each at 1 more. While the attacker pays the power's END in each Phase, that "
    "bonus does not grow.",
    reading="The times run from the hit, and a roll waits for a Phase that he does not lose. If he does anything else "
    "first, the engine rolls it. The attacker pays only after `sustain`, and the bonus then counts from when he stops.",
)

_TIMES = (TURN, MINUTE, 5 * MINUTE, 20 * MINUTE, HOUR)


class Feeding(KeptUp, frozen=True):
    """The attacker pays to keep his hold from weakening."""

    kind, target_breaks = "feeding", (Signal.LEFT,)

    def end(self, decision: HeroDecision) -> None:
        decision.record(HoldFed(self.by, self.on, self.attack, on=False))


class HoldFed(FighterEvent, frozen=True):
    rule = BREAKOUT
    target: str
    attack: str
    on: bool
    points: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.on:
            return state.replacing(new=Feeding(self.who, self.target, entry, self.attack, self.points))
        hold = MentalHold.find(state, by=self.who, on=self.target, attack=self.attack)
        feeding = Feeding.find(state, by=self.who, on=self.target, attack=self.attack)
        paid = state.combatants[self.who].phases
        return state.replacing(hold, feeding, new=hold and replace(hold, fed=state.tick, paid=paid))


class BreakoutRolled(FighterEvent, frozen=True):
    rule, rolled_for, carries_out = BREAKOUT, "breakout", True
    by: str
    attack: str
    need: Sum
    roll: int
    success: bool
    steps: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        hold = MentalHold.find(state, by=self.by, on=self.who, attack=self.attack)
        phases = state.combatants[self.who].phases
        return state.replacing(hold, new=hold and replace(hold, phases=phases, steps=self.steps, harm=None))


class BreakOut(FighterCommand, frozen=True):
    modifiers: tuple[Modifier, ...] = ()
    wait: bool = False

    def decide(self, decision: HeroDecision) -> None:
        state = decision.state
        if not (holds := MentalHold.every(state, on=self.who)):
            raise NothingToDo(f"No mental power holds {self.who}. End a mark of your own with `unmark`.")
        if not (due := [each for each in holds if is_due(state, each)]):
            decision.forbid(BREAKOUT, f"{self.who}'s next Breakout Roll is {next_roll(state, holds[0])}. Wait for it.")
        for hold in due or holds:
            _roll(decision, hold, self)


class Sustain(FighterCommand, frozen=True):
    attack: str
    on: bool = True

    def decide(self, decision: HeroDecision) -> None:
        if not (holds := [x for x in MentalHold.every(decision.state, by=self.who) if x.attack == self.attack]):
            raise NothingToDo(f"{self.who}'s {self.attack} has no hold on anyone. Attack with it first.")
        for hold in holds:
            feeding = Feeding.find(decision.state, by=hold.by, on=hold.on, attack=hold.attack)
            if self.on and not feeding:
                self._begin(decision, hold)
            elif feeding and not self.on:
                feeding.end(decision)

    def _begin(self, decision: HeroDecision, hold: MentalHold) -> None:
        fighter = decision.state[self.who]
        if fighter.phases - bool(fighter.phase) > hold.paid:
            decision.forbid(BREAKOUT, f"{self.who} has let a Phase go by without paying. Use {self.attack} afresh.")
        attack = fighter.sheet.attack(self.attack)
        decision.record(HoldFed(self.who, hold.on, self.attack, True, hold.form.active_points or 0))
        if fighter.phases > hold.paid:  # this Phase came before he chose to
            end = power_end(hold.form, decision.state.edition)
            pay_for(decision, self.who, attack, Term(f"keeping {self.attack} up", end, CONSTANT))


class BreakingOut(Mechanic):
    called_by = (MentalHold.kind,)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for hold in MentalHold.every(decision.state, on=who) if signal in (Signal.ACTS, Signal.PHASE_ENDS) else ():
            if hold in decision.state.ongoing and is_due(decision.state, hold):
                _roll(decision, hold)
                if signal is Signal.ACTS and hold.harm and disability(decision.state[who]):
                    decision.forbid(BREAKOUT, f"The illusion may stop {who} before he acts. Type `breakout` first.")


def is_due(state: HeroState, hold: MentalHold) -> bool:
    victim = state[hold.on]
    begun = victim.phase is not None and victim.phases > hold.phases
    return begun and bisect_right(_TIMES, victim.came_up - hold.since) >= hold.steps


def awaits_breakout(state: HeroState) -> bool:
    """Whether whoever is acting has a Breakout Roll due."""
    return any(each.on == state.acting and is_due(state, each) for each in MentalHold.every(state))


def next_roll(state: HeroState, hold: MentalHold) -> str:
    if is_due(state, hold):
        return "due now"
    if hold.steps > len(_TIMES):
        return "the GM's to call"
    if not hold.steps or (tick := hold.since + _TIMES[hold.steps - 1]) <= state.tick:
        return "in his next Phase"
    return f"in his first Phase from Turn {(tick - 1) // TURN + 1}, Segment {segment_of(tick)}"


def breakout_roll(state: HeroState, hold: MentalHold) -> Sum:
    """As it stands now."""
    victim = state[hold.on]
    is_fed = Feeding.find(state, by=hold.by, on=hold.on, attack=hold.attack)
    steps = 0 if is_fed else bisect_right(_TIMES, state.tick - hold.fed)
    own = own_skill(victim, "ego") or characteristic_roll(victim, "ego")
    return Sum("Breakout Roll", own.terms).plus(
        Term(f"beaten by {hold.spare}", -(hold.spare // 5), BREAKOUT, hold.cause),
        Term(f"after {duration(_TIMES[steps - 1])}", steps, BREAKOUT),
        *victim.changes("breakout"),
    )


def _roll(decision: HeroDecision, hold: MentalHold, asked: BreakOut | None = None) -> None:
    state, modifiers = decision.state, asked.modifiers if asked else ()
    need, roll = breakout_roll(state, hold).plus(*one_offs(modifiers)), decision.dice.throw("breakout").total(3)
    steps, success = bisect_right(_TIMES, state[hold.on].came_up - hold.since) + 1, succeeds(roll, need.total)
    decision.record(BreakoutRolled(hold.on, hold.by, hold.attack, need, roll, success, steps))
    if success:
        hold.end(decision)
    elif hold.harm and hold.dice:
        # An illusion's own dice must not be taken for those of whatever he is about to do.
        deal(decision, _harm(hold), wait=bool(asked and asked.wait), purpose="damage" if asked else "illusion")


def _harm(hold: MentalHold) -> Hit:
    damage, advantages = Damage(hold.dice), (AVLD, DOES_BODY) if hold.harm == "body" else (AVLD,)
    form = Attack(
        hold.attack, "mental", damage, advantages=advantages, against=hold.form.defense, limitations=(NO_KNOCKBACK,)
    )
    classes = sum_of("DC", Term("the illusion", hold.dice, MIND_ILLUSION, hold.cause))
    return Hit(hold.by, hold.on, hold.attack, damage, classes, form)
