"""HERO behind the ruleset protocol."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from phasekeeper.domain.common import Hide, Mark, Note, OptionSwitched, SetValue, SwitchOption
from phasekeeper.domain.hero import (
    actions,
    adjustment,
    attack,
    blow,
    cast,
    charges,
    clock,
    commitments,
    defence,
    effects,
    endurance,
    grab,
    haymaker,
    hazards,
    health,
    initiative,
    knockback,
    levels,
    negative,
    overrule,
    phase,
    powers,
    presence,
    recovery,
    skill,
    speed,
    switches,
    to_hit,
    volley,
)
from phasekeeper.domain.hero import state as shapes
from phasekeeper.domain.hero.blow import DMG_PENDING
from phasekeeper.domain.hero.cast import Join
from phasekeeper.domain.hero.commitments import forget
from phasekeeper.domain.hero.conditions import CONDITIONS
from phasekeeper.domain.hero.defence import Abort
from phasekeeper.domain.hero.effects import LiftEffect, PutEffect
from phasekeeper.domain.hero.haymaker import SettleDamage, settle_next
from phasekeeper.domain.hero.health import VITALS
from phasekeeper.domain.hero.levels import withdraw_outlawed
from phasekeeper.domain.hero.maneuvers import ROLL
from phasekeeper.domain.hero.negative import release_all
from phasekeeper.domain.hero.options import OPTIONS
from phasekeeper.domain.hero.sheet import Edition, HeroSheet
from phasekeeper.domain.hero.skill import RollSkill
from phasekeeper.domain.hero.speed import yet_to_come
from phasekeeper.domain.hero.state import Fighter, HeroDecision, HeroState
from phasekeeper.domain.hero.switches import Switch
from phasekeeper.domain.messages import Command
from phasekeeper.domain.state import Gauge, Moment

_WHILE_PENDING = (SettleDamage, RollSkill, SetValue, Mark, Hide, Note, SwitchOption, PutEffect, LiftEffect, Switch)


class Hero:
    conditions = CONDITIONS
    modules = (
        shapes,
        actions,
        adjustment,
        attack,
        blow,
        cast,
        charges,
        clock,
        commitments,
        defence,
        effects,
        endurance,
        grab,
        haymaker,
        hazards,
        health,
        initiative,
        knockback,
        levels,
        negative,
        overrule,
        phase,
        powers,
        presence,
        recovery,
        skill,
        speed,
        switches,
        to_hit,
        volley,
    )

    start = staticmethod(clock.start)
    pass_on = staticmethod(clock.pass_on)
    set_value = staticmethod(overrule.set_value)
    mark = staticmethod(overrule.mark)
    giving = staticmethod(overrule.giving)

    def __init__(self, name: str, title: str, edition: Edition) -> None:
        self.name = name
        self.title = title
        self.options = OPTIONS[edition]
        self.fields = overrule.fields_of(edition)

    def empty(self) -> HeroState:
        return HeroState(rules=self.name)

    def joining(self, sheet: HeroSheet, *, again: bool = False) -> Command:
        return Join(sheet.name, sheet, again)

    def admit(self, decision: HeroDecision, command: Command) -> None:
        rolls_with_it = isinstance(command, Abort) and command.maneuver == ROLL.name
        while decision.state.pending and not (isinstance(command, _WHILE_PENDING) or rolls_with_it):
            hit = decision.state.pending[0]
            decision.insist(
                DMG_PENDING,
                f"{hit.who}'s hit on {hit.target} awaits its {hit.damage}. "
                "Type `damage dice …` or `damage stun N body N`, or `damage` to have it rolled.",
            )
            settle_next(decision)
        if isinstance(command, SwitchOption):
            after = OptionSwitched(command.option, command.on).evolve(decision.state, decision.entry)
            withdraw_outlawed(decision, replace(decision.state, options=after.options))

    def leave(self, decision: HeroDecision, who: str) -> None:
        release_all(decision, who)
        forget(decision, who)

    def value(self, state: HeroState, who: str, field: str) -> int:
        return overrule.value_of(state[who], field)

    def beyond_correction(self, state: HeroState, who: str) -> Mapping[str, object]:
        fighter = state[who]
        return {
            "Entangle": fighter.bonds,
            "Grab": fighter.grip and fighter.grip.by,
            **{each.attack: each.levels for each in fighter.curses},
            **{each.label: (each.value, each.points) for each in fighter.effects if each.value or each.points},
        }

    def gauges(self, state: HeroState, who: str) -> Sequence[Gauge]:
        fighter = state[who]
        return [Gauge(name, getattr(fighter, name), fighter[name]) for name in VITALS]

    def faults(self, state: HeroState, changed: Sequence[Fighter], *, lenient: bool) -> Iterator[str]:
        for fighter in changed:
            for name, assignment in fighter.levels.items():
                if sum(assignment.uses.values()) > fighter.sheet.purchase(name).count:
                    yield f"{fighter.name} would use more of {name} than there is"

    def moment(self, state: HeroState) -> Moment:
        return Moment((state.turn, state.segment), state.acting)

    def waiting(self, state: HeroState) -> Sequence[str]:
        return [each.name for each in (*clock.in_phase(state), *yet_to_come(state)) if each.name != state.acting]


HERO5 = Hero("hero5", "HERO System 5th Edition", 5)
HERO6 = Hero("hero6", "HERO System 6th Edition", 6)
