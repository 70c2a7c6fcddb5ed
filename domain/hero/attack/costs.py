"""What an attack costs in END and in Charges."""

from functools import lru_cache

from phasekeeper.domain.hero.advantages import UNCONTROLLED, active_points
from phasekeeper.domain.hero.attack.classes import PUSHING, uses_strength
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.health.endurance import END_POWER, END_RESERVE, END_STR, pay_for, power_end, spend_end
from phasekeeper.domain.hero.model.attack import PLAIN
from phasekeeper.domain.hero.model.measures import end_for
from phasekeeper.domain.hero.model.options import HEROIC
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack, Usage
from phasekeeper.domain.hero.model.sheet import FULL, Ability, Defense, pool_of
from phasekeeper.domain.hero.model.state import Fighter, FighterCommand, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term

CHARGES = Chapter("HERO", "END").rule(
    "CHARGES",
    "An attack with Charges uses one each time, hit or miss, in place of END. So does a defence or a power as it "
    "is switched on. Changing a clip takes a Full Phase.",
    basis="unconfirmed",
    reading="A full rest restores them, unless they never recover. A short one restores Recoverable Charges.",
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


class Repaired(FighterEvent, frozen=True):
    rule = CHARGES
    ability: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        counts = state.combatants[self.who].counts
        return state.changing(self.who, counts=tuple(x for x in counts if not (x.wear and x.name == self.ability)))


class Reload(FighterCommand, frozen=True):
    attack: str  # or any ability that is jammed, burnt out or worn down

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        charged = (x for x in fighter.sheet.abilities if x.name == self.attack and x.charges is not None)
        ability = next(charged, fighter.sheet.ability(self.attack))  # a Damage Shield shares its attack's name
        breaks = ability.use.failure or (isinstance(ability, Defense) and ability.ablative)
        is_worn = breaks and any(each.wear and each.name == self.attack for each in fighter.counts)
        pool = pool_of(ability) if ability.charges is not None else ""
        if not (pool or is_worn):
            raise BadInput(f"{ability.name} has no Charges to reload, and needs no repair.")
        spend_time(decision, Intent(self.who), FULL)
        decision.record(Repaired(self.who, self.attack) if is_worn else Reloaded(self.who, pool))
        end_if_spent(decision, Intent(self.who))


def charges_left(fighter: Fighter, ability: Ability) -> int | None:
    if ability.charges is None:
        return None
    return max(0, ability.charges - fighter.charges_used.get(pool_of(ability), 0))


def use_charges(decision: HeroDecision, who: str, ability: Ability, count: int) -> None:
    if (left := charges_left(decision.state[who], ability)) is not None:
        decision.record(ChargesUsed(who, pool_of(ability), count, max(0, left - count)))


def shot_cost(state: HeroState, prepared: PreparedAttack) -> Sum:
    """For one use of the attack."""
    attack, form, fighter, strength = prepared.attack, prepared.form, prepared.fighter, prepared.fighter["str"]
    by_skill = prepared.own_dice and not uses_strength(form)
    wrestles = attack.kind == "hth" and prepared.maneuver.effect is not None
    if not wrestles and (by_skill or not uses_strength(attack)):
        strength = min(strength, attack.str_min or 0)
    own = 0 if by_skill else power_end(attack, state.edition)
    return _cost(attack.name, own, strength, 5 if HEROIC in state.options else 10, fighter.sheet.str_end)


@lru_cache(maxsize=1024)
def _cost(name: str, own: int, strength: int, per: int, reduced: str | None) -> Sum:
    effort = end_for(strength, per)
    return Sum("END", ()).plus(
        Term(name, own, END_POWER),
        Term(f"for STR {strength}", end_for(effort, 2) if reduced == "half" else effort * (not reduced), END_STR),
    )


def attack_cost(state: HeroState, prepared: PreparedAttack) -> Sum:
    """Of all its parts, wherever the END comes from."""
    cost = Sum("END", ())
    for first in (prepared, *prepared.following):
        phase = prepared.fighter.phase
        paid = phase.strength_paid if phase and first is prepared else 0
        for part in (first, *first.joined):
            once = shot_cost(state, part)
            cost = cost.plus(*_part_cost(part, once, paid))
            paid = max(paid, strength_in(once)) if first.joined else paid
    return cost


def _part_cost(part: PreparedAttack, once: Sum, strength_paid: int) -> tuple[Term, ...]:
    if part.shots == 1 and part.how == PLAIN and not strength_paid:
        return once.terms
    more, phases = part.shots - 1, part.how.phases * part.attack.has(UNCONTROLLED)
    return (
        *once.terms,
        Term(f"for {more} more", once.total * more, part.repeats or HIT_AUTOFIRE),
        Term(f"set aside for {phases} Phases", phases and phases * (once.total - strength_in(once)), END_POWER),
        Term("Pushing", part.how.push, PUSHING),
        Term("STR is paid for once a Phase", -min(strength_paid, strength_in(once)), END_STR),
    )


def usage_of(state: HeroState, part: PreparedAttack) -> Usage:
    """Its END is that of the power alone."""
    attack, uses = part.attack, part.shots + part.how.phases * part.attack.has(UNCONTROLLED)
    end = power_end(attack, state.edition) * uses + part.how.push * (not uses_strength(attack))
    return Usage(part.fighter.sheet.attack(attack.name), active_points(attack, state.edition), end * (not part.paid))


def pay_for_attack(decision: HeroDecision, prepared: PreparedAttack) -> None:
    who, cost = prepared.fighter.name, attack_cost(decision.state, prepared)
    for part in prepared.every:
        use_charges(decision, who, part.attack, part.shots + part.how.boost)
        if reserve := part.attack.use.reserve:
            drawn = usage_of(decision.state, part).end
            pay_for(decision, who, part.attack, Term(part.attack.name, drawn, END_POWER))
            cost = cost.plus(Term(f"from {reserve}", -drawn, END_RESERVE))
    spend_end(decision, who, *cost.terms)


def strength_in(cost: Sum) -> int:
    return sum([term.value for term in cost.terms if term.rule == END_STR])
