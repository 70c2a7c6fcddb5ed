"""Extra Time: attacks that go off later, and powers that are slow to come on."""

from collections.abc import Iterable, Sequence
from functools import partial

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.attack.delayed import Delayed, has_come, land, put_off
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS, Movement, Wait
from phasekeeper.domain.hero.model.attack import Declaration, Hit
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack, Usage
from phasekeeper.domain.hero.model.sheet import FULL, HeroSheet, Switchable
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.powers.switches import come_on
from phasekeeper.domain.hero.time.phase import spend_time
from phasekeeper.domain.hero.time.speed import has_phase, rank
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach

EXTRA_TIME = LIMITS.rule(
    "EXTRA-TIME",
    "A power with Extra Time takes a Full Phase, or goes off later: at half his DEX (Delayed Phase), at the end of "
    "the next Segment (Extra Segment), in his next Phase (Extra Phase), or at his DEX once its time has passed. "
    "Meanwhile he may not attack nor, if it was so bought, do anything else. Being Stunned or Knocked Out spoils it.",
    basis="unconfirmed",
    reading="It is paid for as it is begun. Extra Phase and longer times use up the whole of the Phase in which they "
    "begin. Nobody can Abort to such a power.",
    gm="Whether the target is still in range or sight: `release` gives it up. A way of moving that takes longer than "
    "a Full Phase.",
)

_SPOILERS = (Signal.DISABLED, Signal.ATTACKED, Signal.REFRESHED)


class SlowAttack(Delayed, frozen=True, kw_only=True):
    kind, maker_breaks, target_breaks = "slow attack", _SPOILERS, (Signal.LEFT,)
    dex: int | None  # at which it goes off, unless as the Segment ends

    @property
    def due(self) -> int:
        return self.lands

    def end(self, decision: HeroDecision) -> None:
        decision.record(SlowPowerLost(self.by, self.declared.attack))


class SlowSwitch(Ongoing, frozen=True):
    kind, maker_breaks = "slow switch", _SPOILERS
    power: str
    points: int
    lands: Tick
    dex: int | None

    @property
    def due(self) -> int:
        return self.lands

    @property
    def uses(self) -> tuple[tuple[str, int], ...]:
        return ((self.power, self.points),)

    def needs(self, sheet: HeroSheet) -> object:
        return [each for each in sheet.switchables if each.name == self.power]

    def end(self, decision: HeroDecision) -> None:
        decision.record(SlowPowerLost(self.by, self.power))


class SlowAttackBegun(FighterEvent, frozen=True):
    rule = EXTRA_TIME
    plan: Declaration
    lands: Tick
    dex: int | None
    hit: Hit | None = None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        slow = SlowAttack(self.who, self.plan.targets[0], entry, self.plan, self.lands, self.hit, dex=self.dex)
        return state.replacing(new=slow)


class SlowSwitchBegun(FighterEvent, frozen=True):
    rule = EXTRA_TIME
    power: str
    points: int
    lands: Tick
    dex: int | None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        slow = SlowSwitch(self.who, self.who, entry, self.power, self.points, self.lands, self.dex)
        return state.replacing(_waiting_on(state, self.who, self.power), new=slow)


class SlowAttackLanded(FighterEvent, frozen=True):
    rule = EXTRA_TIME
    is_blow = True
    attack: str
    targets: tuple[str, ...]

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(SlowAttack.find(state, by=self.who))


class SlowSwitchEnded(FighterEvent, frozen=True):
    """The power's coming on is an event of its own."""

    rule = EXTRA_TIME
    power: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(_waiting_on(state, self.who, self.power))


class SlowPowerLost(FighterEvent, frozen=True):
    rule = EXTRA_TIME
    power: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(_waiting_on(state, self.who, self.power))


class ExtraTime(Mechanic):
    called_by = ("extra_time", SlowAttack.kind, SlowSwitch.kind)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if _takes_full_phase(prepared.attack.use.extra_time):
            prepared.takes = FULL

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if prepared.attack.use.extra_time != "full phase" and (prepared.repeats or prepared.moves):
            yield EXTRA_TIME, f"{prepared.attack.name} is slow to go off. Make it a plain attack."

    def delays(self, decision: HeroDecision, prepared: PreparedAttack, *, wait: bool) -> bool:
        state, who = decision.state, prepared.fighter.name
        moments = [x for part in prepared.every if (x := _moment(state, who, part.attack.use.extra_time))]
        if moments and not prepared.declared.targets:
            raise BadInput(f"{prepared.attack.name} is slow to go off, and needs a target.")
        if moments:
            lands, dex = max(moments, key=lambda each: (each[0], each[1] is None, -(each[1] or 0)))
            put_off(decision, prepared, partial(SlowAttackBegun, who, prepared.plan, lands, dex), wait=wait)
        return bool(moments)

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        for name in (each.ability.name for each in usages if isinstance(each.ability, Switchable)):
            if _waiting_on(state, who, name):
                yield EXTRA_TIME, f"{name} is on its way already. Wait for it, or `switch {name} off`."

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        ability, fighter = usage.ability, decision.state[who]
        if isinstance(ability, Movement) and ability.use.extra_time not in ("delayed phase", "full phase"):
            decision.record(PointedOut(EXTRA_TIME, f"For the GM: {ability.name} takes longer than this Phase."))
        elif isinstance(ability, Switchable) and fighter.phase and _takes_full_phase(ability.use.extra_time):
            spend_time(decision, Intent(who), FULL)
        return True

    def defers(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        if moment := _moment(decision.state, who, usage.ability.use.extra_time):
            decision.record(SlowSwitchBegun(who, usage.ability.name, usage.points, *moment))
        return moment is not None

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        for name in (each.uses[0][0] for each in slow_powers(state, intent.who)):
            if intent.does == "attack" or state[intent.who].sheet.ability(name).use.no_other_actions:
                what = "attack" if intent.does == "attack" else "act"
                yield EXTRA_TIME, f"{intent.who} cannot {what} until {name} goes off. Wait, or `release {name}`."

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in sorted(slow_powers(decision.state), key=lambda each: (each.dex is None, -(each.dex or 0))):
            if each not in decision.state.ongoing or not has_come(decision.state, signal, who, each.lands, each.dex):
                continue
            if isinstance(each, SlowAttack):
                decision.record(SlowAttackLanded(each.by, each.declared.attack, each.targets))
                land(decision, each)
            else:
                decision.record(SlowSwitchEnded(each.by, each.power))
                come_on(decision, each.by, decision.state[each.by].sheet.switchable(each.power))


def slow_powers(state: HeroState, who: str | None = None) -> list[SlowAttack | SlowSwitch]:
    return [*SlowAttack.every(state, by=who), *SlowSwitch.every(state, by=who)]


def _waiting_on(state: HeroState, who: str, power: str) -> Ongoing | None:
    return next((each for each in slow_powers(state, who) if each.uses[0][0] == power), None)


def _takes_full_phase(wait: Wait | int) -> bool:
    return wait not in (0, "delayed phase", "extra segment")


def _moment(state: HeroState, who: str, wait: Wait | int) -> tuple[Tick, int | None] | None:
    """The tick and the DEX at which it goes off, unless that is at once."""
    fighter, now = state[who], state.tick
    dex = rank(state, fighter)
    match wait:
        case 0 | "full phase":
            return None
        case "delayed phase":
            return now, (fighter["dex"] + 1) // 2
        case "extra segment":
            return Tick(now + 1), None
        case "extra phase":
            return Tick(next((tick for tick in range(now + 1, now + 12) if has_phase(fighter, tick)), now + 12)), dex
    return Tick(now + wait), dex
