"""What an attack costs in END and in Charges."""

from phasekeeper.domain.hero.attack.classes import PUSHING, uses_strength
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.health.endurance import END_POWER, END_STR, end_for, power_end
from phasekeeper.domain.hero.mechanic import Intent, PreparedAttack
from phasekeeper.domain.hero.model.options import HEROIC
from phasekeeper.domain.hero.model.sheet import FULL, Attack
from phasekeeper.domain.hero.model.state import Fighter, FighterCommand, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term

CHARGES = Chapter("HERO", "END").rule(
    "CHARGES",
    "An attack with Charges uses one each time, hit or miss, in place of END. Changing a clip takes a Full Phase.",
    basis="unconfirmed",
    gm="Whether there is another clip.",
)


class ChargesUsed(FighterEvent, frozen=True):
    rule = CHARGES
    pool: str
    count: int
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        used = state.combatants[self.who].charges_used
        return state.changing(self.who, charges_used=used | {self.pool: used.get(self.pool, 0) + self.count})


class Reloaded(FighterEvent, frozen=True):
    rule = CHARGES
    pool: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        used = state.combatants[self.who].charges_used
        return state.changing(self.who, charges_used={pool: n for pool, n in used.items() if pool != self.pool})


class Reload(FighterCommand, frozen=True):
    attack: str

    def decide(self, decision: HeroDecision) -> None:
        attack = decision.state[self.who].sheet.attack(self.attack)
        if attack.charges is None:
            raise BadInput(f"{attack.name} has no Charges to reload.")
        spend_time(decision, Intent(self.who), FULL)
        decision.record(Reloaded(self.who, attack.pool or attack.name))
        end_if_spent(decision, Intent(self.who))


def charges_left(fighter: Fighter, attack: Attack) -> int | None:
    if attack.charges is None:
        return None
    return max(0, attack.charges - fighter.charges_used.get(attack.pool or attack.name, 0))


def use_charges(decision: HeroDecision, who: str, attack: Attack, count: int) -> None:
    if (left := charges_left(decision.state[who], attack)) is not None:
        decision.record(ChargesUsed(who, attack.pool or attack.name, count, max(0, left - count)))


def shot_cost(state: HeroState, prepared: PreparedAttack) -> Sum:
    """For one use of the attack."""
    attack, form, strength = prepared.attack, prepared.form, prepared.fighter["str"]
    by_skill = prepared.own_dice and not uses_strength(form)
    wrestles = attack.kind == "hth" and prepared.maneuver.effect is not None
    if not wrestles and (by_skill or not uses_strength(attack)):
        strength = min(strength, attack.str_min or 0)
    return Sum("END", ()).plus(
        Term(attack.name, 0 if by_skill else power_end(attack, state.edition), END_POWER),
        Term(f"for STR {strength}", end_for(strength, 5 if HEROIC in state.options else 10), END_STR),
    )


def attack_cost(state: HeroState, prepared: PreparedAttack) -> Sum:
    once, more, phase = shot_cost(state, prepared), prepared.shots - 1, prepared.fighter.phase
    return once.plus(
        Term(f"for {more} more", once.total * more, prepared.repeats or HIT_AUTOFIRE),
        Term("Pushing", prepared.how.push, PUSHING),
        Term("STR is paid for once a Phase", -min(phase.strength_paid, strength_in(once)) if phase else 0, END_STR),
    )


def strength_in(cost: Sum) -> int:
    return sum([term.value for term in cost.terms if term.rule == END_STR])
