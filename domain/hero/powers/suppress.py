"""Suppress."""

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.health.effects import end_effect
from phasekeeper.domain.hero.mechanic import can_touch, end_all
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.adjustment import Adjustment, past_power_defense
from phasekeeper.domain.hero.powers.desolidification import DESOLIDIFICATION, has_turned_desolid
from phasekeeper.domain.hero.powers.dismissing import label_of
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.hero.powers.tally import unused_name
from phasekeeper.domain.hero.powers.traits import AimedAtTraits
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

SUPPRESS = Chapter("HERO", "Healing and adjusting").rule(
    "SUPPRESS",
    "A Suppress lowers a trait as a Drain does, but nothing returns while its user pays its END in each Phase, and all "
    "returns when he stops. Several uses add up, and each is paid for. In 6th Edition it is a Drain that costs END to "
    "maintain.",
    basis="unconfirmed",
    reading="It lets go of a victim whom it no longer reaches because one of the two has turned desolid.",
)


class Suppression(KeptUp, frozen=True):
    kind = "suppression"
    label: str  # of its effects, on all whom this use struck

    def end(self, decision: HeroDecision) -> None:
        decision.record(SuppressionEnded(self.by, self.label))
        end_effects(decision, SUPPRESS, self.label)


class SuppressionBegan(FighterEvent, frozen=True):
    rule = SUPPRESS
    attack: str
    points: int
    label: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(new=Suppression(self.who, self.who, entry, self.attack, self.points, self.label))


class SuppressionEnded(FighterEvent, frozen=True):
    rule = SUPPRESS
    label: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Suppression.find(state, label=self.label))


class Suppress(AimedAtTraits):
    called_by, rule, points, kept_up = ("suppress", Suppression.kind), SUPPRESS, {5: 5, 6: 10}, True

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        state, (label, is_new) = decision.state, use_of(decision, hit, Suppression)
        points = past_power_defense(state, hit, who, count, SUPPRESS)
        if Adjustment(label, SUPPRESS).make(decision, who, hit.form.traits, points) and is_new:
            decision.record(SuppressionBegan(hit.who, hit.attack, hit.form.active_points or 0, label))

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        let_go(decision, Suppression, SUPPRESS, signal, who)


def use_of(decision: HeroDecision, hit: Hit, kind: type[KeptUp]) -> tuple[str, bool]:
    """The label of this use of the attack, and whether it has yet to be kept up."""
    if begun := kind.find(decision.state, by=hit.who, attack=hit.attack, cause=decision.entry):
        return label_of(begun), False
    return unused_name(hit.attack, [*map(label_of, kind.every(decision.state))]), True


def end_effects(decision: HeroDecision, rule: str, label: str) -> None:
    for who, fighter in decision.state.combatants.items():
        for effect in fighter.effects:
            if (effect.rule, effect.label) == (rule, label):
                end_effect(decision, who, effect)


def let_go(decision: HeroDecision, kind: type[KeptUp], rule: str, signal: Signal, who: str) -> None:
    """Of a target who has left, or is out of its reach because one of the two has turned desolid."""
    if signal is Signal.LEFT:
        _end_the_unfelt(decision, kind, rule, but_by=who)
    elif signal is Signal.MARKED and has_turned_desolid(decision, who):
        for each in kind.every(decision.state):
            for target in decision.state.combatants if each.by == who else [who]:
                _end_out_of_reach(decision, each, rule, target, who)
        _end_the_unfelt(decision, kind, rule)


def _end_out_of_reach(decision: HeroDecision, use: KeptUp, rule: str, target: str, desolid: str) -> None:
    state, label = decision.state, label_of(use)
    for effect in (each for each in state[target].effects if (each.rule, each.label) == (rule, label)):
        if not can_touch(state, use.by, replace(use.as_used(state), affects=effect.on), target):
            decision.record(PointedOut(DESOLIDIFICATION, f"{label} no longer reaches, as {desolid} is desolid."))
            end_effect(decision, target, effect)


def _end_the_unfelt(decision: HeroDecision, kind: type[KeptUp], rule: str, but_by: str = "") -> None:
    """Nobody goes on paying for one that has no target left."""
    others = (each for name, each in decision.state.combatants.items() if name != but_by)
    felt = {effect.label for each in others for effect in each.effects if effect.rule == rule}
    end_all(decision, [each for each in kind.every(decision.state) if label_of(each) not in felt])
