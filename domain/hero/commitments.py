"""What ties one fighter to another until something breaks it: a Grab, a Set, a Cover, a Haymaker on its way."""

from typing import ClassVar, Literal

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.conditions import GRABBED, GRABBING
from phasekeeper.domain.hero.maneuver_rules import MAN_COVER, MAN_GRAB, MAN_HAYMAKER, MAN_SET
from phasekeeper.domain.hero.state import Fighter, HeroCommand, HeroEvent, HeroState, HeroTable
from phasekeeper.domain.rulebook import BadInput

Commitment = Literal["grab", "aim", "cover", "haymaker"]


class GrabEnded(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_GRAB
    who: str
    by: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, grip=None)


class AimLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_SET
    who: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, aim=None)


class CoverEnded(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_COVER
    who: str
    fired: bool = False

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, covering=None)


class HaymakerLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, haymaker=None)


class LetGo(HeroCommand, frozen=True):
    who: str
    of: Commitment

    def decide(self, table: HeroTable) -> None:
        if self.of in commitments(table.state, table.state[self.who]):
            give_up(table, self.who, self.of)
        elif not table.rerun:  # in an amended course he may never have had it
            raise BadInput(f"{self.who} has no {self.of} to release.")


def victims(state: HeroState, who: str) -> list[str]:
    return [each.name for each in state.combatants.values() if each.grip and each.grip.by == who]


def commitments(state: HeroState, fighter: Fighter) -> list[Commitment]:
    has: dict[Commitment, object] = {
        "grab": victims(state, fighter.name),
        "aim": fighter.aim,
        "cover": fighter.covering,
        "haymaker": fighter.haymaker,
    }
    return [name for name, held in has.items() if held]


def give_up(table: HeroTable, who: str, *which: Commitment) -> None:
    """End those of these commitments that he has; all, if none is named."""
    for each in commitments(table.state, table.state[who]):
        if which and each not in which:
            continue
        if each == "grab":
            for victim in victims(table.state, who):
                free(table, victim)
        else:
            table.record({"aim": AimLost(who), "cover": CoverEnded(who), "haymaker": HaymakerLost(who)}[each])


def free(table: HeroTable, victim: str) -> None:
    if grip := table.state[victim].grip:
        table.record(GrabEnded(victim, grip.by))
        put_condition(table, grip.by, GRABBING, MAN_GRAB, on=bool(victims(table.state, grip.by)))
    put_condition(table, victim, GRABBED, MAN_GRAB, on=False)


def moved_away(table: HeroTable, who: str) -> None:
    """A Haymaker is lost when its target moves."""
    for each in table.state.combatants.values():
        if each.haymaker and each.haymaker.plan.targets == (who,):
            table.record(HaymakerLost(each.name))


def forget(table: HeroTable, who: str) -> None:
    """End all that he has on others, and that they have on him."""
    give_up(table, who)
    free(table, who)
    for each in table.state.combatants.values():
        if each.aim and each.aim[0] == who:
            table.record(AimLost(each.name))
        if each.covering and who in (each.covering.target, *each.covering.others):
            table.record(CoverEnded(each.name))
        if each.haymaker and who in each.haymaker.plan.targets:
            table.record(HaymakerLost(each.name))
