"""Damage that no attack deals: the GM's, and that of landing after Knockback."""

from typing import Literal

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import DOES_BODY, NND, NO_KNOCKBACK
from phasekeeper.domain.hero.attack.apply import apply_hit, settle
from phasekeeper.domain.hero.attack.knockback import LANDING
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import MOST_DICE, Damage
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.hero.model.state import (
    PRONE,
    FighterCommand,
    FighterEvent,
    HeroCommand,
    HeroDecision,
    HeroEvent,
    HeroState,
)
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter, NothingToDo
from phasekeeper.domain.terms import Term, sum_of

DMG_HAZARD = Chapter("HERO", "Damage and defences").rule(
    "DMG-HAZARD",
    "The GM may deal damage with no attacker and no Attack Roll, to any number at once. Defences count as usual.",
    basis="engine",
    reading="It has no location and does no Knockback. `direct` damage is never doubled, and meets only "
    "Damage Reduction.",
)
KB_IMPACT = Chapter("HERO", "Hit Locations and Knockback").rule(
    "KB-IMPACT",
    'Knockback does 1d6 of Normal damage for each 1" or 2 m into something solid, but no more dice than its DEF '
    'and BODY together; on open ground, 1d6 for each full 2" or 4 m. There a Breakfall roll, at -1 for each full '
    '2", or each 4 m or part, avoids the damage and the fall. Knockback that would do more dice than that '
    "takes him through the obstacle, which uses up an inch or a metre of it for each of its DEF and BODY.",
    reading="How far he flies on is worked out if `after` gives the distance to the obstacle.",
    gm="What he hits. `impact` deals the damage, at any time before his next Phase.",
    firm=True,
)


class HazardMet(HeroEvent, frozen=True):
    rule = DMG_HAZARD
    targets: tuple[str, ...]
    label: str


class CameDown(FighterEvent, frozen=True):
    rule = KB_IMPACT
    wall: bool = False
    flies_on: int = 0  # having gone through it
    edition: Edition = 5

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, flung=self.flies_on or None)


class Hurt(HeroCommand, frozen=True):
    """With dice, `damage` is rolled; without, `stun` and `body` are dealt and it says only if they are Killing."""

    discretion = "hurt"
    targets: tuple[str, ...]
    damage: Damage
    against: Literal["pd", "ed", "mental", "none"] = "pd"
    stun: int = 0
    body: int = 0
    label: str = ""

    def decide(self, decision: HeroDecision) -> None:
        form = Attack(
            "",  # an NND's name can be what its target is immune to
            "mental" if self.against == "mental" else "ranged",
            self.damage,
            "ed" if self.against == "ed" else "pd",
            advantages=(NND, DOES_BODY) if self.against == "none" else (),
            limitations=(NO_KNOCKBACK,),
        )
        classes = sum_of("DC", Term(str(self.damage), self.damage.classes, DMG_HAZARD))
        first, *others = (decision.state[who].name for who in self.targets)
        hit = Hit(
            "",
            first,
            self.label,
            self.damage,
            classes,
            form,
            others=tuple(others),
            never_doubled=self.against == "none",
        )
        decision.record(HazardMet(self.targets, self.label))
        if self.damage.thrown or self.damage.pips:
            settle(decision, hit)
        else:
            for who in self.targets:
                apply_hit(decision, hit, who, self.stun, self.body)


def impact_step(edition: Edition, *, wall: bool) -> int:
    """The distance of Knockback that makes 1d6."""
    return one_hex(edition) * (1 if wall else 2)


class Impact(FighterCommand, frozen=True):
    completes, discretion = True, "hurt"
    wall: bool = False
    obstacle: int | None = None  # its DEF and BODY
    after: int | None = None  # how far he flew before he met it

    def decide(self, decision: HeroDecision) -> None:
        fighter, edition = decision.state[self.who], decision.state.edition
        if fighter.flung is None:
            raise NothingToDo(f"{self.who} has not been knocked back. Deal other damage with `hurt`.", KB_IMPACT)
        breaks = self.obstacle and self.after is not None and fighter.flung > self.obstacle * one_hex(edition)
        left = max(0, fighter.flung - (self.after or 0) - (self.obstacle or 0)) if breaks else 0
        decision.record(CameDown(self.who, self.wall, left, edition) if left else CameDown(self.who, self.wall))
        far, step = length(fighter.flung, edition), impact_step(edition, wall=self.wall)
        if fighter.sheet.breakfall and not self.wall and not disability(fighter):
            penalty = -(fighter.flung // step) if edition == 5 else -fighter.flung // step
            need = sum_of("Breakfall", Term("skill", fighter.sheet.breakfall, KB_IMPACT), Term(far, penalty, KB_IMPACT))
            if roll_against(decision, self.who, need.plus(*fighter.changes("rolls")), "skill") is not None:
                put_condition(
                    decision, self.who, PRONE, KB_IMPACT, on=PRONE in fighter.conditions and not fighter.floored
                )
                return
        classes = sum_of("DC", Term(f"for {far}", fighter.flung // step, KB_IMPACT))
        classes = classes.at_most(min(self.obstacle or MOST_DICE, MOST_DICE), "the obstacle gives way", KB_IMPACT)
        if classes.total:
            damage = Damage(classes.total)
            form = replace(LANDING, damage=damage)
            settle(decision, Hit("", self.who, form.name, damage, classes, form, never_doubled=True))
