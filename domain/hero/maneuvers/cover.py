"""Cover."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS, Attack, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach

MAN_COVER = MANEUVERS.rule(
    "MAN-COVER",
    "Cover: roll to hit at -2 OCV now, and deal the damage at any later moment with `land`.",
    reading="It holds back one shot at one target. It ends when he attacks again, Aborts, or is "
    "Stunned or Knocked Out.",
    gm="Whether a distraction and a won DEX Roll get the target free: `release cover`.",
)


class Covered(Ongoing, frozen=True):
    kind, rank = "cover", 3
    maker_breaks, target_breaks = (Signal.DISABLED, Signal.ATTACKED, Signal.ABORTED), (Signal.LEFT,)
    hit: Hit

    @property
    def targets(self) -> tuple[str, ...]:
        return self.on, *self.hit.others

    def made_with(self, state: HeroState) -> Attack | None:
        return self.hit.form

    def end(self, decision: HeroDecision) -> None:
        decision.record(CoverEnded(self.by))


class TargetCovered(FighterEvent, frozen=True):
    rule = MAN_COVER
    hit: Hit

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(
            Covered.find(state, by=self.who), new=Covered(self.who, self.hit.target, entry, self.hit)
        )


class CoverEnded(FighterEvent, frozen=True):
    rule = MAN_COVER
    fired: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Covered.find(state, by=self.who))


class Cover(Mechanic):
    called_by, combines = (MAN_COVER,), True
    maneuvers = (Maneuver("Cover", MAN_COVER, ocv=-2),)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.held_back = True
        if not prepared.repeats:
            prepared.shots = prepared.burst = prepared.how.shots or 1

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if prepared.shots > 1:
            yield MAN_COVER, "A Cover holds back one shot at one target. Leave the others out."

    def holds_back(self, decision: HeroDecision, hit: Hit) -> bool:
        decision.record(TargetCovered(hit.who, replace(hit, more=False)))
        return True
