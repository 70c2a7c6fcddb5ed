"""Hit Points, dying and bleeding."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.expiry import ROUND_EXPIRY, clear_expiry, relieve
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import (
    BLEEDING,
    DEAD,
    DYING,
    STABLE,
    UNCONSCIOUS,
    Fighter,
    NovusDecision,
    NovusEvent,
    NovusState,
)
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

MINIONS_DIE = "minions-die"
LAST_AWAKE = -10

_chapter = Chapter("Novus", "Wounds and conditions")
HP_FULL = _chapter.rule(
    "HP-FULL", "Hit Points start at 20 plus Str plus Con. Combat Training I adds 5, and Combat Training II adds 10."
)
HP_HELPLESS = _chapter.rule(
    "HP-HELPLESS",
    "Someone at 0 Hit Points or fewer is dying. Neither the dying nor the Stunned declare or act.",
    reading="Whoever is struck down before his turn loses what he declared.",
    excuses=True,
)
HP_DEATH = _chapter.rule(
    "HP-DEATH",
    "Below 0, the dying lose 1 Hit Point as each round ends, until they are stable. Below -10 they are unconscious, "
    "and at minus Con minus 10 dead. With the option minions-die, a minion is dead at 0.",
    basis="house",
)
HP_BLEEDING = _chapter.rule(
    "HP-BLEEDING",
    "Someone bleeding loses that many Hit Points a round until treated.",
    reading="They are lost as the round ends, and several wounds add up.",
)
HP_AID = _chapter.rule(
    "HP-AID",
    "First Aid stops bleeding against 15 plus 3 for each point bled a round, and makes the dying stable against 25.",
    reading="The book's 25 is for treating oneself; we use it for anyone. A new wound undoes being stable.",
    gm="The AP that it takes, declared with `act`.",
    firm=True,
    excuses=True,
)


def full_hp(sheet: NovusSheet) -> Sum:
    if sheet.hp is not None:
        return sum_of("HP", Term("sheet", sheet.hp, HP_FULL))
    parts = (("Str", sheet["str"]), ("Con", sheet["con"]), ("Combat Training", 5 * sheet.training))
    return sum_of("HP", Term("base", 20, HP_FULL), *(Term(label, value, HP_FULL) for label, value in parts))


class DamageTaken(NovusEvent, frozen=True):
    who: str
    damage: Sum

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, hp=state.combatants[self.who].hp - self.damage.total)


class BloodLost(NovusEvent, frozen=True):
    who: str
    loss: Sum

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, hp=state.combatants[self.who].hp - self.loss.total)


class BleedingChanged(NovusEvent, frozen=True):
    rule: ClassVar[str] = HP_BLEEDING
    who: str
    rate: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        others = {name: cause for name, cause in state.combatants[self.who].conditions.items() if name != BLEEDING}
        return state.changing(
            self.who, bleeding=self.rate, conditions=others | {BLEEDING: entry} if self.rate else others
        )


class Healed(NovusEvent, frozen=True):
    who: str
    gain: Sum

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, hp=state.combatants[self.who].hp + self.gain.total)


def require_able(decision: NovusDecision, who: str) -> None:
    if condition := decision.state[who].disability:
        decision.forbid(HP_HELPLESS, f"{who} is {condition}, and cannot act. If that is over, `unmark` it or `set` HP.")


def hurt(decision: NovusDecision, who: str, damage: Sum) -> None:
    before = decision.state[who].hp
    decision.record(DamageTaken(who, damage))
    if damage.total:
        put_condition(decision, who, STABLE, HP_AID, on=False)
    update_conditions(decision, who, before)


def heal(decision: NovusDecision, who: str, gain: Term) -> None:
    before = decision.state[who]
    missing = max(0, full_hp(before.sheet).total - before.hp)
    decision.record(Healed(who, sum_of("Healing", gain).at_most(missing, "more than was lost", HP_FULL)))
    update_conditions(decision, who, before.hp)


def fatal_hp(sheet: NovusSheet) -> int:
    return -sheet["con"] - 10


def update_conditions(decision: NovusDecision, who: str, before: int) -> None:
    """Follow a change of Hit Points. Only a line that was crossed counts, so that the GM's marks stay."""
    sheet, now = decision.state[who].sheet, decision.state[who].hp
    death = 0 if sheet.group and MINIONS_DIE in decision.state.options else fatal_hp(sheet)
    dead = DEAD in decision.state[who].conditions
    if now == before or (dead and (before > 0 or now < before)):
        return
    # The line of death may have moved since, so whether he was past it goes by his conditions.
    was, has = {DEAD} if dead else _conditions_at(before), _conditions_at(now, death if dead or now < before else None)
    for condition in (DYING, UNCONSCIOUS, DEAD):
        if (condition in was) != (condition in has) or (condition in has and now < before):
            clear_expiry(decision, who, condition)
            put_condition(
                decision, who, condition, HP_HELPLESS if condition == DYING else HP_DEATH, on=condition in has
            )
    if DYING not in has:
        put_condition(decision, who, STABLE, HP_AID, on=False)
    if DEAD in has and decision.state[who].bleeding:
        decision.record(BleedingChanged(who, 0))


def _conditions_at(hp: int, death: int | None = None) -> set[str]:
    if death is not None and hp <= death:
        return {DEAD}
    return {name for name, holds in ((DYING, hp <= 0), (UNCONSCIOUS, hp < LAST_AWAKE)) if holds}


def loss_per_round(fighter: Fighter) -> Sum:
    conditions = fighter.conditions
    if DEAD in conditions:
        return Sum("HP lost", ())
    sinking = fighter.hp < 0 and DYING in conditions and STABLE not in conditions
    return Sum("HP lost", ()).plus(
        Term(BLEEDING, fighter.bleeding, HP_BLEEDING, conditions.get(BLEEDING, 0)),
        Term(DYING, int(sinking), HP_DEATH, conditions.get(DYING, 0)),
    )


def end_round(decision: NovusDecision, who: str) -> None:
    fighter = decision.state[who]
    if (loss := loss_per_round(fighter)).total:
        decision.record(BloodLost(who, loss))
        update_conditions(decision, who, fighter.hp)
    for condition, last in fighter.expiry.items():
        if last <= decision.state.round:
            relieve(decision, who, condition, ROUND_EXPIRY)
