"""Defences and Constant powers: switching them on and off, and paying to keep them on."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import points_of
from phasekeeper.domain.hero.attack.costs import use_charges
from phasekeeper.domain.hero.attack.protection import DEFENCE_NAMES
from phasekeeper.domain.hero.health.effects import change_values
from phasekeeper.domain.hero.health.endurance import end_at_hand, pay_for
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.mechanic import (
    SWITCHED_POWERS,
    Mechanic,
    announce,
    barred,
    comes_off,
    end_all,
    limiting,
    limits_of,
    remark_on,
)
from phasekeeper.domain.hero.model.abilities import LIMITS, POWER_POINTS
from phasekeeper.domain.hero.model.measures import end_at
from phasekeeper.domain.hero.model.questions import Blow, Intent, Query, Usage
from phasekeeper.domain.hero.model.sheet import Ability, ConstantPower, Defense, HeroSheet, Switchable
from phasekeeper.domain.hero.model.state import (
    Count,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Ongoing,
    Signal,
)
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.hero.time.phase import end_if_spent
from phasekeeper.domain.hero.time.recovery import REC_ACTION
from phasekeeper.domain.hero.values import CV_GEAR
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach, Chapter
from phasekeeper.domain.terms import Term

POWER_ON = Chapter("HERO", "END").rule(
    "POWER-ON",
    "A Constant power is switched on in its owner's Phase, only once and taking no time, or on an Abort. Its END is "
    "paid as it comes on and, unless it costs END only to start, as each later Phase of his comes. It goes off when he "
    "cannot pay, when he takes a Recovery, and, unless it is Persistent, as a Segment ends with him Stunned or Knocked "
    "Out.",
    reading="A Recovery leaves on one that costs no END to keep. He may switch it off at any time. A try that fails "
    "its roll is the one for that Phase.",
)
DEF_SWITCH = Chapter("HERO", "Damage and defences").rule(
    "DEF-SWITCH",
    "A defence that costs END is switched on in its owner's Phase, taking no time, or on an Abort. It is paid "
    "for as it comes on and, unless it costs END only to start, in each later Phase. It goes off as a Segment ends "
    "with him Stunned or Knocked Out. So does one that is `constant`, such as a Force Field at no END.",
    reading="A later Phase is paid for as it ends. One that costs nothing and has no limits on its use stands for "
    "gear or circumstance, and may be switched at any time.",
    excuses=True,
)
POWER_LINKED = LIMITS.rule(
    "POWER-LINKED",
    "A Linked power works only together with the other one, and in proportion to it. The other may be used alone.",
    reading="It goes off with the other and, if the sheet has it on, comes on with it. Linked attacks are made as a "
    "Combined Attack. `points` after the Linked one overrules the proportion.",
    gm="A power that is Linked to a way of moving.",
)


class KeptOn(Ongoing, frozen=True):
    kind = "power"
    power: ConstantPower  # as strong as it is now
    paid: int  # the count of his Phases, up to the last that it is paid for

    @property
    def gives(self) -> tuple[str, str]:
        return next(iter(SWITCHED_POWERS[self.power.power].conditions), ""), ""

    @property
    def figures(self) -> dict[str, str]:
        return {self.power.name: "on"}

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        lasts = self.power.persistent or self.power.continuing
        breaks = {Signal.RESTED: upkeep_of(self.power) > 0, Signal.POWERS_OFF: not lasts}
        return who == self.by and breaks.get(signal, False)

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.powers if each.name == self.power.name]

    def end(self, decision: HeroDecision) -> None:
        who, name = self.by, self.power.name
        decision.record(PowerSwitched(who, name, on=False))
        if condition := self.gives[0]:
            put_condition(decision, who, condition, POWER_ON, on=bool(decision.state.giving(who, condition)))
        change_values(decision, who, name, _rule_of(self.power), {})
        _gone_off(decision, who, self.power)


class PowerSwitched(FighterEvent, frozen=True):
    rule = POWER_ON
    power: str
    on: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        kept = KeptOn(self.who, self.who, entry, _as_it_is(fighter, self.power), _this_phase(fighter))
        return state.replacing(kept_on(state, self.who, self.power), new=kept if self.on else None)


class PowerKeptOn(FighterEvent, frozen=True):
    rule = POWER_ON
    power: str
    paid: bool = True  # or it has only grown weaker or stronger

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter, kept = state.combatants[self.who], kept_on(state, self.who, self.power)
        if kept is None:
            raise ValueError(f"{self.power} was not on")
        paid = fighter.phases if self.paid else kept.paid
        return state.replacing(kept, new=replace(kept, power=_as_it_is(fighter, self.power), paid=paid))


class DefenseSwitched(FighterEvent, frozen=True):
    rule = DEF_SWITCH
    defense: str
    on: bool
    paid: bool = False  # for this Phase

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        switched = {name: cause for name, cause in fighter.switched.items() if name != self.defense}
        as_on_sheet = {each.name: each.on for each in fighter.sheet.defenses}[self.defense] == self.on
        if self.paid:
            state = state.counting(self.who, Count(DEF_SWITCH, self.defense, _this_phase(fighter), entry))
        return state.changing(self.who, switched=switched if as_on_sheet else switched | {self.defense: entry})


class PointsChosen(FighterEvent, frozen=True):
    rule = POWER_POINTS
    power: str
    points: int  # 0 for all

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, Count(POWER_POINTS, self.power, self.points, entry))


class Switch(FighterCommand, frozen=True):
    defense: str  # or a Constant power
    on: bool = True
    points: int = 0  # its Active Points, if not all

    @property
    def attempt(self) -> str:
        return self.defense

    def decide(self, decision: HeroDecision) -> None:
        ability = decision.state[self.who].sheet.switchable(self.defense)
        if self.on and decision.state.started and not _is_gear(ability):
            if decision.state.ongoing:
                announce(decision, Signal.ACTS, self.who)
            require_able(decision, self.who)
            if not decision.state[self.who].phase:
                decision.forbid(DEF_SWITCH, f"It is not {self.who}'s Phase. Wait for it, or use `abort switch …`.")
        if self.on:
            switch_on(decision, self.who, self.defense, self.points)
            end_if_spent(decision, Intent(self.who))
        else:
            stop_using(decision, self.who, self.defense)


class Defenses(Mechanic):
    called_by = ("defenses",)

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        if intent.rests and (
            costly := [x.name for x in state[intent.who].defenses if upkeep_of(x) and not x.use.reserve]
        ):
            yield REC_ACTION, f"{intent.who} is keeping {costly[0]} up. Type `switch {costly[0]} off` first."

    def terms(self, state: HeroState, query: Query) -> None:
        for each in query.fighter.defenses if query.of == "dcv" else ():
            cause = query.fighter.switched.get(each.name, 0)
            query.terms.append(Term(each.name, each.values.get("dcv", 0), CV_GEAR, cause))

    def upkeep(self, decision: HeroDecision, who: str) -> Iterable[Term]:
        for each in unpaid(decision.state[who]):
            cost = Term(f"keeping {each.name} up", each.end, DEF_SWITCH)
            if each.use.reserve:
                pay_or_stop(decision, who, each, cost)
            else:
                yield cost

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        for each in (each for each in blow.met if each.note):
            counted = any(term.label == each.name for taken in blow.taken for term in taken.terms)
            if counted or not each.values or not each.values.keys() <= DEFENCE_NAMES.keys():
                decision.record(remark_on(each))

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in decision.state[who].defenses if signal is Signal.POWERS_OFF else ():
            if (each.end or each.constant) and not each.continuing:
                stop_using(decision, who, each.name)


class ConstantPowers(Mechanic):
    called_by = ("powers",)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.RESTORED:
            refresh(decision, who)
        if signal in (Signal.JOINED, Signal.EDITED):
            for power in decision.state[who].sheet.powers:
                if power.on and (signal is Signal.JOINED or (power.persistent and not power.end)):
                    come_on(decision, who, power)
        for each in KeptOn.every(decision.state, by=who) if signal is Signal.PHASE_CAME else ():
            power = each.power
            due = upkeep_of(power) and each.paid < decision.state[who].phases and each in decision.state.ongoing
            if due and pay_or_stop(decision, who, power, Term(f"keeping {power.name} on", power.end, POWER_ON)):
                decision.record(*[PowerKeptOn(who, power.name)] * is_on(decision.state, who, power.name))


def kept_on(state: HeroState, who: str, name: str) -> KeptOn | None:
    return next((each for each in KeptOn.every(state, by=who) if each.power.name == name), None)


def powers_on(state: HeroState, who: str, power: str) -> list[ConstantPower]:
    """Those of one kind, as strong as they are now."""
    return [each.power for each in KeptOn.every(state, by=who) if each.power.power == power]


def is_on(state: HeroState, who: str, name: str) -> bool:
    return any(each.name == name for each in state[who].defenses) or kept_on(state, who, name) is not None


def in_use(state: HeroState, who: str) -> dict[str, int]:
    """Each ability that he has on, keeps up or is waiting on, with its Active Points."""
    fighter = state[who]
    used = {each.name: points_now(fighter, each) for each in fighter.sheet.switchables if is_on(state, who, each.name)}
    for each in Ongoing.every(state, by=who):
        for name, points in each.uses:
            used[name] = max(used.get(name, 0), points or points_of(fighter.sheet.ability(name), state.edition))
    return used


def upkeep_of(ability: Switchable) -> int:
    return 0 if ability.use.end_to_start else ability.end


def unpaid(fighter: Fighter) -> list[Defense]:
    """Those whose END falls due as this Phase ends."""
    return [x for x in fighter.defenses if upkeep_of(x) and fighter.count(DEF_SWITCH, x.name) < max(fighter.phases, 1)]


def points_now(fighter: Fighter, ability: Switchable) -> int:
    """The Active Points at which it works."""
    return fighter.points_in(ability.name, points_of(ability, fighter.sheet.edition))


def switch_on(decision: HeroDecision, who: str, name: str, points: int = 0) -> None:
    """If it is on already, this changes only its points."""
    fighter, was_on = decision.state[who], is_on(decision.state, who, name)
    ability, before = fighter.sheet.switchable(name), _usage(fighter, name)
    if points != fighter.count(POWER_POINTS, name):
        _choose_points(decision, who, ability, points)
    elif was_on:
        return
    usage = _usage(decision.state[who], name)
    owed = max(0, usage.end - before.end * was_on) * decision.state.started
    for rule, message in barred(decision.state, who, replace(usage, end=owed)):
        decision.forbid(rule, message)
    if was_on:
        refresh(decision, who)
    else:
        decision.record(*[remark_on(ability)] * bool(ability.note))
        in_fight = decision.state.started and not _is_gear(ability)
        if in_fight and (limits_of(ability) or isinstance(ability, ConstantPower)):
            _count_the_try(decision, who, name)
        use_charges(decision, who, ability, 1)
        works = not in_fight or comes_off(decision, who, usage)
        if works and not (in_fight and any(each.defers(decision, who, usage) for each in limiting(usage))):
            come_on(decision, who, ability, paid=bool(owed))
    rule = DEF_SWITCH if isinstance(ability, Defense) else POWER_ON
    pay_for(decision, who, ability, Term(f"switching {name} on", owed, rule))


def come_on(decision: HeroDecision, who: str, ability: Switchable, *, paid: bool = False) -> None:
    """With nothing more asked or paid."""
    if is_on(decision.state, who, ability.name):
        return
    if isinstance(ability, Defense):
        decision.record(DefenseSwitched(who, ability.name, on=True, paid=paid))
    else:
        decision.record(PowerSwitched(who, ability.name, on=True))
        _apply_changes(decision, who, ability.name)
        if condition := next(iter(SWITCHED_POWERS[ability.power].conditions), ""):
            put_condition(decision, who, condition, POWER_ON)
            announce(decision, Signal.MARKED, who)
    if ability.charges is not None:
        announce(decision, Signal.SWITCHED, who)
    for each in decision.state[who].sheet.switchables:
        if each.on and each.use.linked == ability.name:
            switch_on(decision, who, each.name)


def stop_using(decision: HeroDecision, who: str, name: str) -> None:
    """End any ability of his: one that is on, kept up, or yet to go off."""
    state = decision.state
    if any(each.name == name for each in state[who].defenses):
        decision.record(DefenseSwitched(who, name, on=False))
        _gone_off(decision, who, state[who].sheet.defense(name))
    users = [each for each in Ongoing.every(state, by=who) if name in dict(each.uses)]
    end_all(decision, filter(None, [kept_on(state, who, name), *users]))


def refresh(decision: HeroDecision, who: str) -> None:
    """Bring the powers that he has on into line with their points."""
    for each in KeptOn.every(decision.state, by=who):
        if each in decision.state.ongoing and each.power != _as_it_is(decision.state[who], each.power.name):
            decision.record(PowerKeptOn(who, each.power.name, paid=False))
            _apply_changes(decision, who, each.power.name)
        if points_of(each.power, decision.state.edition) and not points_now(decision.state[who], each.power):
            stop_using(decision, who, each.power.name)


def pay_or_stop(decision: HeroDecision, who: str, ability: Ability, cost: Term) -> bool:
    """Pay to keep something going, and say whether he could."""
    if cost.value > end_at_hand(decision.state[who], ability):
        payer = ability.use.reserve or who
        decision.record(PointedOut(cost.rule, f"{payer} has not the {cost.value} END to keep {ability.name} on."))
        stop_using(decision, who, ability.name)
        return False
    pay_for(decision, who, ability, cost)
    return True


def _count_the_try(decision: HeroDecision, who: str, name: str) -> None:
    fighter = decision.state[who]
    if (earlier := fighter.counted(POWER_ON, name)) and earlier.value == _this_phase(fighter):
        text = f"{name} can be switched on only once in a Phase, and entry {earlier.cause} was that. Wait for the next."
        decision.forbid(POWER_ON, text)
    decision.record(Tallied(who, POWER_ON, name, _this_phase(fighter)))


def _is_gear(ability: Switchable) -> bool:
    return isinstance(ability, Defense) and not (ability.end or limits_of(ability) or ability.constant)


def _this_phase(fighter: Fighter) -> int:
    return fighter.phases + bool(fighter.aborted)  # an Abort has already begun his next


def _rule_of(power: ConstantPower) -> str:
    return SWITCHED_POWERS[power.power].rule or POWER_ON


def _usage(fighter: Fighter, name: str) -> Usage:
    ability = fighter.sheet.switchable(name)
    points, full = points_now(fighter, ability), points_of(ability, fighter.sheet.edition)
    return Usage(ability, points, end_at(ability.end, points, full) if full else ability.end)


def _as_it_is(fighter: Fighter, name: str) -> ConstantPower:
    power = fighter.sheet.power(name)
    if not (full := points_of(power, fighter.sheet.edition)) or (points := points_now(fighter, power)) == full:
        return power
    changes = tuple((on, int(Fraction(by * points, full))) for on, by in power.changes)
    end, levels = end_at(power.end, points, full), power.levels * points // full
    return replace(power, end=end, levels=levels, changes=changes, active_points=full)


def _apply_changes(decision: HeroDecision, who: str, name: str) -> None:
    power = _as_it_is(decision.state[who], name)
    changes = dict(power.changes) or SWITCHED_POWERS[power.power].changes(power, decision.state.edition)
    change_values(decision, who, name, _rule_of(power), changes)


def _choose_points(decision: HeroDecision, who: str, ability: Switchable, points: int) -> None:
    full = points_of(ability, decision.state.edition)
    if points and not full:
        raise BadInput(f"The sheet does not give {ability.name}'s `active_points`. Leave `points` out.")
    if points > (left := max(0, full + decision.state[who].adjusted(ability.name))):
        decision.forbid(POWER_POINTS, f"{ability.name} has {left} Active Points. Use at most that many.")
    decision.record(PointsChosen(who, ability.name, points))


def _gone_off(decision: HeroDecision, who: str, ability: Switchable) -> None:
    if ability.charges is not None:
        announce(decision, Signal.SWITCHED, who)
    for each in decision.state[who].sheet.abilities:
        if each.use.linked == ability.name:
            stop_using(decision, who, each.name)
