"""Desolidification."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import NND
from phasekeeper.domain.hero.attack.delayed import Delayed
from phasekeeper.domain.hero.attack.knockback import LANDING
from phasekeeper.domain.hero.attack.protection import is_any
from phasekeeper.domain.hero.mechanic import POWERS, SwitchedPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.questions import Guard, Intent, PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, ConstantPower, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.switches import KeptOn
from phasekeeper.domain.hero.powers.traits import AimedAtTraits, traits_on
from phasekeeper.domain.hero.powers.vulnerability import asking, in_doubt
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum

DESOLIDIFICATION = Chapter("HERO", "Other attacks").rule(
    "DESOLIDIFICATION",
    "Physical and energy attacks pass through someone `desolid`, Drains and NNDs too. Mental attacks, Flashes and "
    "Presence Attacks reach him. So does an attack with Affects Desolid, one that his power names as its weakness, "
    "and a Drain, a Dispel or the like that is aimed at that power. "
    "His own attacks, even mental ones, need Affects Physical World. Two who are desolid can touch if their powers "
    "share a special effect. As he turns desolid he slips out of whatever held him, and lets go of anyone he held.",
    reading="An attack that passes through is paid for, and not rolled, and he cannot Block it for another. A hold "
    "that reaches him lasts, and so can squeeze him. An attack of his that has yet to land is lost as he turns "
    "desolid. Knockback hurts if he was solid when he was struck. `hurt` reaches him if it is `mental` or `direct`, "
    "or if its label is his weakness.",
    gm="What he breathes, and an Advantage that reaches only one kind of Desolidification: `allow` lets such an attack "
    "through.",
)

DESOLID = "desolid"
AFFECTS_DESOLID, AFFECTS_PHYSICAL = "affects desolid", "affects physical world"
_UNFELT = ("flash", "darkness", "wall")  # which need not touch him


class PassedThrough(FighterEvent, frozen=True):
    rule = DESOLIDIFICATION


class SlippedFree(FighterEvent, frozen=True):
    """What `by` had on `target` ends, because `who`, one of the two, has turned desolid."""

    rule = DESOLIDIFICATION
    kind: str
    by: str
    target: str
    attack: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        between = (each for each in Ongoing.every(state, by=self.by, on=self.target) if each.kind == self.kind)
        return state.replacing(*(each for each in between if (x := each.made_with(state)) and x.name == self.attack))


class Desolidification(SwitchedPower):
    name, price, called_by = "desolidification", (40, 0), (DESOLID,)
    conditions = {DESOLID: Condition(DESOLIDIFICATION)}
    advantages = {AFFECTS_DESOLID: (2, 2), AFFECTS_PHYSICAL: (8, 8)}

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        who = intent.who
        for attack in intent.attacks if intent.does == "attack" else ():
            means = [(_by_means_of(state, who, attack, intent.maneuvers, x), x) for x in intent.targets or [""]]
            if not all(_has_effect(state, who, *each) for each in means):
                yield (
                    DESOLIDIFICATION,
                    f"{who} is desolid, and {attack.name} does not affect the physical world. `switch` that off first.",
                )

    def passes(self, state: HeroState, who: str, attack: Attack, target: str) -> bool:
        reaches = attack.power in _UNFELT or _reaches(state, who, attack, target)
        return not (reaches and _has_effect(state, who, attack, target))

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        who = prepared.fighter.name
        as_made = replace(prepared.attack, tags=prepared.form.tags, affects=prepared.form.affects)
        attack = _by_means_of(state, who, as_made, prepared.maneuvers, target)
        if _reaches(state, who, attack, target) or prepared.form.power in _UNFELT:
            return None
        words = in_doubt(prepared.fighter.sheet, attack, weaknesses(state, target))
        passes = partial(_passes_through, target, asked=[asking(attack, words)] * bool(words))
        return Guard(DESOLID, Fraction(1), passes, stops_all=False)

    def shields(self, decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
        """For hazards, of which the GM's `direct` damage is an NND. An attack or its Knockback was judged earlier."""
        if hit.who or hit.form.doses or hit.form.name == LANDING.name or hit.form.has(NND):
            return False
        return not _reaches(decision.state, "", replace(hit.form, name=hit.attack), who) and _passes_through(
            who, decision
        )

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is not Signal.MARKED or not has_turned_desolid(decision, who):
            return
        for each in decision.state.ongoing:
            if isinstance(each, Delayed) and each.by == who and _is_harmless(decision.state, each):
                each.end(decision)
            elif each in decision.state.ongoing and (slipped := _slipping(decision.state, who, each)):
                decision.record(slipped)
                for name, condition in zip((each.by, each.on), each.gives, strict=True):
                    if condition and not decision.state.giving(name, condition):
                        put_condition(decision, name, condition, DESOLIDIFICATION, on=False)


def has_turned_desolid(decision: HeroDecision, who: str) -> bool:
    return decision.state[who].conditions.get(DESOLID) == decision.entry


def may_matter(state: HeroState, attack: Attack, *between: str) -> bool:
    """Whether what a hold was made with could come to decide if someone slips out of it."""
    bought = attack.has(AFFECTS_DESOLID) or attack.has(AFFECTS_PHYSICAL)
    return bool(bought) or any(Desolidification.name in state[who].sheet.calls for who in between)


def _by_means_of(state: HeroState, who: str, attack: Attack, maneuvers: Sequence[Maneuver], target: str) -> Attack:
    holds = (each for each in Ongoing.every(state, by=who, on=target) if each.serves(maneuvers[0]))
    return next(filter(None, (each.made_with(state) for each in holds)), attack)


def _is_harmless(state: HeroState, delayed: Delayed) -> bool:
    attacks = [state[delayed.by].sheet.attack(name) for name, _ in delayed.uses]
    return not all(_has_effect(state, delayed.by, *each) for each in product(attacks, delayed.targets))


def _is_desolid(state: HeroState, who: str) -> bool:
    return who in state.combatants and DESOLID in state[who].conditions


def _powers(state: HeroState, who: str) -> list[ConstantPower]:
    return [each.power for each in state.giving(who, DESOLID) if isinstance(each, KeptOn)]


def weaknesses(state: HeroState, who: str) -> list[str]:
    """The special effects that reach him while he is desolid."""
    return [name for each in _powers(state, who) for name in each.against]


def _can_touch(state: HeroState, who: str, other: str) -> bool:
    own, others = ({tag.casefold() for each in _powers(state, name) for tag in each.tags} for name in (who, other))
    return who == other or bool(own & others)


def _has_effect(state: HeroState, who: str, attack: Attack, target: str) -> bool:
    """Whether the attack leaves its maker."""
    minds = attack.kind == "mental" and _is_desolid(state, target)
    return not _is_desolid(state, who) or bool(attack.has(AFFECTS_PHYSICAL)) or minds or _can_touch(state, who, target)


def _reaches(state: HeroState, who: str, attack: Attack, target: str) -> bool:
    if not _is_desolid(state, target) or attack.kind == "mental" or attack.has(AFFECTS_DESOLID):
        return True
    aimed_at = isinstance(POWERS.get(attack.power), AimedAtTraits) and traits_on(state[target].sheet, attack.traits)
    if aimed_at and {each.name for each in _powers(state, target)}.issuperset(aimed_at):
        return True
    return is_any(attack, weaknesses(state, target)) or _can_touch(state, who, target)


def _slipping(state: HeroState, who: str, ongoing: Ongoing) -> SlippedFree | None:
    by, on, attack = ongoing.by, ongoing.on, ongoing.made_with(state)
    if attack and (
        (who == on and not _reaches(state, by, attack, on)) or (who == by and not _has_effect(state, by, attack, on))
    ):
        return SlippedFree(who, ongoing.kind, by, on, attack.name)
    return None


def _passes_through(who: str, decision: HeroDecision, asked: Sequence[PointedOut] = ()) -> bool:
    if decision.excuses(DESOLIDIFICATION, f"{who} is desolid, and is reached all the same."):
        return False
    decision.record(PassedThrough(who), *asked)
    return True
