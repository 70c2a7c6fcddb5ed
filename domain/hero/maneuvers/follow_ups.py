"""What is done later about a maneuver that lasts: landing its blow, or letting it go."""

from typing import Literal

from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.delayed import Delayed, keep_dice
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.maneuvers.cover import Covered, CoverEnded
from phasekeeper.domain.hero.mechanic import end_all
from phasekeeper.domain.hero.model.state import FighterCommand, HeroDecision, Ongoing
from phasekeeper.domain.rulebook import NothingToDo

Commitment = Literal["grab", "aim", "cover", "haymaker"]


class Land(FighterCommand, frozen=True):
    """Deal the blow of a Cover, or give the dice of an attack that is on its way."""

    carries_out = True
    wait: bool = False

    def decide(self, decision: HeroDecision) -> None:
        who = decision.state[self.who].name
        if Delayed.find(decision.state, by=who):
            decision.record(keep_dice(decision, who))
        elif covered := Covered.find(decision.state, by=who):
            require_able(decision, who)
            decision.record(CoverEnded(who, fired=True))
            deal(decision, covered.hit, wait=self.wait)
        else:
            raise NothingToDo(f"{who} has no attack on its way, and nobody Covered.")


class LetGo(FighterCommand, frozen=True):
    of: Commitment

    def decide(self, decision: HeroDecision) -> None:
        own = Ongoing.every(decision.state, by=decision.state[self.who].name)
        if not (held := [each for each in own if each.kind == self.of]):
            raise NothingToDo(f"{self.who} has no {self.of} to release.")
        end_all(decision, held)
