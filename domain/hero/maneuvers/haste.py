"""Going early: with Hipshot or Hurry, or on EGO or Lightning Reflexes."""

from typing import Literal

from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.mechanic import Mechanic, maneuver_called
from phasekeeper.domain.hero.model.questions import Query
from phasekeeper.domain.hero.model.sheet import MANEUVERS, Maneuver
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, Haste, HeroDecision, HeroState
from phasekeeper.domain.hero.time.clock import let_in
from phasekeeper.domain.hero.time.speed import TIME_EGO, TIME_REFLEXES, next_action, segment_of
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.terms import Term

MAN_HASTE = MANEUVERS.rule(
    "MAN-HASTE",
    "Hipshot: -1 OCV, for +1 DEX in the order of play. Hurry: -2 OCV and -2 DCV, for +1d6. Either is "
    "declared before his Phase begins.",
    gm="Hurry's -2 on other rolls.",
)

HIPSHOT = Maneuver("Hipshot", MAN_HASTE, ocv=-1)
HURRY = Maneuver("Hurry", MAN_HASTE, ocv=-2, dcv=-2)


class Hastening(Mechanic):
    combines, editions, maneuvers = True, {HURRY.name: 5}, (HIPSHOT, HURRY)
    called_by = (HURRY.name,)

    def terms(self, state: HeroState, query: Query) -> None:
        """An attack leaves Hurry's DCV in his stance. This is for a Phase that he uses in any other way."""
        haste, stance = query.fighter.haste, query.fighter.stance
        if query.of != "dcv" or not (haste and haste.dcv and haste.tick == query.fighter.came_up):
            return
        if not (stance and HURRY.name in stance.maneuver.split(" + ")):
            query.terms.append(Term(HURRY.name, haste.dcv, MAN_HASTE))


class Hastened(FighterEvent, frozen=True):
    haste: Haste
    segment: int
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, haste=self.haste)


class GoEarly(FighterCommand, frozen=True):
    """Declared for his next Phase, before it begins."""

    how: Literal["ego", "reflexes", "hipshot", "hurry"]

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        require_able(decision, self.who)
        if (tick := next_action(state, fighter)) is None:
            raise BadInput(f"{self.who} has no Phase to come.")
        name, rule, bonus = str(self.how), MAN_HASTE, 1
        if self.how == "ego":
            rule, bonus = TIME_EGO, fighter["ego"] - fighter["dex"] - fighter.sheet.lightning_reflexes
            if bonus <= 0:
                decision.forbid(rule, f"{self.who}'s EGO is no quicker than DEX. Act in the usual order.")
        elif self.how == "reflexes":
            rule, bonus = TIME_REFLEXES, max((each.bonus for each in fighter.sheet.reflexes), default=0)
            if not bonus:
                decision.forbid(rule, f"{self.who} has no Lightning Reflexes to declare. Try `early hipshot`.")
        else:
            name = maneuver_called((HIPSHOT if self.how == "hipshot" else HURRY).name, fighter.sheet).name
            bonus = decision.dice.throw("hurry").total(1) if self.how == "hurry" else 1
        if fighter.haste and fighter.haste.tick == tick:
            decision.forbid(
                rule, f"{self.who} has already declared {fighter.haste.how} for that Phase. Undo that first."
            )
        dcv = HURRY.dcv if self.how == "hurry" else 0
        decision.record(Hastened(self.who, Haste(tick, name, bonus, dcv), segment_of(tick), rule))
        let_in(decision, self.who)
