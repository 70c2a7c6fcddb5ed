"""What a rest restores, and what someone who has had none brings to his next fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from phasekeeper.domain.common import Mark, put_condition
from phasekeeper.domain.hero.attack.costs import ChargesUsed, Reloaded, charges_left
from phasekeeper.domain.hero.health.endurance import END_RESERVE
from phasekeeper.domain.hero.health.overrule import VitalSet
from phasekeeper.domain.hero.health.vitals import VITALS, earned, lift_condition
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.abilities import Reserve
from phasekeeper.domain.hero.model.sheet import Ability, pool_of
from phasekeeper.domain.hero.model.state import (
    DYING,
    PRONE,
    STUNNED,
    UNCONSCIOUS,
    Count,
    Fighter,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.messages import NO_ENTRY, Command, EntryNumber
from phasekeeper.domain.rest import REST


class HitsForgotten(FighterEvent, frozen=True):
    rule = REST

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, hits=0)


class WearUndone(FighterEvent, frozen=True):
    rule = REST

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, counts=tuple(x for x in state.combatants[self.who].counts if not x.wear))


class LackCharges(FighterCommand, frozen=True):
    """Those that he used in an earlier fight. His sheet may have changed since."""

    pool: str
    count: int

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        pooled = (charges_left(fighter, each) for each in fighter.sheet.abilities if self.pool == pool_of(each))
        if left := next(filter(None, pooled), None):
            decision.record(ChargesUsed(self.who, self.pool, min(left, self.count), max(0, left - self.count)))


class WearCarried(FighterEvent, frozen=True):
    rule = REST
    count: Count

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, replace(self.count, cause=entry))


class CarryWear(FighterCommand, frozen=True):
    """END that he drew from a reserve in an earlier fight, or an ability that was worn or lost in it."""

    count: Count

    def decide(self, decision: HeroDecision) -> None:
        sheet = decision.state[self.who].sheet
        parts: list[Ability | Reserve] = [*sheet.abilities, *sheet.reserves]
        if self.count.name in (each.name for each in parts):
            decision.record(WearCarried(self.who, self.count))


def rest(decision: HeroDecision, who: str, *, full: bool) -> None:
    announce(decision, Signal.REFRESHED, who)
    if full:
        announce(decision, Signal.MENDED, who)
    fighter = decision.state[who]
    for vital in VITALS:
        if (full or vital != "body") and (was := getattr(fighter, vital)) < fighter[vital]:
            decision.record(VitalSet(who, vital, was, fighter[vital]))
    if decision.state[who].stun > 0:
        lift_condition(decision, who, UNCONSCIOUS, REST)
        for condition in (STUNNED, PRONE):
            put_condition(decision, who, condition, REST, on=False)
    put_condition(decision, who, DYING, REST, on=False)
    if fighter.hits:
        decision.record(HitsForgotten(who))
    recovers = {pool_of(each): each.use.recovers for each in fighter.sheet.abilities if each.use.recovers}
    restored = (None, "short rest") if full else ("short rest",)
    decision.record(*(Reloaded(who, pool) for pool in fighter.charges_used if recovers.get(pool) in restored))
    if full and any(each.wear for each in fighter.counts):
        decision.record(WearUndone(who))


def carried(state: HeroState, who: str) -> Iterator[Command]:
    fighter = state[who]
    if DYING in earned(fighter) and DYING not in fighter.conditions:
        yield Mark(who, DYING, on=False)
    yield from (LackCharges(who, pool, count) for pool, count in fighter.charges_used.items())
    yield from (CarryWear(who, replace(each, cause=NO_ENTRY)) for each in lasting_counts(fighter))


def lasting_counts(fighter: Fighter) -> list[Count]:
    """What he has drawn from his reserves, and what is worn or lost."""
    return [each for each in fighter.counts if each.rule == END_RESERVE or (each.wear and not each.until)]
