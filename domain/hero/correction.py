"""What `amend … only` puts right besides STUN, BODY, END and conditions, and what it can only name.

It puts right whatever lasts by itself. What somebody keeps up, such as a Grab, bears on all that he has done since.
"""

from collections.abc import Iterator

from phasekeeper.domain.common import GM_WORD, SetValue, put_condition
from phasekeeper.domain.hero.attack.costs import charges_left
from phasekeeper.domain.hero.attack.delayed import Delayed
from phasekeeper.domain.hero.health.effects import GM_EFFECT, update_values
from phasekeeper.domain.hero.health.endurance import END_RESERVE, reserve_left
from phasekeeper.domain.hero.health.overrule import fields_of, value_of
from phasekeeper.domain.hero.health.vitals import VITALS
from phasekeeper.domain.hero.maneuvers.cover import Covered
from phasekeeper.domain.hero.maneuvers.grab import Grip
from phasekeeper.domain.hero.model.abilities import POWER_POINTS
from phasekeeper.domain.hero.model.sheet import pool_of
from phasekeeper.domain.hero.model.state import (
    Count,
    Effect,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Stance,
)
from phasekeeper.domain.hero.powers.bleeding import Wound
from phasekeeper.domain.hero.powers.constant import Sustained
from phasekeeper.domain.hero.powers.entangle import Bonds
from phasekeeper.domain.hero.powers.frameworks import POOL
from phasekeeper.domain.hero.powers.kept_up import CONSTANT
from phasekeeper.domain.hero.powers.mental import MentalHold
from phasekeeper.domain.hero.powers.over_time import Doses
from phasekeeper.domain.hero.powers.succor import SUCCOR
from phasekeeper.domain.hero.powers.suppress import SUPPRESS
from phasekeeper.domain.hero.powers.susceptibility import Exposure
from phasekeeper.domain.hero.powers.switches import DEF_SWITCH, POWER_ON
from phasekeeper.domain.hero.powers.wounds import WOUND_DISABLE, WOUND_IMPAIR
from phasekeeper.domain.messages import Command, EntryNumber, Stored
from phasekeeper.domain.state import UnderWay

_OF_POWERS_IN_USE = (CONSTANT, DEF_SWITCH, POWER_ON, POWER_POINTS, POOL)  # the rules of such counts
_CHOSEN = (Delayed, Covered, MentalHold, Sustained)
_LASTING = (GM_EFFECT, WOUND_IMPAIR, WOUND_DISABLE)


class Traces(Stored, frozen=True):
    """What play has left on someone, which needs nobody to keep it up."""

    counts: tuple[Count, ...] = ()
    charges_used: dict[str, int] = {}
    hits: int = 0
    stance: Stance | None = None
    effects: tuple[Effect, ...] = ()
    ongoing: tuple[Wound | Bonds | Doses, ...] = ()


class Restored(FighterEvent, frozen=True):
    rule = GM_WORD
    old: Traces
    new: Traces

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter, old, new = state.combatants[self.who], self.old, self.new
        state = state.replacing(*old.ongoing)
        for each in new.ongoing:
            state = state.replacing(new=each)
        return state.changing(
            self.who,
            counts=(*(each for each in fighter.counts if each not in old.counts), *new.counts),
            charges_used=new.charges_used,
            hits=new.hits,
            stance=new.stance,
            effects=(*(each for each in fighter.effects if each not in old.effects), *new.effects),
        )


class Restore(FighterCommand, frozen=True):
    discretion = "correction"
    traces: Traces

    def decide(self, decision: HeroDecision) -> None:
        before = decision.state[self.who]
        decision.record(Restored(self.who, _traces(decision.state, self.who), self.traces))
        # A later blow that stands has no record of a condition which he then had already.
        for condition in filter(None, (each.gives[1] for each in self.traces.ongoing)):
            put_condition(decision, self.who, condition, GM_WORD)
        update_values(decision, before)


def putting_right(now: HeroState, should: HeroState, who: str) -> Iterator[Command]:
    for field in fields_of(now.edition):
        if field not in VITALS and (value := value_of(should[who], field)) != value_of(now[who], field):
            yield SetValue(who, field, value)
    if (traces := _traces(should, who)) != _traces(now, who):
        yield Restore(who, traces)


def lasting(state: HeroState, who: str) -> dict[str, str]:
    fighter = state[who]
    effects: dict[str, list[str]] = {}
    for effect in fighter.effects:
        if effect.value or effect.points:
            effects.setdefault(effect.label, []).append(
                f"{effect.value:+} {effect.on.upper() if effect.on.islower() else effect.on}"
            )
    on = [each.name for each in fighter.defenses]
    doing = {
        "maneuver": fighter.stance and fighter.stance.maneuver,
        "held action": fighter.phase and fighter.phase.held and "ready",
        "next Phase": fighter.aborted and "spent on an Abort",
        "Defense Maneuver": fighter.wary and "made",
        "hits taken": fighter.hits,
    }
    return {
        **{name: str(words) for name, words in doing.items() if words},
        **{name: figure for x in state.ongoing if (x.on or x.by) == who for name, figure in x.figures.items()},
        **{label: " and ".join(sorted(changes)) for label, changes in effects.items()},
        **{f"{x.name} count": str(x.value) for x in fighter.counts if x.wear and x.rule != END_RESERVE and not x.until},
        **{each.name: str(reserve_left(fighter, each.name)) for each in fighter.sheet.reserves},
        **{
            f"{pool_of(each)} Charges": str(charges_left(fighter, each))
            for each in fighter.sheet.abilities
            if each.charges is not None
        },
        **{each.name: "on" if each.name in on else "off" for each in fighter.sheet.defenses},
        **{
            name: " and ".join(f"{count} {use.upper()}" for use, count in sorted(each.uses.items()))
            for name, each in fighter.levels.items()
            if each.uses
        },
    }


def under_way(state: HeroState) -> list[UnderWay]:
    return [
        UnderWay(each.cause * isinstance(each, _CHOSEN), (each.by, *each.targets), each)
        for each in state.ongoing
        if isinstance(each, (*_CHOSEN, Grip, Wound, Doses, Exposure))
    ]


def _traces(state: HeroState, who: str) -> Traces:
    fighter = state[who]
    return Traces(
        tuple(
            each for each in fighter.counts if each.rule not in _OF_POWERS_IN_USE and not 0 < each.until < state.tick
        ),
        fighter.charges_used,
        fighter.hits,
        fighter.stance,
        tuple(filter(_lasts_by_the_clock, fighter.effects)),
        tuple(each for each in state.ongoing if each.on == who and isinstance(each, Wound | Bonds | Doses)),
    )


def _lasts_by_the_clock(effect: Effect) -> bool:
    """One that is counted in Phases would need those that he has gained or lost."""
    if effect.points:
        return effect.rule not in (SUPPRESS, SUCCOR)
    return bool(effect.value) and (effect.ends == "segment" or (effect.ends == "never" and effect.rule in _LASTING))
