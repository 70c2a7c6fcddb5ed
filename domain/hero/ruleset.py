"""HERO behind the ruleset protocol."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from phasekeeper.domain.common import Hide, Mark, Note, OptionSwitched, SetValue, SwitchOption
from phasekeeper.domain.hero import correction
from phasekeeper.domain.hero.attack import volley
from phasekeeper.domain.hero.attack.apply import DMG_PENDING, SettleDamage, settle_next
from phasekeeper.domain.hero.errata import ERRATA
from phasekeeper.domain.hero.health import overrule
from phasekeeper.domain.hero.health.effects import LiftEffect, PutEffect
from phasekeeper.domain.hero.health.rest import carried, rest
from phasekeeper.domain.hero.health.vitals import BLEEDING_OUT, DEATH, KNOCKED_OUT, VITALS
from phasekeeper.domain.hero.joining import Join
from phasekeeper.domain.hero.levels.lapsing import withdraw_outlawed
from phasekeeper.domain.hero.maneuvers.defending import Abort
from phasekeeper.domain.hero.maneuvers.roll_with import ROLL
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.options import OPTIONS
from phasekeeper.domain.hero.model.sheet import FULL, Edition, HeroSheet
from phasekeeper.domain.hero.model.state import DEAD, UNCONSCIOUS, Fighter, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.switches import Switch
from phasekeeper.domain.hero.registry import MODULES
from phasekeeper.domain.hero.skills import RollSkill
from phasekeeper.domain.hero.time import clock
from phasekeeper.domain.hero.time.phase import ACT_TURN
from phasekeeper.domain.hero.time.speed import yet_to_come
from phasekeeper.domain.messages import Command
from phasekeeper.domain.state import Gauge, Moment
from phasekeeper.domain.tactic import Tactic

_WHILE_PENDING = (SettleDamage, RollSkill, SetValue, Mark, Hide, Note, SwitchOption, PutEffect, LiftEffect, Switch)


def _interrupts(command: Command) -> bool:
    """Whether it may be given while a hit waits for its damage."""
    return isinstance(command, (*_WHILE_PENDING, correction.Restore)) or (
        isinstance(command, Abort) and command.maneuver == ROLL.name
    )


class Hero:
    conditions = tuple(CONDITIONS)
    from_gauges = (KNOCKED_OUT, BLEEDING_OUT, DEATH)
    turn_rule = ACT_TURN
    modules = MODULES
    errata = ERRATA

    start = staticmethod(clock.start)
    pass_on = staticmethod(clock.pass_on)
    set_value = staticmethod(overrule.set_value)
    mark = staticmethod(overrule.overrule_condition)
    giving = staticmethod(overrule.giving)
    putting_right = staticmethod(correction.putting_right)
    lasting = staticmethod(correction.lasting)
    under_way = staticmethod(correction.under_way)
    rest = staticmethod(rest)
    carried = staticmethod(carried)
    puts_off = staticmethod(volley.puts_off)

    def __init__(self, name: str, edition: Edition) -> None:
        self.name = name
        self.options = OPTIONS[edition]
        self.fields = overrule.fields_of(edition)

    def empty(self) -> HeroState:
        return HeroState(rules=self.name)

    def joining(self, sheet: HeroSheet, *, again: bool = False, like: str = "") -> Command:
        return Join(sheet.name, sheet, again, like)

    def admit(self, decision: HeroDecision, command: Command) -> None:
        while decision.state.pending and not _interrupts(command):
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
        announce(decision, Signal.LEFT, who)

    def value(self, state: HeroState, who: str, field: str) -> int:
        return overrule.value_of(state[who], field)

    def full_value(self, state: HeroState, who: str, field: str) -> int | None:
        return state[who][field] if field in VITALS else None

    def is_down(self, state: HeroState, who: str) -> bool:
        return not state[who].conditions.keys().isdisjoint((UNCONSCIOUS, DEAD))

    def gauges(self, state: HeroState, who: str) -> Sequence[Gauge]:
        fighter = state[who]
        return [Gauge(name, getattr(fighter, name), fighter[name], name == "end") for name in VITALS]

    def faults(self, state: HeroState, changed: Sequence[Fighter], *, lenient: bool) -> Iterator[str]:
        named = [state.acting]
        for hit in state.pending:
            named += hit.who, *hit.targets
        for each in state.ongoing:
            named += each.by, *each.targets
            for who, condition in zip((each.by, each.on), each.gives, strict=True):
                if condition and who in state.combatants and condition not in state[who].conditions:
                    yield f"{who} would be in a {each.kind} without being {condition}"
        for name in named:
            if name and name not in state.combatants:
                yield f"{name} would take part after leaving"
        for fighter in changed:
            if (phase := fighter.phase) and not (
                0 <= phase.left <= FULL and (phase.held or fighter.came_up == state.tick)
            ):
                yield f"{fighter.name} would have a Phase that the Speed Chart does not give"
            for bought, assignment in fighter.levels.items():
                if sum(assignment.uses.values()) > fighter.sheet.purchase(bought).count:
                    yield f"{fighter.name} would use more of {bought} than there is"

    def moment(self, state: HeroState) -> Moment:
        return Moment((state.turn, state.segment), state.acting)

    def waiting(self, state: HeroState) -> Sequence[str]:
        return [each.name for each in (*clock.in_phase(state), *yet_to_come(state)) if each.name != state.acting]

    def has_acted(self, state: HeroState) -> bool:
        return all(each.name != state.acting for each in clock.in_phase(state))

    def tactic(self, start: HeroState, spread: Collection[str]) -> Tactic[HeroState]:
        from phasekeeper.domain.hero.tactics.tactic import HeroTactic  # few commands need it

        return HeroTactic(self, start, spread)


HERO5 = Hero("hero5", 5)
HERO6 = Hero("hero6", 6)
