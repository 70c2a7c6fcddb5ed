"""HERO behind the ruleset protocol."""

from collections.abc import Sequence

from phasekeeper.domain.common import Hide, Mark, Note, SetValue, SwitchOption
from phasekeeper.domain.hero import attack, clock, overrule  # noqa: F401 (attack: its commands join the union)
from phasekeeper.domain.hero.blow import DMG_PENDING, SettleDamage, settle
from phasekeeper.domain.hero.cast import Join
from phasekeeper.domain.hero.health import VITALS
from phasekeeper.domain.hero.negative import release_all
from phasekeeper.domain.hero.options import OPTIONS
from phasekeeper.domain.hero.sheet import Edition, HeroSheet
from phasekeeper.domain.hero.skill import RollSkill
from phasekeeper.domain.hero.speed import yet_to_come
from phasekeeper.domain.hero.state import DEAD, DYING, PRONE, STUNNED, UNCONSCIOUS, HeroState, HeroTable
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.state import Gauge, Moment

_WHILE_PENDING = (SettleDamage, RollSkill, SetValue, Mark, Hide, Note, SwitchOption)


class Hero:
    options = OPTIONS
    conditions = (PRONE, STUNNED, UNCONSCIOUS, DYING, DEAD)

    start = staticmethod(clock.start)
    pass_on = staticmethod(clock.pass_on)
    leave = staticmethod(release_all)
    set_value = staticmethod(overrule.set_value)
    mark = staticmethod(overrule.mark)

    def __init__(self, name: str, title: str, edition: Edition) -> None:
        self.name = name
        self.title = title
        self.fields = overrule.fields_of(edition)

    def empty(self) -> HeroState:
        return HeroState(rules=self.name)

    def joining(self, sheet: HeroSheet, *, again: bool = False) -> Command:
        return Join(sheet.name, sheet, again)

    def admit(self, table: HeroTable, command: Command) -> None:
        while table.state.pending and not isinstance(command, _WHILE_PENDING):
            hit = table.state.pending[0]
            if not table.rerun:
                raise Refusal(
                    DMG_PENDING,
                    f"{hit.who}'s hit on {hit.target} awaits its {hit.damage}. "
                    "Type `damage dice …` or `damage stun N body N`, or `damage` to have it rolled.",
                )
            settle(table, hit, awaited=True)

    def value(self, state: HeroState, who: str, field: str) -> int:
        return overrule.value_of(state[who], field)

    def gauges(self, state: HeroState, who: str) -> Sequence[Gauge]:
        fighter = state[who]
        return [Gauge(name, getattr(fighter, name), fighter.sheet[name]) for name in VITALS]

    def moment(self, state: HeroState) -> Moment:
        return Moment((state.turn, state.segment), state.acting)

    def waiting(self, state: HeroState) -> Sequence[str]:
        return [each.name for each in (*clock.in_phase(state), *yet_to_come(state)) if each.name != state.acting]


HERO5 = Hero("hero5", "HERO System 5th Edition", 5)
HERO6 = Hero("hero6", "HERO System 6th Edition", 6)
