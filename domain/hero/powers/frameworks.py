"""Multipowers and pools: which slots can be used at once."""

from collections.abc import Iterable, Mapping, Sequence

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import points_of
from phasekeeper.domain.hero.mechanic import Mechanic, remark_on
from phasekeeper.domain.hero.model.abilities import LIMITS, Framework, Movement
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.questions import Intent, Usage
from phasekeeper.domain.hero.model.sheet import FULL, HALF, Ability, Attack, HeroSheet
from phasekeeper.domain.hero.model.state import (
    Count,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.hero.powers.switches import in_use, is_on, stop_using
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Breach
from phasekeeper.domain.terms import Term

MULTIPOWER = LIMITS.rule(
    "MULTIPOWER",
    "The slots of a Multipower that are in use at once may not take more Active Points than its reserve. A fixed "
    "slot takes all its points even when it is used weakly, and a variable one only those that are used.",
    reading="Points shift by themselves, taking no time. A slot is in use while it is on, kept up or about to go "
    "off. One that he has moved by stays so for the rest of the Phase.",
)
POOL = LIMITS.rule(
    "POOL",
    "The powers in a Variable Power Pool may not take more points than it has. Changing them takes a Full Phase and "
    "its skill roll, at -1 for each 10 Active Points that are new to it, unless the pool was bought otherwise.",
    basis="unconfirmed",
    reading="He is taken to have come with the first powers that he uses, as far as they fit.",
    gm="A power that is not on the sheet: `edit` adds it.",
)

_TAKES = {"full": FULL, "half": HALF, "zero": 0}


class SlotUsed(FighterEvent, frozen=True):
    rule = MULTIPOWER
    slot: str
    points: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        phase = state.combatants[self.who].phase
        return state.changing_phase(self.who, used=(*(phase.used if phase else ()), (self.slot, self.points)))


class PoolFilled(FighterEvent, frozen=True):
    rule = POOL
    pool: str
    powers: tuple[str, ...]  # all that it now holds
    changed: bool = False  # or he is only found to have had them

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        for each in slots_of(state.combatants[self.who].sheet, self.pool):
            state = state.counting(self.who, Count(POOL, each.name, int(each.name in self.powers), entry))
        return state


class Shift(FighterCommand, frozen=True):
    """Put these powers into their pool, in place of all that it held."""

    powers: tuple[str, ...]

    def decide(self, decision: HeroDecision) -> None:
        fighter, who = decision.state[self.who], self.who
        wanted = [*map(fighter.sheet.ability, dict.fromkeys(self.powers))]
        pools = [
            x for x in fighter.sheet.frameworks if x.kind == "pool" and {x.name} == {y.use.framework for y in wanted}
        ]
        if not pools:
            raise BadInput("`shift` takes powers of one pool. A Multipower's slots shift by themselves.")
        pool, held = pools[0], pooled(fighter, pools[0])
        spend_time(decision, Intent(who), _TAKES[pool.takes])
        if (total := sum(slot_points(fighter, each) for each in wanted)) > pool.points:
            decision.forbid(POOL, f"Those take {total} points, and {pool.name} has {pool.points}. Leave one out.")
        decision.record(*[remark_on(pool)] * bool(pool.note))
        new = sum(points_of(each, fighter.sheet.edition) for each in wanted if each.name not in held)
        penalty = Term(f"{new} new points", -round_down_half(new, 10), POOL)
        skill = own_skill(fighter, pool.skill) if pool.skill else None
        if skill is None or roll_against(decision, who, skill.plus(penalty), "skill") is not None:
            for each in slots_of(fighter.sheet, pool.name):
                if each not in wanted and not _continues(each):
                    stop_using(decision, who, each.name)
            decision.record(PoolFilled(who, pool.name, tuple(each.name for each in wanted), changed=True))
        end_if_spent(decision, Intent(who))


class Frameworks(Mechanic):
    called_by = ("framework", "frameworks")

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        fighter = state[who]
        for framework in fighter.sheet.frameworks:
            wanted = {x.ability.name: x.points for x in usages if x.ability.use.framework == framework.name}
            if wanted and framework.kind != "unified":
                others = {name: n for name, n in taken(state, who, framework).items() if name not in wanted}
                needed = sum(slot_points(fighter, fighter.sheet.ability(name), n) for name, n in wanted.items())
                if needed + sum(others.values()) > framework.points:
                    yield _no_room(state, who, framework, [*wanted], needed, others)

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        fighter, ability = decision.state[who], usage.ability
        framework = fighter.sheet.framework(ability.use.framework)
        decision.record(*[remark_on(framework)] * bool(framework.note))
        if _is_slow(framework):
            if not fighter.count(POOL, ability.name):
                decision.record(PoolFilled(who, framework.name, (*pooled(fighter, framework), ability.name)))
        elif (isinstance(ability, Movement) or _continues(ability)) and framework.kind != "unified":
            decision.record(SlotUsed(who, ability.name, usage.points))
        return True

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        """Of the slots that a sheet has on, the first that fit stay on."""
        for framework in decision.state[who].sheet.frameworks if signal in (Signal.JOINED, Signal.EDITED) else ():
            room = framework.points
            for name, points in taken(decision.state, who, framework).items() if framework.kind != "unified" else ():
                if points <= room:
                    room -= points
                elif is_on(decision.state, who, name):
                    decision.record(PointedOut(MULTIPOWER, f"{who}'s {framework.name} has no room for {name} too."))
                    stop_using(decision, who, name)


def slots_of(sheet: HeroSheet, framework: str) -> list[Ability]:
    return [each for each in sheet.abilities if each.use.framework == framework]


def pooled(fighter: Fighter, pool: Framework) -> list[str]:
    return [each.name for each in slots_of(fighter.sheet, pool.name) if fighter.count(POOL, each.name)]


def slot_points(fighter: Fighter, slot: Ability, used: int | None = None) -> int:
    """What it takes from its framework when so many of its Active Points are used."""
    full = points_of(slot, fighter.sheet.edition)
    whole = full if slot.use.slot_points is None else slot.use.slot_points
    return round_down_half(whole * min(used, full), full) if slot.use.variable and full and used is not None else whole


def taken(state: HeroState, who: str, framework: Framework) -> dict[str, int]:
    """The points that each of its slots has now."""
    fighter = state[who]
    free = [each.name for each in fighter.sheet.switchables if each.continuing and is_on(state, who, each.name)]
    used = {name: points for name, points in in_use(state, who).items() if name not in free}
    for name, points in fighter.phase.used if fighter.phase else ():
        used[name] = max(points, used.get(name, 0))
    slots = (x for x in slots_of(fighter.sheet, framework.name) if x.name in used or fighter.count(POOL, x.name))
    return {each.name: slot_points(fighter, each, used.get(each.name)) for each in slots}


def _continues(slot: Ability) -> bool:
    """Whether it goes on without its points."""
    return not isinstance(slot, Attack) and bool(slot.continuing)


def _is_slow(framework: Framework) -> bool:
    return framework.kind == "pool" and bool(framework.takes != "zero" or framework.skill)


def _no_room(
    state: HeroState, who: str, framework: Framework, wanted: Sequence[str], needed: int, others: Mapping[str, int]
) -> Breach:
    sheet, room = state[who].sheet, max(0, framework.points - sum(others.values()))
    holders = "".join(f", {name} has {points}" for name, points in others.items())
    fault = f"{' and '.join(wanted)} would take {needed} of {framework.name}'s {framework.points} points{holders}."
    if _is_slow(framework):
        return POOL, f"{fault} Change the pool first, with `shift {', '.join(wanted)}`."
    used = [name for name in in_use(state, who) if not _continues(sheet.ability(name))]
    ways = [f"`switch {x} off`" if is_on(state, who, x) else f"`release {x}`" for x in others if x in used]
    if room and any(sheet.ability(name).use.variable for name in wanted):
        ways.append(f"use at most {room} with `points`")
    advice = f"First {' or '.join(ways)}." if ways else "Leave one of them for another Phase."
    return POOL if framework.kind == "pool" else MULTIPOWER, f"{fault} {advice}"
