"""Novus behind the ruleset protocol."""

from collections.abc import Collection, Sequence

from phasekeeper.domain.groups import HOLD_FIRE, HOLDING_FIRE
from phasekeeper.domain.messages import Command
from phasekeeper.domain.novus import (
    aid,
    attack,
    boons,
    clock,
    correction,
    declare,
    effects,
    expiry,
    health,
    initiative,
    invariants,
    joining,
    moves,
    overrule,
    plan,
    reactions,
    resolve,
    rest,
    roll,
    snags,
    spells,
    weapons,
)
from phasekeeper.domain.novus import state as shapes
from phasekeeper.domain.novus.clock import ROUND_RESOLVE
from phasekeeper.domain.novus.errata import ERRATA
from phasekeeper.domain.novus.health import HP_DEATH, HP_HELPLESS, MINIONS_DIE, full_hp
from phasekeeper.domain.novus.initiative import yet_to_come
from phasekeeper.domain.novus.joining import Join
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import CONDITIONS, DECLARING, NovusDecision, NovusState
from phasekeeper.domain.ruleset import Option
from phasekeeper.domain.state import Gauge, Moment
from phasekeeper.domain.tactic import Tactic


class Novus:
    name = "novus"
    options = {
        MINIONS_DIE: Option("Minions are dead at 0 Hit Points, and nobody need track their dying.", usual=True),
        HOLD_FIRE: HOLDING_FIRE,
    }
    conditions = CONDITIONS
    fields = overrule.FIELDS
    from_gauges = (HP_HELPLESS, HP_DEATH)
    turn_rule = ROUND_RESOLVE
    errata = ERRATA
    modules = (
        *(shapes, joining, initiative, clock, declare, plan, reactions, resolve, roll),
        *(attack, moves, weapons, spells, boons, snags, health, expiry, aid, effects, overrule, rest, correction),
    )

    start = staticmethod(clock.start)
    pass_on = staticmethod(clock.pass_on)
    value = staticmethod(overrule.value_of)
    set_value = staticmethod(overrule.set_value)
    mark = staticmethod(overrule.mark)
    faults = staticmethod(invariants.faults)
    giving = staticmethod(overrule.giving)
    putting_right = staticmethod(correction.putting_right)
    lasting = staticmethod(correction.lasting)
    under_way = staticmethod(correction.under_way)
    carried = staticmethod(rest.carried)
    rest = staticmethod(rest.rest)

    def empty(self) -> NovusState:
        return NovusState(rules=self.name)

    def joining(self, sheet: NovusSheet, *, again: bool = False, like: str = "") -> Command:
        return Join(sheet.name, sheet, again, like)

    def admit(self, decision: NovusDecision, command: Command) -> None:
        """Nothing must come first: a hit's damage is known as it lands."""

    def leave(self, decision: NovusDecision, who: str) -> None:
        """An attack on someone who has left finds a new target when it comes up."""
        effects.part_from(decision, who)

    def full_value(self, state: NovusState, who: str, field: str) -> int | None:
        return {"hp": full_hp(state[who].sheet).total, "sp": state[who].sheet.sp}.get(field)

    def is_down(self, state: NovusState, who: str) -> bool:
        return bool(state[who].fallen)

    def puts_off(self, decision: NovusDecision, command: Command) -> bool:
        return False

    def gauges(self, state: NovusState, who: str) -> Sequence[Gauge]:
        return [Gauge("hp", state[who].hp, full_hp(state[who].sheet).total)]

    def moment(self, state: NovusState) -> Moment:
        return Moment((state.round, state.wave), state.acting)

    def waiting(self, state: NovusState) -> Sequence[str]:
        return [each.name for each in yet_to_come(state) if each.name != state.acting]

    def has_acted(self, state: NovusState) -> bool:
        return state.wave != DECLARING and not (state.acting and plan.due(state[state.acting]))

    def tactic(self, start: NovusState, spread: Collection[str]) -> Tactic[NovusState]:
        from phasekeeper.domain.novus.tactic import NovusTactic  # few commands need it

        return NovusTactic(start, spread)


NOVUS = Novus()
