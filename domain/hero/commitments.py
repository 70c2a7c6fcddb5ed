"""What ties one fighter to another until something breaks it: a Grab, a Set, a Cover, a Haymaker on its way."""

from typing import ClassVar, Literal

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.conditions import GRABBED, GRABBING
from phasekeeper.domain.hero.maneuver_rules import MAN_COVER, MAN_GRAB, MAN_HAYMAKER, MAN_SET
from phasekeeper.domain.hero.state import Fighter, HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import NothingToDo

Commitment = Literal["grab", "aim", "cover", "haymaker"]


class GrabEnded(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_GRAB
    who: str
    by: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, grip=None)


class AimLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_SET
    who: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, aim=None)


class CoverEnded(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_COVER
    who: str
    fired: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, covering=None)


class HaymakerLost(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_HAYMAKER
    who: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, haymaker=None)


class LetGo(HeroCommand, frozen=True):
    who: str
    of: Commitment

    def decide(self, decision: HeroDecision) -> None:
        if self.of in commitments(decision.state, decision.state[self.who]):
            give_up(decision, self.who, self.of)
        else:
            raise NothingToDo(f"{self.who} has no {self.of} to release.")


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


def give_up(decision: HeroDecision, who: str, *which: Commitment) -> None:
    """End those of these commitments that he has; all, if none is named."""
    for each in commitments(decision.state, decision.state[who]):
        if which and each not in which:
            continue
        if each == "grab":
            for victim in victims(decision.state, who):
                free(decision, victim)
        else:
            decision.record({"aim": AimLost(who), "cover": CoverEnded(who), "haymaker": HaymakerLost(who)}[each])


def free(decision: HeroDecision, victim: str) -> None:
    if grip := decision.state[victim].grip:
        decision.record(GrabEnded(victim, grip.by))
        put_condition(decision, grip.by, GRABBING, MAN_GRAB, on=bool(victims(decision.state, grip.by)))
    put_condition(decision, victim, GRABBED, MAN_GRAB, on=False)


def moved_away(decision: HeroDecision, who: str) -> None:
    """A Haymaker is lost when its target moves."""
    for each in decision.state.combatants.values():
        if each.haymaker and each.haymaker.plan.targets == (who,):
            decision.record(HaymakerLost(each.name))


def forget(decision: HeroDecision, who: str) -> None:
    """End all that he has on others, and that they have on him."""
    give_up(decision, who)
    free(decision, who)
    for each in decision.state.combatants.values():
        if each.aim and each.aim[0] == who:
            decision.record(AimLost(each.name))
        if each.covering and who in (each.covering.target, *each.covering.others):
            decision.record(CoverEnded(each.name))
        if each.haymaker and who in each.haymaker.plan.targets:
            decision.record(HaymakerLost(each.name))
