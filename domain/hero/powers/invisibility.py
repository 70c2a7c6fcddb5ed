"""Invisibility, and finding someone whom one cannot see."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.mechanic import SwitchedPower
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.conditions import MOD_BLIND, SENSING, SIGHT, Condition
from phasekeeper.domain.hero.model.questions import Intent, Query
from phasekeeper.domain.hero.model.sheet import HALF, parted
from phasekeeper.domain.hero.model.state import FighterCommand, HeroDecision, HeroState
from phasekeeper.domain.hero.powers.size import to_perceive
from phasekeeper.domain.hero.powers.switches import powers_on
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

INVISIBILITY = Chapter("HERO", "Body, senses and surroundings").rule(
    "INVISIBILITY",
    "Someone `invisible` cannot be found by sight, or by the senses that his power names. A foe with no other "
    "Targeting Sense fights him as if `blinded`, unless a PER Roll leaves that foe `sensing` him.",
    basis="unconfirmed",
    reading="An area attack is aimed at the ground, and takes no penalty.",
    gm='Whether his Fringe, within 1" or 2 m, or an attack that shows, allows the PER Roll, and whether a mental power '
    "can find him. The players see his name unless you `hide` him.",
)

INVISIBLE = "invisible"


class Invisibility(SwitchedPower):
    name, rule, price, called_by = "invisibility", INVISIBILITY, (20, 0), (INVISIBLE,)
    conditions = {INVISIBLE: Condition(INVISIBILITY)}

    def terms(self, state: HeroState, query: Query) -> None:
        foe, attacking = query.foe, query.attacking
        if foe is None or foe.name == query.fighter.name or (attacking and is_area(attacking.attack)):
            return
        if cause := foe.conditions.get(INVISIBLE):
            powers = powers_on(state, foe.name, self.name)
            for sense in [sense for each in powers for sense in parted(each.affects or SIGHT)] or [SIGHT]:
                query.unseen[sense] = Term(f"{foe.name} is invisible", 0, INVISIBILITY, cause)


class Perceive(FighterCommand, frozen=True):
    target: str
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        spend_time(decision, Intent(self.who), HALF)
        state = decision.state
        need = own_skill(state[self.who], "PER") or Sum("PER", ())
        need = need.plus(*to_perceive(state, state[self.target].name), *one_offs(self.modifiers))
        if roll_against(decision, self.who, need, "skill") is not None:
            put_condition(decision, self.who, SENSING, MOD_BLIND)
            decision.record(Tallied(self.who, MOD_BLIND, state[self.target].name, 1))
        end_if_spent(decision, Intent(self.who))
