"""Healing."""

from math import ceil

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.health.vitals import DEATH, VITALS, update_conditions
from phasekeeper.domain.hero.model.abilities import DAY
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.options import FULL_HEALING
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import DEAD, Effect, Fighter, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.adjustment import ADJ_DRAIN, lessen
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.hero.powers.traits import ADJ_TRAIT, AimedAtTraits, bought, is_defence, price, traits_on
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Healing and adjusting")
HEAL = _chapter.rule(
    "HEAL",
    "Healing is an attack action. Its total is Character Points at a Drain's prices, which is 1 BODY for each 2 or 1 "
    "STUN for each. They never fade, and never pass the starting value. Someone willing needs no Attack Roll.",
    reading="It restores BODY unless its sheet names another trait. It makes good wounds first, and then Drains.",
    gm="Lost limbs, and raising the dead: `set` does that.",
)
HEAL_AGAIN = _chapter.rule(
    "HEAL-AGAIN",
    "For a day, whoever heals, a later Healing of one trait counts only for what it beats the best earlier one by. "
    "A power may be bought to shorten the day.",
    reading="The two are compared in BODY or STUN, so an odd point is not lost. The day is that of the best roll, and "
    "a full `rest` ends it.",
)
HEAL_SIMPLIFIED = _chapter.rule(
    "HEAL-SIMPLIFIED",
    "Simplified Healing reads its dice as Normal damage, and restores that much STUN and BODY. In 6th Edition both are "
    "halved, unless the option full-healing is on.",
)

SIMPLIFIED = "simplified"


class Healed(FighterEvent, frozen=True):
    is_cure = True
    on: str
    amount: Sum
    wounds: int  # the part of it that goes on lost STUN, BODY or END, and not on a Drain
    rule: str = HEAL

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if not self.wounds:
            return state
        return state.changing(self.who, **{self.on: getattr(state.combatants[self.who], self.on) + self.wounds})


class Healing(AimedAtTraits):
    called_by, rule, points, heeds = ("heal",), HEAL, {5: 10, 6: 10}, ("trait", "willing")

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        super().prepare(state, prepared)
        prepared.harmless = prepared.helps = True
        if prepared.how.willing or prepared.declared.targets == (prepared.fighter.name,):
            prepared.sure = HEAL

    def counts_both(self, form: Attack) -> bool:
        return form.affects == SIMPLIFIED

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        sheet = decision.state[who].sheet
        if not (traits := traits_on(sheet, hit.form.traits or ["body"])):
            decision.record(PointedOut(ADJ_TRAIT, f"{who} has no {hit.form.affects}, so nothing changes."))
        rolled = {}
        for trait in traits:
            each = price(trait, sheet.edition) * (1 + is_defence(sheet, trait))
            rolled[trait] = sum_of(_label(trait), Term(f"from {count} points", int(count / each), HEAL))
        _heal(decision, hit, who, rolled)

    def takes_both(self, decision: HeroDecision, hit: Hit, who: str, stun: int, body: int) -> None:
        halved = decision.state.edition == 6 and FULL_HEALING not in decision.state.options
        rolled = {
            trait: sum_of(
                _label(trait),
                Term("rolled", value, HEAL_SIMPLIFIED),
                Term("halved", (value // 2 - value) * halved, HEAL_SIMPLIFIED),
            )
            for trait, value in (("stun", stun), ("body", body))
        }
        _heal(decision, hit, who, rolled)


def wounds(fighter: Fighter, trait: str) -> int:
    return max(0, fighter[trait] - int(getattr(fighter, trait))) if trait in VITALS else 0


def _label(trait: str) -> str:
    return trait.replace("_", " ").upper() if trait.islower() else trait


def _heal(decision: HeroDecision, hit: Hit, who: str, rolled: dict[str, Sum]) -> None:
    if DEAD in decision.state[who].conditions:
        decision.record(PointedOut(DEATH, f"{who} is dead, and Healing does nothing. `set` overrules that."))
        return
    for trait, amount in rolled.items():
        _restore(decision, who, trait, amount, hit.form.fade or DAY)


def _restore(decision: HeroDecision, who: str, trait: str, rolled: Sum, again_after: int) -> None:
    before, now, amount = decision.state[who], decision.state.tick, rolled
    best = before.counted(HEAL_AGAIN, trait, now)
    if best:
        amount = amount.plus(Term("an earlier Healing", -min(best.value, amount.total), HEAL_AGAIN, best.cause))
    drains = [each for each in before.effects if (each.rule, each.on) == (ADJ_DRAIN, trait)]
    lost = wounds(before, trait)
    amount = amount.at_most(lost - sum(each.value for each in drains), "past the starting value", HEAL)
    decision.record(Healed(who, trait, amount, min(lost, amount.total)))
    if rolled.total > (best.value if best else 0):
        decision.record(Tallied(who, HEAL_AGAIN, trait, rolled.total, now + again_after - 1, wear=True))
    update_conditions(decision, before)
    _undo_drains(decision, who, drains, max(0, amount.total - lost))


def _undo_drains(decision: HeroDecision, who: str, drains: list[Effect], amount: int) -> None:
    edition = decision.state.edition
    for drain in drains:
        if share := min(amount, -bought(drain.points, drain.on, edition)):
            lessen(decision, who, drain, ceil(share * price(drain.on, edition)))
            amount -= share
